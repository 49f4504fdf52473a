"""A definition as it can stand on the front of a card."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from ...dictionary.entry import Sense
from ...dictionary.glosses import glosses
from ...dictionary.tidy import gloss_items
from ...language.language import Language
from ...language.tokens import fold, folded_words, is_unspaced, token_spans, written_stem
from ...messages import tr
from ...starter import starter_languages
from ..words.target import Target
from .bags import is_in_language

MOST_FRONT_CHARACTERS = 110
MASK, _ROUGHLY = "~", "≈"
_MOST_CHARACTERS, _MOST_GLOSSES, _MOST_SYNONYMS = 110, 3, 2
_LEAST_STEM, _LEAST_COPY, _NEAR_COPY = 3, 6, 0.8
_MOST_OF, _ENDING = 0.62, 3
_SAME_SOUND = str.maketrans("kwyzq", "cvisc")
_ASIDE = re.compile(r" ?\([^()]*\)")
_EXPLAINED = re.compile(r"(?:\([^()]*\) )?\w+ \(([^()]* [^()]*)\)")
# "[zool.]" is a note on a gloss. "[sound:a.mp3]" and "[latex]x[/latex]" are the learner's text.
_NOTE = re.compile(r"(?:,? ?\[(?!/|\w+:\S)[^\[\]]*\](?![^\[\]]*\[/))+")
_LONG_GLOSS, _LONG_ASIDE = 50, 35
_CLAUSE = re.compile(r"; |: | \(|, ")


def _is_most_of(word: str, lemma: str) -> bool:
    """Whether a word shows most of the lemma: "migration" of "immigration"."""
    same = SequenceMatcher(None, word, lemma).find_longest_match()
    is_stem = same.a == same.b == 0 and same.size > _LEAST_STEM and len(word) - same.size <= _ENDING
    return (is_stem and 2 * same.size > len(lemma)) or same.size >= max(
        _LEAST_COPY, _MOST_OF * len(lemma)
    )


def masked(text: str, spellings: frozenset[str], lemma: str) -> str:
    """The text with a tilde for the word: in any form, inside a longer word, or nearly whole."""
    if is_unspaced(lemma):
        forms = sorted({written_stem(lemma), lemma, *spellings}, key=len, reverse=True)
        return re.sub("|".join(map(re.escape, forms)), MASK, text)
    stems = sorted(
        (s for s in {lemma, *spellings} if len(s) > _LEAST_STEM), key=lambda s: (len(s), s)
    )
    for start, end in reversed(token_spans(text)):
        word = fold(text[start:end])
        stem = word if word in spellings else next((s for s in stems if s in word), "")
        if stem or (len(lemma) == _LEAST_STEM and word.startswith(lemma) and len(word) > 5):
            text = text[:start] + word.replace(stem or lemma, MASK) + text[end:]
        elif _is_most_of(word, lemma):
            text = text[:start] + MASK + text[end:]
    return text


def _sounds(word: str) -> str:
    bare = "".join(filter(str.isalpha, unicodedata.normalize("NFD", word)))
    return re.sub(
        r"(.)\1", r"\1", bare.replace("ph", "f").replace("th", "t").translate(_SAME_SOUND)
    )


def likeness_of_sound(one: str, other: str) -> float:
    return SequenceMatcher(None, _sounds(one), _sounds(other)).ratio()


def gives_away(gloss: str, lemma: str, *, cognates: bool = False) -> bool:
    """Whether a gloss copies the word, as "passport" does "pass" and "telephone" "telefon".

    With `cognates`, a gloss that only sounds like the word is let through.
    """
    if is_unspaced(lemma):
        return written_stem(lemma) in gloss

    def is_copy(word: str) -> bool:
        if len(lemma) > _LEAST_STEM and lemma in word:
            return True
        is_long = min(len(word), len(lemma)) >= _LEAST_COPY
        return is_long and not cognates and likeness_of_sound(word, lemma) > _NEAR_COPY

    words = folded_words(gloss)
    return (lemma in words if len(lemma) > 2 else glosses(gloss) == {lemma}) or any(
        map(is_copy, words)
    )


def _shortened(text: str) -> str:
    if len(text) <= _MOST_CHARACTERS:
        return text
    ends = [match.start() for match in _CLAUSE.finditer(text, 30, _MOST_CHARACTERS)]
    whole = [end for end in ends if text.count("(", 0, end) == text.count(")", 0, end)]
    return text[: whole[-1]] if whole else text[:_MOST_CHARACTERS].rpartition(" ")[0] + "…"


def _says_little(definition: str, language: Language) -> bool:
    """Whether next to nothing is left of a masked definition, as of "the act of ~"."""
    rest = language.words(re.sub(rf"\w*{MASK}\w*", "", definition))
    telling = [word for word in rest if len(word) > 2 and word not in language.rules.function_words]
    return MASK in definition and len(telling) < 2


def safe_glosses(text: str, lemma: str, language: Language) -> list[str]:
    """The glosses but for repeats and copies of the word. Masking one would misspell it.

    Where there is no starter to explain a word otherwise, "familia" may be "family".
    """
    kept: list[str] = []
    cognates = language.code not in starter_languages()
    for item in gloss_items(text):
        bare = min(glosses(item), default=item)
        earlier = (min(glosses(other), default=other) for other in kept)
        is_repeat = any(SequenceMatcher(None, bare, other).ratio() > 0.9 for other in earlier)
        if not (is_repeat or gives_away(item, lemma, cognates=cognates)):
            kept.append(item)
    return kept


def _brief(gloss: str) -> str:
    """A long gloss without its notes on grammar and its explanations of a plain translation."""
    if len(gloss) <= _LONG_GLOSS:
        return gloss
    bare = _NOTE.sub("", gloss)
    bare = _ASIDE.sub(lambda aside: aside[0] if len(aside[0]) <= _LONG_ASIDE else "", bare).strip()
    return bare or gloss


def _without_quotes(gloss: str, spellings: frozenset[str]) -> str:
    """The gloss without the asides and items that quote the word in its own script."""

    def quotes(text: str) -> bool:
        return is_unspaced(text) and any(spelling in text for spelling in spellings)

    gloss = _ASIDE.sub(lambda aside: "" if quotes(aside[0]) else aside[0], gloss)
    return ", ".join(item for item in gloss_items(gloss) if not quotes(item))


def _labelled(text: str, part: str) -> str:
    return tr("last part: {definition}", definition=text) if part and text else text


def front_text(sense: Sense, target: Target, language: Language, part: str) -> tuple[str, bool]:
    """A sense as a card's front shows it, and whether that says little.

    `part` is the last part of a compound, if the sense is that part's.
    """
    lemma = part or target.readings[0].lemma
    spellings = target.slots[target.head] | ({part} if part else set())
    if language.is_segmented:  # in the other script too
        spellings |= {written_stem(other) for other in language.tokenizer.spellings(lemma)}
        sense = replace(sense, gloss=_without_quotes(sense.gloss, spellings))
    if is_in_language(sense.gloss, language):
        gloss = _shortened(masked(sense.gloss, spellings, lemma))
    else:
        gloss = ", ".join(safe_glosses(_brief(sense.gloss), lemma, language)[:_MOST_GLOSSES])
        if not gloss and (explained := _EXPLAINED.fullmatch(sense.gloss)):  # "train (vehicle)"
            gloss = "" if gives_away(explained[1], lemma, cognates=True) else explained[1]
    definition = _shortened(masked(sense.definition, spellings, lemma))
    if _says_little(definition, language) or glosses(definition) <= glosses(gloss):
        definition = ""
    if not (gloss or definition or part):
        others = (word for word in sense.synonyms if not gives_away(word, lemma))
        gloss = ", ".join([word for word in others if word not in lemma][:_MOST_SYNONYMS])
        return (f"{_ROUGHLY} {gloss}", True) if gloss else ("", False)
    if gloss and definition:
        return _labelled(f"{gloss} – {definition}", part), False
    first_clause = (gloss or definition).partition(";")[0].replace(",", " ").split()
    return _labelled(gloss or definition, part), MASK in first_clause


def joined_front(senses: Sequence[Sense], target: Target, language: Language, part: str) -> str:
    """Several senses in brief, parted by "; ". It may be longer than `MOST_FRONT_CHARACTERS`."""
    if len(senses) == 1:
        return front_text(senses[0], target, language, part)[0]
    label = _labelled("~", part)[:-1]
    texts = (front_text(s, target, language, part)[0].removeprefix(label) for s in senses)
    briefs = (", ".join(gloss_items(re.split(" – |; ", text)[0])[:2]) for text in texts)
    return _labelled("; ".join(dict.fromkeys(filter(None, briefs))), part)


def hardness(text: str, lemma: str, language: Language) -> float:
    """By how much a text's words are rarer than the word that it explains, in nats. 0 is easy."""
    if not is_in_language(text, language):
        return 0
    own = language.frequencies.log_share(lemma)
    words = (language.lemma(word) for word in language.words(text) if word.isalpha())
    return sum(max(0.0, own - language.frequencies.log_share(word)) for word in words)


def joined_glosses(senses: Sequence[Sense], target: Target, language: Language, part: str) -> str:
    """Several senses in brief: two glosses of the first, and one of each other."""
    lemma = part or target.readings[0].lemma
    first, *others = (safe_glosses(sense.gloss, lemma, language) for sense in senses)
    groups = first[:2], *(items[:1] for items in others)
    return _labelled("; ".join(", ".join(items) for items in groups if items), part)
