"""The films that sentences come from: where each is now, and how far its subtitles are shifted.

These corrections lie in one small file, and apply when a clip is cut. So they hold for every corpus
and mined text of a film, and for cards that a window already lists.
"""

from __future__ import annotations

import math
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..corpus.clip import Clip, Film
from ..corpus.search import FORMAT
from ..errors import Cancelled, ClozeError
from ..files.database import reading_database
from ..files.progress import Progress, no_progress
from ..files.read_errors import reading
from ..media.film_files import film_folders
from ..messages import tr
from .disk import read_json, write_json, write_lock
from .item import Item
from .library import Library

if TYPE_CHECKING:
    from ..media.clips import Cut

MOST_SHIFT = 600
_FIELDS = {"path": str, "shift": float}


def _key(film: Film) -> str:
    return f"{film.size} {film.name}"


def films_of(corpus: Item) -> list[Film]:
    """The films that a corpus has lines of."""
    with reading_database(corpus.path, FORMAT) as db:
        if "clip" not in (column[1] for column in db.execute("pragma table_info(origins)")):
            return []
        query = "select min(clip) from origins where clip not null group by json_extract(clip, ?)"
        return [Clip.unpacked(clip).film for (clip,) in db.execute(query, ["$[0]"])]


class Films:
    def __init__(self, library: Library) -> None:
        self._library, self._file = library, library.home / "films.json"

    def _read(self) -> dict[str, Any]:
        stored = read_json(self._file) if self._file.exists() else {}
        try:
            return {
                key: {name: _FIELDS[name](one[name]) for name in _FIELDS if name in one}
                for key, one in stored.get("films", {}).items()
            }
        except (AttributeError, TypeError, ValueError) as error:
            raise ClozeError("{path}: damaged or unreadable", path=self._file) from error

    def _correction(self, film: Film, name: str, default: Any) -> Any:
        return self._read().get(_key(film), {}).get(name, default)

    def _correct(self, film: Film, **values: object) -> None:
        with write_lock(self._library.home):
            stored = self._read()
            stored.setdefault(_key(film), {}).update(values)
            write_json(self._file, {"films": stored})

    def imported(self) -> list[Film]:
        """The films of all corpora."""
        corpora = (item for item in self._library.items("corpus") if not item.problem)
        return list(dict.fromkeys(film for item in corpora for film in films_of(item)))

    def path(self, film: Film) -> Path | None:
        """Where a film is now, or None if it is not found."""
        for path in map(Path, filter(None, (self._correction(film, "path", ""), film.path))):
            with suppress(OSError):  # such as a network drive that is away
                if path.is_file():
                    return path
        for folder in {Path(one["path"]).parent for one in self._read().values() if "path" in one}:
            with suppress(OSError):  # a season moves together
                if (folder / film.name).stat().st_size == film.size:
                    return folder / film.name
        return None

    def shift(self, film: Film) -> float:
        """The seconds by which a film's lines are said later than their subtitles show."""
        return float(self._correction(film, "shift", 0.0))

    def set_shift(self, film: Film, seconds: float) -> None:
        if not math.isfinite(seconds) or abs(seconds) > MOST_SHIFT:
            raise ClozeError("A shift can be {most} seconds at most", most=MOST_SHIFT)
        self._correct(film, shift=seconds)

    def point_to(self, film: Film, path: Path) -> None:
        """Take a file for a film. Another episode would give wrong clips, so it must be alike."""
        with reading(path):
            if path.stat().st_size != film.size and path.name != film.name:
                cause = tr("it has neither the name nor the size of {name}", name=film.name)
                raise ClozeError("{path}: {cause}", path=path.name, cause=cause)
        self._correct(film, path=str(path.absolute()))

    def locate(self, place: Path, progress: Progress = no_progress) -> list[Film]:
        """Look for the corpora's missing films in a file or a folder, and return those found.

        A film is known by its size, and by its name where several have that size.
        """
        by_size: dict[int, list[Path]] = {}
        with reading(place):
            place = place.resolve(strict=True)
            for paths in (f.films for f in film_folders(place)) if place.is_dir() else [[place]]:
                progress(0)
                for path in filter(Path.is_file, paths):
                    by_size.setdefault(path.stat().st_size, []).append(path)
        films, found = self.imported(), []
        for film in [film for film in films if not self.path(film)]:
            alike = by_size.get(film.size, [])
            is_unique = len(alike) == len({f.name for f in films if f.size == film.size}) == 1
            for path in [path for path in alike if is_unique or path.name == film.name][:1]:
                self._correct(film, path=str(path))
                found.append(film)
        return found

    def cut(self, clip: Clip, progress: Progress = no_progress) -> Cut:
        """A line's sound and frame, or as much of them as there is, with the reason."""
        from ..media.clips import Cut, cut  # with numpy

        try:
            if path := self.path(clip.film):
                return cut(path, clip.timing, clip.language, self.shift(clip.film), progress)
        except Cancelled:
            raise
        except ClozeError as error:
            return Cut(problem=str(error))
        cause = tr("it was moved or renamed; point to it again")
        return Cut(problem=tr("{path}: {cause}", path=clip.film.name, cause=cause))
