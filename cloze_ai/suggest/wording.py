"""What is said about a ranked sentence, in a learner's words."""

from ..language.lexicon import Paradigm
from ..language.tags import CONTENT_CLASSES
from ..models.pack import Pack
from ..ranking.candidate import Candidate
from ..ranking.target import Target
from ..ranking.weights import FAULTS, POOR_GUESSABILITY
from .definitions import Definer, Meaning, hint
from .values import Suggestion

_FAULT_WORDS = {
    "fragment": "not a whole sentence",
    "debris": "has stray signs or holes",
    "opener": "leans on an earlier sentence",
    "leaning": "leans on its context",
    "formula": "part of a set phrase",
    "other phrase": "may be another phrase",
    "speech": "quoted speech",
    "sensitive": "violence or sex",
    "name": "has a name",
    "aside": "has an aside",
    "long": "long",
    "short": "very short",
    "unknown word": "has other new words",
    "other reading": "another word of this spelling",
    "other sense": "another sense than yours",
    "doubtful reading": "may be another word of this spelling",
}
_WORTH_SAYING = 0.45
_STRONG_CLUE = 3.0
_MOST_CLUES, _MOST_RIVALS, _MOST_INFLECTIONS = 3, 4, 4
_LEAST_RIVAL = 0.01
_INFLECTIONS = {
    "noun": ("definite singular", "plural", "definite plural"),
    "verb": ("present", "past", "supine", "past participle"),
    "adjective": ("neuter", "plural or definite", "comparative", "superlative"),
}


def _clues(candidate: Candidate) -> list[int]:
    strongest = sorted(candidate.clues, key=candidate.clues.__getitem__, reverse=True)
    return sorted(i for i in strongest[:_MOST_CLUES] if candidate.clues[i] >= _STRONG_CLUE)


def _reason(candidate: Candidate, like_above: bool) -> str:
    clues = ", ".join(candidate.passage.tokens[i] for i in _clues(candidate))
    if candidate.guessability < POOR_GUESSABILITY:
        parts = ["Hard to guess"]
    elif clues:
        parts = [f"Clues: {clues}"]
    else:
        parts = ["A usual place for the word"]
    if hint(candidate):
        parts.append("a synonym fits too")
    costs = {fault: FAULTS[fault] * amount for fault, amount in candidate.faults.items()}
    worst = sorted(
        (f for f in _FAULT_WORDS if costs.get(f, 0) > _WORTH_SAYING), key=lambda f: -costs[f]
    )
    parts += [_FAULT_WORDS[fault] for fault in worst[:2]]
    if like_above:
        parts.append("like one above")
    return "; ".join(parts)


def _inflections(paradigm: Paradigm) -> list[str]:
    """Only forms that tagged text has shown."""
    found = (
        next((f.spelling for f in paradigm.forms if f.name == name and f.count), "")
        for name in _INFLECTIONS.get(paradigm.word_class, ())
    )
    return [spelling for spelling in dict.fromkeys(found) if spelling]


def _grammar(target: Target, paradigm: Paradigm, meaning: Meaning, pack: Pack) -> str:
    entry = None if meaning.part else meaning.entry
    single = len(target.slots) == 1
    article = pack.lists.article_for(paradigm.word_class, paradigm.gender) if single else ""
    inflections = list(entry.inflections if entry else ()) or (
        _inflections(paradigm) if single else []
    )
    gender = paradigm.gender if single and not article else ""
    parts = (
        f"{article} {target.lemma}".strip() if article else "",
        f"{gender} {paradigm.word_class}".strip() if single else "phrase",
        ", ".join(inflections[:_MOST_INFLECTIONS]),
        entry.pronunciation if entry else "",
    )
    return " · ".join(filter(None, parts))


def _form(candidate: Candidate, target: Target) -> str:
    analysis = candidate.analysis
    if not analysis or analysis.paradigm.word_class not in CONTENT_CLASSES:
        return ""
    word_class = analysis.paradigm.word_class + " phrase" * (len(target.slots) > 1)
    sure = analysis.form.name and analysis.share > 0.7
    return f"{word_class}, {analysis.form.name}" if sure else word_class


def _rivals(candidate: Candidate, pack: Pack) -> tuple[str, ...]:
    by_lemma: dict[str, str] = {}
    for rival, share in candidate.rivals.items():
        if share >= _LEAST_RIVAL and pack.lemma(rival) not in pack.lists.sensitive:
            capital = rival in pack.vocabulary.usually_capital
            by_lemma.setdefault(pack.lemma(rival), rival.capitalize() if capital else rival)
    return tuple(by_lemma.values())[:_MOST_RIVALS]


def suggestion(
    candidate: Candidate,
    score: float,
    target: Target,
    definer: Definer,
    meaning: Meaning,
    pack: Pack,
) -> Suggestion:
    passage, origin = candidate.passage, candidate.passage.sentence.origin
    paradigm = candidate.analysis.paradigm if candidate.analysis else target.readings[0]
    worded = (definer.wording(sense, meaning.part) for sense in meaning.senses)
    definitions = list(dict.fromkeys(filter(None, worded)))
    capital = pack.capital_nouns and target.lemma in pack.vocabulary.usually_capital
    return Suggestion(
        sentence=passage.text,
        gaps=passage.gap_spans(candidate.gaps),
        word=target.lemma.capitalize() if capital else target.lemma,
        cross_entropy=round(candidate.cross_entropy, 3),
        pmi=round(candidate.pmi, 2),
        score=round(score, 3),
        guessability=round(candidate.guessability, 3),
        rivals=_rivals(candidate, pack),
        definition=definitions[0] if definitions else None,
        other_senses=tuple(definitions[1:]),
        form=_form(candidate, target),
        hint=hint(candidate),
        grammar=_grammar(target, paradigm, meaning, pack),
        translation=passage.sentence.translation,
        source=", ".join(filter(None, (candidate.source, origin.title, origin.date))),
        url=origin.url,
        reason=_reason(candidate, like_above=candidate.score - score > 1.5),
        clues=tuple(passage.spans[i] for i in _clues(candidate)),
        unknown=tuple(passage.spans[i] for i in candidate.unknown),
    )
