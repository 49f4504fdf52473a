"""Which files are films, and which subtitle files belong to them, by their names."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from ..files.archives import is_hidden
from ..language.codes import code_named
from .decoding import language_tags

_VIDEO = ".mkv .mp4 .m4v .mov .avi .webm .wmv .flv .mpg .mpeg .ts .m2ts .mts .ogv .ogm .vob"
_SOUND = ".mp3 .m4a .m4b .mka .aac .ogg .oga .opus .flac .wav .wma .aa .aax .aaxc .m4p"
VIDEO_SUFFIXES = frozenset(_VIDEO.split())
FILM_SUFFIXES = VIDEO_SUFFIXES | frozenset(_SOUND.split())
_TEXT = ".srt .vtt .ass .ssa .sub .smi .sbv .ttml .dfxp .lrc"
_SUBTITLE_SUFFIXES = frozenset(_TEXT.split())
_SUBTITLE_FOLDERS = ("subs", "subtitles")
_LABELS = ("forced", "sdh", "cc", "default", "full", "orig", "auto", "hans", "hant", "419", "utf8")
_WORD = re.compile(r"[^\W_]+")
_EPISODE = re.compile(r"s\d+e\d+")
_RELEASE = re.compile(
    r"[ ._\[(-]+(?:\d{3,4}p|[xh]\.?26[45]|blu-?ray|web-?(?:dl|rip)|hdtv|[bd]\w{1,2}rip)(?![a-z]).*",
    re.IGNORECASE,
)


def is_film(path: Path) -> bool:
    """Whether a file is named as video or sound. Here an audiobook counts as a film too."""
    return path.suffix.lower() in FILM_SUFFIXES and not path.is_dir()


def episode_title(film: Path) -> str:
    """A film's name for a card: "Bron S01E02" for "[group] Bron.S01E02.1080p.x264.mkv"."""
    title = re.sub(r"\[[^\[\]]{4,}\]", "", _RELEASE.sub("", film.stem)).strip() or film.stem
    return title.replace(".", " ") if " " not in title and title.count(".") else title


def _words(path: Path) -> list[str]:
    return _WORD.findall(path.stem.casefold())


def _language(word: str, wanted: str) -> str:
    return language_tags(wanted).get(word) or code_named(word)


def named_language(subtitles: Path, film: Path, wanted: str) -> str:
    """The language that a subtitle file's name gives, as in "Bron.swe.srt"; else nothing."""
    added = (word for word in _words(subtitles) if word not in _words(film))
    return next(filter(None, (_language(word, wanted) for word in added)), "")


def _likeness(subtitles: list[str], film: list[str]) -> int:
    """How surely a subtitle file with these words in its name is a film's. 0 if it is not."""
    if subtitles[: len(film)] == film:
        added = subtitles[len(film) :]
        # Two letters may be a country. "Alien.3.srt" is not for "Alien.mkv".
        if all(
            w in _LABELS or _language(w, "") or (i and len(w) == 2) for i, w in enumerate(added)
        ):
            return 1 + len(film)
    episode = next((i + 1 for i, word in enumerate(film) if _EPISODE.fullmatch(word)), 0)
    return int(episode > 0 and subtitles[:episode] == film[:episode])


def _listed(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not is_hidden(path.name))


def _is_subtitles(path: Path) -> bool:
    is_pictures = path.suffix.lower() == ".sub" and path.with_suffix(".idx").exists()
    return path.suffix.lower() in _SUBTITLE_SUFFIXES and path.is_file() and not is_pictures


class FilmFolder:
    """The films in one folder, and the subtitle files beside them or in its folder "Subs"."""

    def __init__(self, folder: Path) -> None:
        self._paths = _listed(folder)
        # Of a video and its extracted sound, the video gets the subtitles.
        self.films = sorted(
            filter(is_film, self._paths), key=lambda path: path.suffix.lower() not in VIDEO_SUFFIXES
        )

    def _subtitle_files(self) -> Iterator[tuple[Path, list[str]]]:
        """Each file, with the words that may name its film."""
        for path in self._paths:
            if _is_subtitles(path):
                yield path, _words(path)
            elif path.name.lower() in _SUBTITLE_FOLDERS and path.is_dir():
                for file in filter(_is_subtitles, sorted(path.rglob("[!.]*"))):
                    if file.parent != path:  # Subs/Bron.S01E02/2_Swedish.srt
                        yield file, _WORD.findall(file.parent.name.casefold())
                    elif len(self.films) == 1 and all(
                        word.isdigit() or word in _LABELS or _language(word, "")
                        for word in _words(file)
                    ):
                        yield file, _words(self.films[0])
                    else:
                        yield file, _words(file)

    @cached_property
    def film_of(self) -> dict[Path, Path]:
        """The film of each subtitle file that has one."""
        names, films = {film: _words(film) for film in self.films}, {}
        for file, words in self._subtitle_files() if names else ():
            likeness = {film: _likeness(words, name) for film, name in names.items() if name}
            if any(likeness.values()):
                films[file] = max(likeness, key=likeness.__getitem__)
        return films

    def subtitles_of(self, film: Path) -> list[Path]:
        return [file for file, its_film in self.film_of.items() if its_film == film]


def film_beside(subtitles: Path) -> tuple[Path, list[Path]] | None:
    """The film of a subtitle file, if it has one, with all of that film's subtitle files."""
    if not _is_subtitles(subtitles):
        return None
    above = (p.parent for p in subtitles.parents[:2] if p.name.lower() in _SUBTITLE_FOLDERS)
    try:
        folder = FilmFolder(next(above, subtitles.parent))
        film = folder.film_of.get(subtitles)
    except OSError:  # a file can be readable in a folder that is not
        return None
    return (film, folder.subtitles_of(film)) if film else None


def film_folders(top: Path) -> Iterator[FilmFolder]:
    """A folder and all below it, but for hidden and linked ones."""
    yield FilmFolder(top)
    for path in _listed(top):
        if path.is_dir() and not path.is_symlink():
            yield from film_folders(path)


def holds_film(path: Path) -> bool:
    """Whether a path is a film, a film's subtitles, or a folder with a video or such subtitles."""
    if not path.is_dir():
        return is_film(path) or bool(film_beside(path))
    return any(
        folder.film_of or any(film.suffix.lower() in VIDEO_SUFFIXES for film in folder.films)
        for folder in film_folders(path)
    )
