"""simplemma's dictionary of forms, from which a lexicon starts."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

_SIMPLEMMA_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}


def _code(language: str) -> str | None:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = _SIMPLEMMA_CODES.get(language, language)
    return code if code in SUPPORTED_LANGUAGES else None


def simplemma_of(language: str) -> tuple[Mapping[str, str], Callable[[str], str | None]]:
    """simplemma's lemma of each form, in its own letter case, and its guesser for any word."""
    from simplemma.strategies import DefaultDictionaryFactory, DefaultStrategy

    if not (code := _code(language)):
        return {}, lambda word: None
    factory = DefaultDictionaryFactory()
    strategy = DefaultStrategy(dictionary_factory=factory)
    return factory.get_dictionary(code), lambda word: strategy.get_lemma(word, code)


def simplemma_forms(language: str) -> Mapping[str, str]:
    """simplemma's lemma of each form. Empty for a language that simplemma lacks."""
    return simplemma_of(language)[0]


@lru_cache(1 << 14)
def listed_lemma(spelling: str, language: str) -> str:
    """One word's cased lemma, or an empty string. It takes little memory, and a second at first."""
    from simplemma.strategies import DefaultStrategy

    if not (code := _code(language)):
        return ""
    strategy = DefaultStrategy(low_memory=True)
    lemma = strategy.get_lemma(spelling, code) or ""
    return lemma if strategy.is_dictionary_member(lemma, code) else ""


@lru_cache(1)
def lemma_finder(language: str) -> Callable[[str], str | None]:
    """A function from a form to the lemma that simplemma lists for it. It takes little memory."""
    from simplemma.strategies.dictionaries import StreamDictionaryFactory

    return StreamDictionaryFactory().get_dictionary(language).get


def share_listed(spellings: Sequence[str], language: str) -> float | None:
    """The share of the spellings that simplemma lists. None for a language that it lacks."""
    from simplemma.strategies import DefaultStrategy

    if not (code := _code(language)):
        return None
    is_listed = DefaultStrategy(low_memory=True).is_dictionary_member
    return sum(is_listed(spelling, code) for spelling in spellings) / max(1, len(spellings))


def lemmas_of(words: list[str], forms: Mapping[str, str]) -> dict[str, str]:
    """The folded lemma of each folded word that simplemma knows."""
    pairs = ((word, forms.get(word) or forms.get(word.capitalize())) for word in words)
    return {word: lemma.lower() for word, lemma in pairs if lemma}
