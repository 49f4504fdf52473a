"""Typed answers and their verdicts, on which Python and the card's script must agree."""

from cloze_ai.suggest.answers.verdicts import Answers, Judgement, Verdict

RIGHT, TYPO, FORM, SYNONYM, WRONG = Verdict

_CAUSE = Answers(
    "orsaken",
    "definite singular",
    {
        "orsaker": Judgement(FORM, "plural"),
        "orsakens": Judgement(FORM),
        "anledningen": Judgement(SYNONYM),
        "anledning": Judgement(SYNONYM, "anledningen"),
        "följden": Judgement(WRONG, "<b>consequence</b>"),
        "orsakan": Judgement(WRONG),
    },
    has_neighbours=True,
)
_VERDICTS = [
    (_CAUSE, RIGHT, ["orsaken", "Orsaken", " ORSAKEN. ", "ｏｒｓａｋｅｎ", "'orsaken'"]),
    (_CAUSE, TYPO, ["orsken", "orsakken", "orasken", "ursaken", "rsaken", "orsakne", "or saken"]),
    (_CAUSE, FORM, ["orsaker", "Orsakens"]),
    (_CAUSE, SYNONYM, ["anledningen", "Anledning"]),
    (_CAUSE, WRONG, ["följden", "fo\u0308ljden", "orsakan", "ursaker", "?", "constructor", "😀"]),
    (
        Answers("turned down"),
        RIGHT,
        ["turned down", "turned, down", "Turned … down", "turned-down"],
    ),
    (Answers("turned down"), WRONG, ["turned town", "turned"]),
    (Answers("Nevertheless"), RIGHT, ["nevertheless"]),
    (Answers("cat"), WRONG, ["car"]),  # an older note does not tell which slips are words
    (Answers("förstår", has_neighbours=True), TYPO, ["forstar", "förstar"]),
    (Answers("don’t"), RIGHT, ["don't"]),
    (Answers("it's"), WRONG, ["its"]),
    (
        Answers("覚悟", known={"かくご": Judgement(RIGHT)}),
        RIGHT,
        ["かくご", "カクゴ", "覚 悟", "ｶｸｺﾞ"],
    ),
    (Answers("覚悟", known={"かくご": Judgement(RIGHT)}), WRONG, ["かくこ", "覚醒"]),
    (Answers("コーヒー"), RIGHT, ["こーひー"]),
    (Answers("ёлка"), RIGHT, ["елка", "Ёлка"]),
    (Answers("доро\u0301га"), RIGHT, ["дорога"]),
    (Answers("İstek"), RIGHT, ["istek"]),
    (Answers("שָׁלוֹם"), RIGHT, ["שלום"]),
    (Answers("किताब"), WRONG, ["कताब"]),
]
CASES = [(answers, typed, verdict) for answers, verdict, texts in _VERDICTS for typed in texts]
