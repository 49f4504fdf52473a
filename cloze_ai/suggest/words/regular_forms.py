"""The forms of a word that a pack's tagged text has never shown.

Its lexicon guesses such a word's class from simplemma's forms, which may be few, or stand under
another lemma: "extol" has only "extols" there, and so passes for a noun.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, groupby

from ...dictionary.entry import Entry
from ...language.analogy import Analogy
from ...language.building.turkish import is_regular_form
from ...language.language import Language
from ...language.lexicon import Form, Paradigm
from ...language.tags import CONTENT_CLASSES
from ...language.tokens import fold
from ..resources import Resources

_SHORTEST_TURKISH = 4
"""A shorter word and a suffix too often spell another word: gem and gemi."""
_OUTWEIGHS = 20
"""A stray form counts so much more for its lemma than for the word that it was taken for."""


@lru_cache(64)
def _analogy(language: Language, last_letter: str) -> Analogy:
    known = language.vocabulary
    words = zip(known.words, known.lemmas, known.classes, strict=True)
    return Analogy(word for word in words if word[1][-1] == last_letter and word[0] != word[1])


def _is_free(spelling: str, lemma: str, language: Language) -> bool:
    """Whether no word that text has shown has a spelling, nor one whose lemma it is."""
    others = [p for p in language.paradigms(spelling) if p.lemma != lemma]
    is_common = language.vocabulary.index.__contains__
    return not any(p.lemma == spelling or p.times(p.lemma) or is_common(p.lemma) for p in others)


def _named(spelling: str, word_class: str, language: Language) -> Form:
    """The form, with the name that the lexicon gives it under whatever lemma."""
    words = (p for p in language.paradigms(spelling) if p.word_class == word_class)
    names = (form.name for p in words for form in p.forms if form.spelling == spelling)
    return Form(spelling, next(names, ""))


def _is_shown_as_verb(forms: Sequence[str], resources: Resources) -> bool:
    language = resources.language
    listed = (p.word_class for form in forms for p in language.paradigms(form))
    unlisted = (form for form in forms if not language.is_listed(form))
    return "verb" in listed or resources.has(*unlisted)


def with_regular_forms(
    lemma: str, words: list[Paradigm], entries: Sequence[Entry], resources: Resources
) -> list[Paradigm]:
    """A rare lemma's readings with their regular forms, and the other words of its spelling.

    Its classes are the dictionaries'. Where those name none, it is a verb too if a list or a
    corpus has a form that only a verb would have.
    """
    language, own = resources.language, [p for p in words if p.lemma == lemma]
    if any(p.count for p in words) or (words and not own) or not lemma.isalpha():
        return words

    def forms(word_class: str) -> list[str]:
        guessed = _analogy(language, lemma[-1]).forms(lemma, word_class)
        return [form for form in guessed if _is_free(form, lemma, language)]

    stated = {e.word_class for e in entries if fold(e.word) == lemma}
    if stated and "" not in stated:
        own = [p for p in own if p.word_class in stated] or own
    elif all(p.word_class != "verb" for p in own):
        taken = {*forms("noun"), *(form.spelling for p in own for form in p.forms)}
        if _is_shown_as_verb([form for form in forms("verb") if form not in taken], resources):
            base = Form(lemma, language.rules.base_forms.get("verb", ""))
            own = [Paradigm(lemma, "verb", forms=(base,)), *(p for p in own if p.word_class)]
    completed = (
        p.with_forms(_named(form, p.word_class, language) for form in forms(p.word_class))
        if p.word_class in CONTENT_CLASSES
        else p
        for p in own
    )
    return [*completed, *(p for p in words if p.lemma != lemma)]


@lru_cache(1)
def _by_opening(language: Language) -> dict[str, list[str]]:
    """The text's spellings, by their first two letters."""
    spellings = sorted(language.vocabulary.words)
    return {opening: list(group) for opening, group in groupby(spellings, lambda word: word[:2])}


def _outweighing(spelling: str, language: Language) -> Form:
    times = sum(word.times(spelling) for word in language.paradigms(spelling))
    return Form(spelling, count=_OUTWEIGHS * times)


def with_turkish_forms(lemma: str, words: list[Paradigm], resources: Resources) -> list[Paradigm]:
    """A Turkish lemma's words, with the forms that the counting took for words of their own.

    It could not know that "aparat" is a word, and simplemma has "üniversitesi" as a lemma. A form
    that a dictionary lists stays apart.
    """
    if len(lemma) < _SHORTEST_TURKISH or (words and words[0].lemma != lemma):
        return words
    language = resources.language
    opening = lemma[:-4] if lemma.endswith(("mak", "mek")) else lemma[:-2]
    strays = {}
    for spelling in _by_opening(language).get(lemma[:2], ()):
        owner = language.lemma(spelling) if spelling.startswith(opening) else lemma
        if owner != lemma and is_regular_form(owner, lemma) and is_regular_form(spelling, lemma):
            strays[spelling] = owner
    listed = {fold(entry.word) for entry in chain(*resources.entries(set(strays.values())))}
    forms = [_outweighing(form, language) for form, owner in strays.items() if owner not in listed]
    first, *others = words or [Paradigm(lemma, forms=(Form(lemma),))]
    return [first.with_forms(forms), *others] if forms else words
