"""What the add-on does for a card that rotates, in the reviewer. Its script still chooses."""

from difflib import SequenceMatcher

from anki.cards import Card
from anki.sound import SoundOrVideoTag, TTSTag

from ..language.fields import plain_text
from ..notes.fields import present_names
from ..notes.more_sentences import sentences_in
from ..notes.rotation import speech_of
from ..notes.sentence_media import media_in

_shown: dict[int, tuple[list[str], int]] = {}
"""The sentences of the card last seen, as they were then, and the place of the one shown."""


def _fields(card: Card) -> dict[str, str]:
    note = card.note()
    return {ours: note[name] for ours, name in present_names(card.note_type()).items()}


def _sentences(card: Card) -> list[str]:
    fields = _fields(card)
    return [plain_text(fields.get("Text", "")), *sentences_in(fields.get("Extra", ""))]


def record_shown(card: Card, place: int) -> None:
    _shown.clear()
    _shown[card.id] = _sentences(card), place


def place_shown(card: Card) -> int:
    """The place of the shown sentence. After an edit: that of its text, or else the old one."""
    then, place = _shown.get(card.id, ([], 0))
    now = _sentences(card)
    if not 0 < place < len(then):
        return 0
    if then[place] in now:
        return now.index(then[place])
    return place if len(now) == len(then) else 0


def speak_shown(card: Card) -> None:
    """Have Anki play the shown sentence's recording, or else speak it. Replays do too."""
    place = place_shown(card)
    sound = media_in(_fields(card))[place].sound
    if sound and (recording := SoundOrVideoTag(sound.name)) not in card.answer_av_tags():
        card.answer_av_tags().append(recording)
    tags = [tag for tag in card.answer_av_tags() if isinstance(tag, TTSTag)]
    if tags and (sound or place) and speech_of(card.note_type()) == "sentence":
        sentences = _sentences(card)

        def likeness(tag: TTSTag) -> float:
            return max(SequenceMatcher(None, tag.field_text, text).ratio() for text in sentences)

        speech = max(tags, key=likeness)
        speech.field_text = sentences[place]
        if sound:
            card.answer_av_tags().remove(speech)
