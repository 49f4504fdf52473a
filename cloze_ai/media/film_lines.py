"""A film's sentences, with their times and translations, from subtitles inside or beside it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..corpus.clip import Clip, Film
from ..corpus.readers import Intake, read_corpus, subtitles
from ..corpus.readers.intake import NoText
from ..corpus.readers.origins import origin
from ..corpus.readers.subtitles.pairing import Timed, with_translations
from ..corpus.sentence import Sentence
from ..errors import ClozeError
from ..files.documents import documents, pasted_document
from ..files.drop_reasons import DropReason
from ..files.progress import Progress, in_steps, part_of
from ..files.read_errors import reading
from ..language.codes import language_name
from ..language.detection import language_fit, wrong_language
from ..messages import tr
from .decoding import NoDecoder, Undecodable, decode, language_tags, problem_text
from .film_files import (
    VIDEO_SUFFIXES,
    episode_title,
    film_beside,
    film_folders,
    is_film,
    named_language,
)

_MOST_WARNINGS = 3
_SAMPLE = 150


@dataclass(frozen=True)
class _Track:
    """Text subtitles."""

    language: str
    """As its name or tag gives it; empty if that gives none."""
    source: Path | str
    """A file, or the text of a track inside the film."""

    def lines(self, intake: Intake) -> list[Timed]:
        if isinstance(self.source, str):
            return list(subtitles.timed(pasted_document("", self.source), intake))
        lines: list[Timed] = []
        for document in documents(self.source, errors="replace"):
            with reading(document.name):
                lines += subtitles.timed(document, intake) if document.head else ()
        return lines


def _sample(lines: list[Timed]) -> list[str]:
    return [sentence.text for sentence, _ in lines[:: max(1, len(lines) // _SAMPLE)]]


def _best(tracks: Sequence[_Track], intake: Intake) -> tuple[_Track | None, list[Timed]]:
    """The track in the intake's language, with its lines. Words outrank a tag, which may be wrong.

    A track of signs and foreign lines is far shorter than the full one.
    """
    language = intake.language
    for is_named in (True, False):
        read = {t: t.lines(intake) for t in tracks if (t.language == language) == is_named}
        fit = {t: language_fit(_sample(lines), language) for t, lines in read.items() if lines}
        most = max(map(len, read.values()), default=0)
        order = sorted(fit, key=lambda t: (2 * len(read[t]) <= most, 0 if is_named else -fit[t]))
        for track in order[:3]:
            if not wrong_language(_sample(read[track]), language, only_plain=is_named):
                return track, read[track]
    return None, []


@dataclass
class FilmReader:
    """Reads what `read_corpus` does, and films too."""

    own_language: str = ""
    """The language whose subtitles become the translations."""
    warnings: list[str] = field(default_factory=list)

    @property
    def warning(self) -> str:
        shown, more = self.warnings[:_MOST_WARNINGS], len(self.warnings) - _MOST_WARNINGS
        rest = [tr("Other films with a problem: {count}.", count=more)] if more > 0 else []
        return " ".join([*(f"{text}." for text in shown), *rest])

    def read(self, path: Path, progress: Progress, intake: Intake) -> Iterator[Sentence]:
        with reading(path):
            whole, is_folder = path.absolute(), path.is_dir()
            folders = list(film_folders(whole)) if is_folder else []
            beside = None if is_folder else film_beside(whole)
        if films := {film: one.subtitles_of(film) for one in folders for film in one.films}:
            return self._folder(whole, films, progress, intake)
        if beside:
            return self._film(*beside, progress, intake, chosen=whole)
        if is_film(path):
            with reading(path):
                files = next(film_folders(whole.parent)).subtitles_of(whole)
            return self._film(whole, files, progress, intake)
        return read_corpus(path, progress, intake)

    def _folder(
        self, folder: Path, films: dict[Path, list[Path]], progress: Progress, intake: Intake
    ) -> Iterator[Sentence]:
        """Among several files, a film that gives no lines is only counted and named."""
        failures, count = [], 0
        for film, part in in_steps(sorted(films), part_of(progress, 0, 0.9)):
            if not films[film] and film.suffix.lower() not in VIDEO_SUFFIXES:
                intake.skipped[DropReason.NOT_TEXT] += 1
                continue
            try:
                for sentence in self._film(film, films[film], part, intake):
                    count += 1
                    yield sentence
            except (NoText, NoDecoder, Undecodable) as error:
                intake.skipped[DropReason.NOT_TEXT] += 1
                failures.append(error)
        self.warnings += map(str, failures)
        taken = frozenset(films).union(*films.values())
        for sentence in read_corpus(
            folder, part_of(progress, 0.9, 1), replace(intake, taken=taken)
        ):
            count += 1
            yield sentence
        if failures and not count:
            raise failures[0]

    def _inside(
        self, film: Path, language: str, known: set[str], progress: Progress
    ) -> tuple[list[_Track], bool]:
        """The text tracks that may add to the `known` languages, and whether any are pictures."""
        answer = decode(film, "tracks", lambda _: progress(0), language=language)
        if answer.get("problem") == "protected":
            raise Undecodable(problem_text(film, "protected"))
        tags = language_tags(language)
        texts = [track for track in answer["subtitles"] if track["is_text"]]
        named = {t["index"]: tags.get(t["tag"].lower().partition("-")[0], "") for t in texts}
        wanted = {language, self.own_language, ""} - known
        if language in known or language in named.values():
            named = {index: code for index, code in named.items() if code in wanted}
        read = decode(film, "subtitles", progress, indexes=list(named)) if named else {}
        for problem in filter(None, (answer.get("problem"), read.get("problem"))):
            self.warnings.append(problem_text(film, problem, language))
        tracks = list(map(_Track, named.values(), read.get("texts", ())))
        return tracks, len(texts) < len(answer["subtitles"])

    def _film(
        self,
        film: Path,
        files: list[Path],
        progress: Progress,
        intake: Intake,
        chosen: Path | None = None,
    ) -> Iterator[Sentence]:
        """`chosen` is the subtitle file to read, if the learner named one."""
        language, has_pictures = intake.language, False
        tracks = [_Track(named_language(file, film, language), file) for file in files]
        if track := next((one for one in tracks if one.source == chosen), None):
            lines = track.lines(intake)
        else:
            track, lines = _best(tracks, intake)
        known = {one.language for one in tracks} - {language, ""} | ({language} if track else set())
        try:
            inside, has_pictures = self._inside(film, language, known, progress)
            tracks += inside
        except (NoDecoder, Undecodable) as error:
            if not track:
                raise
            self.warnings.append(str(error))
        if not track:
            track, lines = _best([one for one in tracks if isinstance(one.source, str)], intake)
        if not track:
            raise _no_subtitles(film, language, tracks, has_pictures)
        lines = self._translated(lines, [one for one in tracks if one is not track], language)
        with reading(film):
            found, source = Film(str(film), film.stat().st_size), origin(episode_title(film))
        for sentence, timing in lines:
            place = replace(source, clip=Clip(found, timing, language))
            yield replace(sentence, origin=place, chapter=source.title)

    def _translated(self, lines: list[Timed], tracks: list[_Track], language: str) -> list[Timed]:
        own = self.own_language
        if own and own != language:
            with suppress(ClozeError):  # damage to the second track costs only the translations
                _, other = _best([one for one in tracks if one.language in (own, "")], Intake(own))
                if language_fit(_sample(other), own) > language_fit(_sample(other), language):
                    return with_translations(lines, other)
        return lines


def _no_subtitles(film: Path, language: str, tracks: list[_Track], has_pictures: bool) -> NoText:
    if has_pictures:
        cause = tr("its subtitles are pictures, as on a DVD or Blu-ray, and cannot be read")
    elif tracks:
        cause = tr("it has no subtitles in {language}", language=language_name(language))
    else:
        cause = tr("it has no subtitles")
    return NoText(
        "{path}: {cause}; put text subtitles beside it, as {name}",
        path=film.name,
        cause=cause,
        name=f"{film.stem}.{language}.srt",
    )
