"""What a learner typed: a word with its article, a phrase, or a sentence of their own."""

from dataclasses import dataclass, replace

from ...language.fields import first_line, sound_of, split_meaning
from ...language.language import Language
from ...language.readings import Reading
from ...language.word_labels import labelled_word, without_placeholders

MOST_TOKENS = 12
LONGEST_FIELD = 20_000


@dataclass(frozen=True)
class Query:
    field: str
    """The query as it was given."""
    text: str
    """The folded query, without its article and the placeholders at its end."""
    words: tuple[str, ...]
    asked: Reading
    """The class and gender that the article or the caller asks for, and any lemma or sound."""
    meaning: str = ""
    """The learner's own translation."""
    typed: str = ""
    """The word or phrase in its own letter case, with its article but without labels."""

    @classmethod
    def parse(
        cls, field: str, language: Language, meaning: str = "", reading: Reading | None = None
    ) -> "Query":
        rules, listed = language.rules, labelled_word(field[:LONGEST_FIELD], language.rules)
        typed = _without_first_placeholders(without_placeholders(listed.lemma, rules), language)
        text = rules.look_alikes.folded(typed)
        article, _, rest = text.partition(" ")
        if (elided := article[: article.find("'") + 1]) in rules.articles and elided != text:
            article, rest = elided, text.removeprefix(elided).strip()
        marks = rules.articles.get(article) if rest else None
        if marks and (" " not in rest or marks[0] == "verb" or not _is_phrase(rest, language)):
            text = rest
        else:
            marks = None
        text = _without_last_placeholders(text, language)
        asked = reading or Reading("")
        marks = marks or ((listed.word_class, listed.gender) if listed.word_class else None)
        if marks and not asked.word_class:
            asked = replace(asked, word_class=marks[0], gender=marks[1])
        elif language.capital_nouns and typed.istitle() and not asked.word_class:
            asked = Reading(asked.lemma, "noun")
        asked = replace(asked, sound=asked.sound or sound_of(field[:LONGEST_FIELD], typed))
        for parse in language.tokenizer.parses(text) if asked.sound else ():
            if parse.sound == asked.sound and not asked.lemma:  # 行[おこな]った is of 行う
                asked = replace(asked, lemma=parse.lemma)
        meaning = meaning or split_meaning(first_line(field[:LONGEST_FIELD]))[1]
        if [tag.word_class for tag in language.tokenizer.tags(text)] == ["adjective", "particle"]:
            text = text.removesuffix("な")  # word lists write 静かな for 静か
        # A segmenter may cut a word apart that it keeps whole in a sentence.
        is_whole = language.is_segmented and language.lexicon.knows(text)
        words = (text,) if is_whole else tuple(language.tokens(text))
        return cls(field, text, words, asked, meaning, typed)

    @property
    def is_searchable(self) -> bool:
        return 0 < len(self.words) <= MOST_TOKENS


def _without_first_placeholders(typed: str, language: Language) -> str:
    """Cuts "jemandem helfen" short, but not "etwas anderes"."""
    *before, last = typed.split(" ")
    if not (before and language.rules.placeholders.issuperset(w.rstrip(".") for w in before)):
        return typed
    return last if any(p.key[:2] == (last, "verb") for p in language.paradigms(last)) else typed


def _without_last_placeholders(text: str, language: Language) -> str:
    """Cuts "take care of sb" and "help sb" short, but not "or something"."""
    words = text.split(" ")
    fewest = 1 if language.vocabulary.usual(words[0])[1] in ("verb", "noun", "") else 2
    while len(words) > fewest and words[-1].rstrip(".") in language.rules.placeholders:
        words.pop()
    return " ".join(words)


def _is_phrase(words: str, language: Language) -> bool:
    """Whether an article belongs to the words after it, as in "en gång till" but not "en bil"."""
    last = language.paradigms(words.rpartition(" ")[2])
    return bool(last) and last[0].word_class not in ("noun", "")
