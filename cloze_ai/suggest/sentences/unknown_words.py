"""The words of a sentence that the learner does not know."""

from ...language.language import Language
from ...language.readings import WordSet
from ..scoring.weights import KNOWN_SHARE
from ..words.passage import Passage


def looks_unknown(spelling: str, language: Language, known: WordSet) -> bool:
    """Whether a spelling's usual word is unknown. Names, numbers and function words never are."""
    lemma, word_class = language.vocabulary.usual(spelling)
    return not (
        known.holds(lemma, word_class)
        or known.holds(spelling, word_class)
        or spelling in language.rules.function_words
        or spelling[0].isdigit()
        or word_class == "number"
        or language.is_name(spelling)
    )


def _is_unknown(passage: Passage, i: int, known: WordSet) -> bool:
    """Whether a token's word is unknown. A homograph is read in its sentence."""
    language, word = passage.language, passage.folded[i]
    if word in language.rules.function_words or word[0].isdigit() or i in passage.names:
        return False
    if passage.classes[i] == "number":
        return False
    bare = language.rules.uncontracted(word)
    if known.holds_whole(word, bare, passage.lemmas[i]):
        return False
    paradigms = language.paradigms(bare)
    if not paradigms:
        return not known.holds(word) and not passage.tokens[i][0].isupper()
    if known.holds_whole(*(paradigm.lemma for paradigm in paradigms)):
        return False
    known_keys = {
        p.key for p in paradigms if known.holds(*p.key) or known.holds(word, p.word_class, p.gender)
    }
    if bare != word or len(known_keys) in (0, len(paradigms)):
        return not known_keys
    analyses = passage.analyses(i, paradigms, {})
    return sum(a.share for a in analyses if a.paradigm.key in known_keys) < KNOWN_SHARE


def unknown_words(passage: Passage, places: tuple[int, ...], known: WordSet) -> tuple[int, ...]:
    """The positions of the unknown words outside the gap."""
    return tuple(i for i in passage.words if i not in places and _is_unknown(passage, i, known))
