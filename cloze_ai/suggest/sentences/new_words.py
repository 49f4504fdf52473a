"""The words of a sentence that the learner does not know."""

from ...language.language import Language
from ...language.readings import WordSet
from ..scoring.weights import KNOWN_SHARE
from ..words.passage import Passage


def looks_new(spelling: str, language: Language, known: WordSet) -> bool:
    """By what the spelling most often is. Names, numbers and function words are never new."""
    lemma, word_class = language.vocabulary.usual(spelling)
    return not (
        known.holds(lemma, word_class)
        or known.holds(spelling, word_class)
        or spelling in language.rules.function_words
        or spelling[0].isdigit()
        or word_class == "number"
        or language.is_name(spelling)
    )


def _is_new(passage: Passage, i: int, known: WordSet) -> bool:
    """As `looks_new`, but a homograph is read in its sentence."""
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
    held = {
        p.key for p in paradigms if known.holds(*p.key) or known.holds(word, p.word_class, p.gender)
    }
    if bare != word or len(held) in (0, len(paradigms)):
        return not held
    read = passage.analyses(i, paradigms, {})
    return sum(a.share for a in read if a.paradigm.key in held) < KNOWN_SHARE


def new_words(passage: Passage, places: tuple[int, ...], known: WordSet) -> tuple[int, ...]:
    """Their positions, outside the gap."""
    return tuple(i for i in passage.words if i not in places and _is_new(passage, i, known))
