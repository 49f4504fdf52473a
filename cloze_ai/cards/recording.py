"""The sounds and frames of cards. Slow, so it runs in a thread, before the cards are written."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, TypeVar

from ..errors import Cancelled, ClozeError
from ..files.progress import Progress, in_steps, no_progress
from ..language.tokens import Span
from ..library import Library
from ..library.films import Films
from ..media.mp3 import media_name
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
_MOST_BYTES = 92_000
"""Of a card's sentences. With the word's sound, that is under 100 kB."""


@dataclass(frozen=True)
class WordSound:
    audio: Media | None = None
    credit: str = ""
    url: str = ""


def _file(data: bytes, suffix: str) -> Media | None:
    return Media(media_name(data, suffix), data) if data else None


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
        self.word, self._pronunciation = cache(self._word), cache(self._pronounce)

    @property
    def makes_sound(self) -> bool:
        """Whether any card can get a sound."""
        return bool(self._folder or self._people or (self._sound and self._films.imported()))

    def has_work(self, drafts: Sequence[Draft]) -> bool:
        has_clips = any(one.clip for draft in drafts for one in draft.sentences)
        return bool(self._folder or self._people or has_clips)

    def record_all(self, drafts: Sequence[Draft], progress: Progress = no_progress) -> list[Draft]:
        return [self.record(draft, share) for draft, share in in_steps(drafts, progress)]

    def record(
        self, draft: Draft, progress: Progress = no_progress, *, with_word: bool = True
    ) -> Draft:
        """The draft with the sounds and frames that it lacks."""
        media = dict(draft.sentence_media)
        for one, share in in_steps(draft.sentences, progress):
            share(0)
            own = media.get(one.sentence, SentenceMedia())
            film = own if own.sound and own.frame else self._from_film(one, share)
            sound = own.sound or (film.sound if self._sound else None)
            sound = sound or self.sentence(CardWord.of(one), one.sentence, one.gaps)
            if sound or own.frame or film.frame:
                media[one.sentence] = SentenceMedia(sound, own.frame or film.frame)
        draft = replace(draft, sentence_media=_light(media))
        if draft.audio or not with_word:
            return draft
        word = self.word(CardWord.of(draft.suggestion))
        return replace(draft, audio=word.audio, audio_credit=word.credit, audio_url=word.url)

    def sentence(self, word: CardWord, text: str, gaps: Sequence[Span]) -> Media | None:
        """The voice's reading of a plain sentence, whose `gaps` hold the word."""
        if len(text) > _LONGEST_TEXT or not (pronunciation := self._pronunciation(word)):
            return None
        if not (spoken := pronunciation.in_sentence(text, gaps)):
            self._tell_of_doubt(word)
        return _file(self._voice.sentence(spoken), ".mp3") if self._voice else None

    def _word(self, word: CardWord) -> WordSound:
        """A person's recording of the word, or else the voice's."""
        if self._people and (sound := self._unless_failing(lambda: self._from_person(word))):
            return sound
        if not (self._voice and (pronunciation := self._pronunciation(word))):
            return WordSound()
        if not pronunciation.word:
            self._tell_of_doubt(word)
        return WordSound(_file(self._voice.word(pronunciation.word), ".mp3"))

    def _from_film(self, suggestion: Suggestion, progress: Progress) -> SentenceMedia:
        if not suggestion.clip:
            return SentenceMedia()
        cut = self._films.cut(suggestion.clip, progress)
        if cut.problem and self._sound:
            self._tell(cut.problem)
        return SentenceMedia(_file(cut.sound, ".mp3"), _file(cut.frame, ".jpg"))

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


def _light(media: dict[str, SentenceMedia]) -> dict[str, SentenceMedia]:
    """The media, less as many new frames of the later sentences as make a card too heavy."""
    for sentence, own in list(media.items())[:0:-1]:
        files = {file for one in media.values() for file in (one.sound, one.frame) if file}
        if own.frame and own.frame.data and sum(len(file.data) for file in files) > _MOST_BYTES:
            media = media | {sentence: replace(own, frame=None)}
    return media
