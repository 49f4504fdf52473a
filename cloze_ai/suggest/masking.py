"""A definition as it can stand on the front of a card."""

import re

from ..dictionary.entry import Sense
from ..dictionary.tidy import gloss_items
from ..language.tokens import fold, token_spans
from ..ranking.senses import gloss_fillers
from ..ranking.target import Target

MASK = "~"
_MOST_CHARACTERS = 140
_LEAST_STEM = 3
_ONLY_THE_WORD = re.compile(r"(?:(\w+) )?~\w{0,3}(?: [(\[].*)?")


def masked(text: str, spellings: frozenset[str], lemma: str) -> str:
    """The word in any form, and inside any longer word, becomes a tilde."""
    stems = sorted(
        (s for s in {lemma, *spellings} if len(s) > _LEAST_STEM), key=lambda s: (len(s), s)
    )
    for start, end in reversed(token_spans(text)):
        word = fold(text[start:end])
        stem = word if word in spellings else next((s for s in stems if s in word), "")
        if stem or (len(lemma) == _LEAST_STEM and word.startswith(lemma) and len(word) > 5):
            text = text[:start] + word.replace(stem or lemma, MASK) + text[end:]
    return text


def _says_nothing(item: str) -> bool:
    """As "an initiative" does for "initiativ", once it is masked."""
    found = _ONLY_THE_WORD.fullmatch(item)
    return bool(found and (not found[1] or found[1] in gloss_fillers()))


def worded(sense: Sense, target: Target, part: str = "") -> str:
    """`part` is the last part of a compound, if the sense is that part's."""
    spellings = target.slots[target.head] | ({part} if part else set())
    lemma = part or target.readings[0].lemma
    items = (masked(item, spellings, lemma) for item in gloss_items(sense.gloss))
    gloss = ", ".join(item for item in items if not _says_nothing(item))
    definition = masked(sense.definition, spellings, lemma)
    if len(definition) > _MOST_CHARACTERS:
        definition = definition[:_MOST_CHARACTERS].rpartition(" ")[0] + "…"
    text = f"{gloss} – {definition}" if gloss and definition else gloss or definition
    return f"last part: {text}" if part and text else text
