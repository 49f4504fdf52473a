"""simplemma's dictionary of forms, from which a lexicon starts."""

from collections.abc import Mapping
from importlib.util import find_spec

_SIMPLEMMA_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}


def has_simplemma() -> bool:
    """The add-on does not, as its data would not fit in the file."""
    return find_spec("simplemma") is not None


def simplemma_forms(language: str) -> Mapping[str, str]:
    """Form to lemma, in simplemma's letter case. Empty for a language that it lacks."""
    if not has_simplemma():
        return {}
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = _SIMPLEMMA_CODES.get(language, language)
    return DefaultDictionaryFactory().get_dictionary(code) if code in SUPPORTED_LANGUAGES else {}


def lemmas_of(words: list[str], forms: Mapping[str, str]) -> dict[str, str]:
    """The folded lemma of each folded word that simplemma knows."""
    found = ((word, forms.get(word) or forms.get(word.capitalize())) for word in words)
    return {word: lemma.lower() for word, lemma in found if lemma}
