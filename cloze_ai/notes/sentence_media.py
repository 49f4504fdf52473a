"""Each sentence's own sound and frame in a note's fields.

The first sentence's stand in Audio and Picture, after the word's, and the others' in their items
of the list in Extra. Anki plays every `[sound:…]` of a side. So where sentences rotate, their
sounds are `<audio>` elements, of which `rotation.js` plays one. Check Media counts both kinds.
"""

import html
import re
from collections.abc import Mapping

from ..cards.card import Media, SentenceMedia
from .more_sentences import item_spans

_FRAME = re.compile(r'<img class="frame" src="([^"]*)"[^<>]*>')
_SOUND = re.compile(
    r'<span class="sentence-sound">\[sound:([^\]]*)\]</span>'
    r'|<audio class="sentence-sound" src="([^"]*)"[^<>]*></audio>'
)


def sound_tag(sound: Media) -> str:
    return f"[sound:{html.escape(sound.name, quote=False)}]"


def media_in(fields: Mapping[str, str]) -> list[SentenceMedia]:
    """The media of each of a note's sentences, in their order."""
    extra = fields.get("Extra", "")
    first = fields.get("Audio", "") + fields.get("Picture", "")
    parts = [first, *(extra[start:end] for start, end in item_spans(extra))]
    return [SentenceMedia(_file(_SOUND, part), _file(_FRAME, part)) for part in parts]


def with_media(fields: Mapping[str, str], new: Mapping[int, SentenceMedia]) -> dict[str, str]:
    """The fields with new media for the sentences at these places, of which the first is 0."""
    extra = fields["Extra"]
    spans = item_spans(extra)
    for place, (start, end) in reversed(list(enumerate(spans, 1))):
        if media := new.get(place):
            item = without_media(extra[start:end]) + _frame(media) + _sound(media, rotates=True)
            extra = extra[:start] + item + extra[end:]
    first = new.get(0) or media_in(fields)[0]
    return {
        **fields,
        "Audio": _replaced(_SOUND, fields["Audio"], _sound(first, rotates=bool(spans))),
        "Picture": _replaced(_FRAME, fields["Picture"], _frame(first)),
        "Extra": extra,
    }


def without_media(field: str) -> str:
    """A field less the sentences' media. What is left of Audio and Picture is the word's."""
    return _FRAME.sub("", _SOUND.sub("", field))


def _file(element: re.Pattern[str], field: str) -> Media | None:
    match = element.search(field)
    return Media(html.unescape("".join(match.groups("")))) if match else None


def _replaced(element: re.Pattern[str], field: str, new: str) -> str:
    old = element.search(field)
    return field[: old.start()] + new + field[old.end() :] if old else field + new


def _frame(media: SentenceMedia) -> str:
    return f'<img class="frame" src="{html.escape(media.frame.name)}">' if media.frame else ""


def _sound(media: SentenceMedia, *, rotates: bool) -> str:
    if not media.sound:
        return ""
    if not rotates:
        return f'<span class="sentence-sound">{sound_tag(media.sound)}</span>'
    source = html.escape(media.sound.name)
    return f'<audio class="sentence-sound" src="{source}" controls="" preload="none"></audio>'
