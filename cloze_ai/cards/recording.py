"""The sounds and frames of cards. Slow, so it runs in a thread, before the cards are written."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, TypeVar

from ..errors import Cancelled, ClozeError
from ..files.progress import Progress, in_steps, no_progress
from ..library import Library
from ..library.films import Films
from ..media.mp3 import Sound, bit_rate_for, media_name
from ..messages import tr
from .card import Draft, Media, SentenceMedia
from .listed_sounds import CardWord, ListedSounds

if TYPE_CHECKING:
    from ..media.pronunciation import Pronunciation
    from ..media.voice import Voice
    from ..suggest import Suggestion

T = TypeVar("T")
_LONGEST_TEXT = 500
"""The most letters that are recorded: half a minute of speech."""
_MOST_BYTES = 100_000
"""Of a card's media. Its sentences get the best bit rate that the word and the frames leave."""


@dataclass(frozen=True)
class WordSound:
    audio: Media | None = None
    credit: str = ""
    url: str = ""


def _file(data: bytes, suffix: str) -> Media:
    return Media(media_name(data, suffix), data)


class Recorder:
    """Records one language. What fails is left out and told in `problems`: the card is still good.

    `sound` is False for frames alone. `people` allows fetching a word's recording from Wikimedia.
    """

    def __init__(
        self, library: Library, language: str, *, sound: bool = True, people: bool = False
    ) -> None:
        self._language, self._films = language, Films(library)
        self._listed = ListedSounds(library, language)
        self._sound, self._people = sound, people and sound
        voices = [item for item in library.items("voice", language) if item.enabled and sound]
        self._folder = next((item.path for item in voices if item.usable), None)
        self.problems = [item.problem for item in voices if item.problem]
        self._word, self._pronunciation = cache(self._record_word), cache(self._pronounce)

    def has_work(self, drafts: Sequence[Draft]) -> bool:
        has_clips = any(one.clip for draft in drafts for one in draft.sentences)
        return bool(self._folder or self._people or has_clips)

    def record_all(self, drafts: Sequence[Draft], progress: Progress = no_progress) -> list[Draft]:
        return [self.record(draft, share) for draft, share in in_steps(drafts, progress)]

    def record(
        self, draft: Draft, progress: Progress = no_progress, *, with_word: bool = True
    ) -> Draft:
        """The draft with the sounds and frames that it lacks."""
        if with_word and not draft.audio:
            word = self._word(CardWord.of(draft.suggestion))
            draft = replace(draft, audio=word.audio, audio_credit=word.credit, audio_url=word.url)
        media, sounds = dict(draft.sentence_media), {}
        for one, share in in_steps(draft.sentences, progress):
            share(0)
            own = media.get(one.sentence, SentenceMedia())
            sound, frame = (None, b"") if own.sound and own.frame else self._from_film(one, share)
            if frame and not own.frame:
                media[one.sentence] = replace(own, frame=_file(frame, ".jpg"))
            if not own.sound and (sound := sound or self._from_voice(one)):
                sounds[one.sentence] = sound
        files = filter(None, [draft.audio, *(one.frame for one in media.values())])
        rate = bit_rate_for(sounds.values(), _MOST_BYTES - sum(len(file.data) for file in files))
        for sentence, sound in sounds.items():
            own = media.get(sentence, SentenceMedia())
            media[sentence] = replace(own, sound=_file(sound.mp3(rate), ".mp3"))
        return replace(draft, sentence_media=media)

    def _from_voice(self, suggestion: Suggestion) -> Sound | None:
        word, text = CardWord.of(suggestion), suggestion.sentence
        if len(text) > _LONGEST_TEXT or not (pronunciation := self._pronunciation(word)):
            return None
        if not (spoken := pronunciation.in_sentence(text, suggestion.gaps)):
            self._tell_of_doubt(word)
        return self._voice.sentence(spoken) if self._voice else None

    def _record_word(self, word: CardWord) -> WordSound:
        """A person's recording of the word, or else the voice's."""
        if self._people and (persons := self._unless_failing(lambda: self._from_person(word))):
            return persons
        if not (self._voice and (pronunciation := self._pronunciation(word))):
            return WordSound()
        if not pronunciation.word:
            self._tell_of_doubt(word)
        sound = self._voice.word(pronunciation.word)
        return WordSound(_file(sound.mp3(), ".mp3") if sound else None)

    def _from_film(self, suggestion: Suggestion, progress: Progress) -> tuple[Sound | None, bytes]:
        """The line's sound and frame."""
        if not suggestion.clip:
            return None, b""
        cut = self._films.cut(suggestion.clip, progress)
        if cut.problem and self._sound:
            self._tell(cut.problem)
        return cut.sound if self._sound else None, cut.frame

    def _from_person(self, word: CardWord) -> WordSound | None:
        from ..library.fetch import Unreachable
        from ..library.recordings import credit_of, fetch_recording

        if not (url := self._listed.recording(word)):
            return None
        try:
            data = fetch_recording(url)
        except Unreachable:
            self._people = False  # or each card of a batch would wait for the server
            raise
        return WordSound(_file(data, ".mp3"), *credit_of(url))

    @cached_property
    def _voice(self) -> Voice | None:
        if not (folder := self._folder):
            return None
        from ..media.voice import open_voice

        return self._unless_failing(lambda: open_voice(folder))

    def _pronounce(self, word: CardWord) -> Pronunciation | None:
        if not (voice := self._voice) or len(word.text) > _LONGEST_TEXT:
            return None
        from ..media.pronunciation import Pronunciation

        about = word.text, word.word_class, self._language, voice.accent
        return self._unless_failing(
            lambda: Pronunciation(*about, *self._listed.pronunciations(word))
        )

    def _tell_of_doubt(self, word: CardWord) -> None:
        self._tell(tr("The voice left out “{word}”, as it might say it wrongly.", word=word.text))

    def _tell(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)

    def _unless_failing(self, step: Callable[[], T]) -> T | None:
        try:
            return step()
        except Cancelled:
            raise
        except ClozeError as error:
            self._tell(str(error))
            return None
