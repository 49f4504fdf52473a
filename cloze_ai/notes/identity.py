"""Which word of its spelling a note is about. A tag says so: `cloze-ai::noun::neuter`.

A Japanese spelling of several readings has a second tag: `cloze-ai::reading::あく`.
"""

from ..language.fields import plain_text
from ..language.readings import Reading
from ..language.rules import rules_of
from ..language.tags import GENDERS, WORD_CLASSES

TAG = "cloze-ai"
CHECK_TAG = "cloze-ai-check"
"""The tag of a note that was added with a warning."""
_SOUND_TAG = f"{TAG}::reading::"


def tags_for(reading: Reading) -> list[str]:
    marked = "::".join(filter(None, (TAG, reading.word_class, reading.gender)))
    tags = [TAG, marked] if reading.word_class else [TAG]
    return [*tags, _SOUND_TAG + reading.sound] if reading.sound else tags


def reading_of(lemma: str, tags: list[str], grammar: str = "", language: str = "") -> Reading:
    """A note's word. A part that the note does not tell is empty, and matches any."""
    sounds = (tag[len(_SOUND_TAG) :] for tag in tags if tag.lower().startswith(_SOUND_TAG))
    return Reading(lemma, *class_and_gender_of(tags, grammar, language), sound=next(sounds, ""))


def class_and_gender_of(tags: list[str], grammar: str = "", language: str = "") -> tuple[str, str]:
    """The class and gender of a note's word, where it tells them."""
    for tag in tags:
        top, word_class, gender, *_ = *tag.lower().split("::"), "", ""
        if top == TAG and word_class in WORD_CLASSES:
            return word_class, gender if gender in GENDERS else ""
    # An old note has only its Grammar field, which opens with "ett får · noun" or "neuter noun".
    parts = plain_text(grammar).split(" · ")[:2]
    for place, part in enumerate(parts):
        gender, _, word_class = part.rpartition(" ")
        if word_class in WORD_CLASSES and (not gender or gender in GENDERS):
            article = parts[0].partition(" ")[0] if place else ""
            return word_class, gender or rules_of(language).gender_after(article)
    return "", ""
