"""How a card's word is pronounced."""

from ..dictionary.entry import Entry
from ..language.tokens import has_han
from .gap import Gap
from .words.target import Target


def pronunciation(gap: Gap, target: Target, entry: Entry | None) -> str:
    """The word's sound, and that of its form in the gap: "たべる · 食べた たべた"."""
    passage, listed = gap.passage, entry.pronunciation if entry else ""
    tokenizer, span = passage.language.tokenizer, passage.gap_spans(gap.places)[0]
    answer, sound = passage.text[slice(*span)], tokenizer.sound(passage.text, span)
    if not sound or not has_han(answer):
        return listed
    if answer == target.lemma:
        return sound if passage.sentence.tags else listed or sound
    return f"{listed or tokenizer.sound(target.lemma)} · {answer} {sound}"
