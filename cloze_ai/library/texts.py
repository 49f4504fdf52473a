"""A text that the learner has read or watched. It is not in the library unless they keep it."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from ..corpus.damaged_text import MAX_CHARACTERS
from ..corpus.readers import Intake, read_corpus, read_document
from ..corpus.readers.look_ups import LookUp, look_ups
from ..corpus.sentence import Origin, Sentence
from ..errors import ClozeError
from ..files.archives import bare_name
from ..files.atomic_write import written_aside
from ..files.documents import pasted_document
from ..files.links import public_link
from ..files.progress import Progress, no_progress, part_of
from ..files.read_errors import reading
from ..media.film_files import is_film
from ..media.film_lines import FilmReader
from ..messages import tr
from .corpora import CorpusImport
from .disk import shown_as, write_lock
from .library import Library
from .report import ImportReport

MOST_CHARACTERS = 12_000_000
"""The longest text that is mined: about two million words."""
_ADDRESS = re.compile(r"[a-z][a-z\d+.-]+://\S+|www\.\S+", re.IGNORECASE)


@dataclass(frozen=True)
class Text:
    title: str
    language: str
    sentences: tuple[Sentence, ...]
    look_ups: tuple[LookUp, ...] | None = None
    """The look-ups of an e-reader's file, whose `sentences` are then its other highlights."""
    warning: str = ""
    """What is wrong with its films."""

    @property
    def chapters(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (it.chapter for it in self.sentences))))

    def chapter(self, name: str) -> "Text":
        return replace(self, sentences=tuple(s for s in self.sentences if s.chapter == name))


def is_address(typed: str) -> bool:
    return bool(_ADDRESS.fullmatch(typed.strip()))


class TextReader:
    def __init__(self, language: str, own_language: str = "") -> None:
        self._language, self._own_language = language, own_language
        self._intake = Intake(language)

    def _text(self, name: str, title: str, sentences: Iterable[Sentence]) -> Text:
        kept, size, most = [], 0, MOST_CHARACTERS
        for sentence in sentences:
            if (size := size + len(sentence.text)) > most:
                cause = tr("longer than {most:,} characters; import it as a corpus", most=most)
                raise ClozeError("{path}: {cause}", path=name, cause=cause)
            kept.append(sentence)
        if not any(any(map(str.isalpha, it.text[:MAX_CHARACTERS])) for it in kept):
            raise ClozeError("{name}: there is no text in it", name=name)
        return Text(title, self._language, tuple(kept))

    def pasted(self, text: str) -> Text:
        document = pasted_document(tr("The pasted text"), text)
        return self._text(document.name, tr("Pasted text"), read_document(document, self._intake))

    def file(self, path: Path, progress: Progress = no_progress) -> Text:
        films = FilmReader(self._own_language)
        sentences = films.read(path, progress, self._intake)
        if is_film(path) or (asked := look_ups(path, self._intake)) is None:
            return replace(self._text(str(path), bare_name(path), sentences), warning=films.warning)
        held = {it.sentence for it in asked}
        others = tuple(it for it in sentences if it.text not in held)
        if not (asked or others):
            cause = tr("no word in the language {code} was looked up", code=self._language)
            raise ClozeError("{path}: {cause}", path=path, cause=cause)
        return Text(bare_name(path), self._language, others, tuple(asked))

    def page(self, address: str, progress: Progress = no_progress) -> Text:
        from .fetch import fetch_page  # requests is slow to import

        url = address.strip()
        url = url if "://" in url else f"https://{url}"
        link = public_link(url)
        with TemporaryDirectory(prefix="cloze-ai-") as folder:
            path = fetch_page(url, Path(folder), part_of(progress, 0, 0.8))
            with shown_as(path, link):
                read = read_corpus(path, part_of(progress, 0.8, 1), self._intake)
                linked = (
                    replace(it, origin=replace(it.origin, url=it.origin.url or link)) for it in read
                )
                return self._text(link, urlsplit(link).hostname or link, linked)


def keep_text(library: Library, text: Text, progress: Progress = no_progress) -> ImportReport:
    """Add a text to the language's one corpus of kept texts."""
    looked_up = (Sentence(it.sentence, Origin(it.book)) for it in text.look_ups or ())
    titled = [
        it if it.origin.title else replace(it, origin=replace(it.origin, title=text.title))
        for it in (*looked_up, *text.sentences)
        if it.text
    ]
    work = CorpusImport(library, f"My texts ({text.language})", text.language, force=True)
    return work.run(lambda *_: titled, text.title, progress)


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]


class DoneLookUps:
    """The keys of the look-ups that `mine` wrote cards for. In Anki, the collection tells."""

    def __init__(self, library: Library, language: str) -> None:
        self._home = library.home
        # The stored name ends in the digest of the empty string.
        self._path = library.home / "offered" / f"{language}-{_digest('')}.txt"

    def _read(self) -> set[str]:
        with reading(self._path):
            return set(self._path.read_text("latin-1").split() if self._path.exists() else ())

    @cached_property
    def _digests(self) -> set[str]:
        return self._read()

    def __contains__(self, key: object) -> bool:
        return _digest(str(key)) in self._digests

    def add(self, keys: Iterable[str]) -> None:
        if new := set(map(_digest, keys)):
            with write_lock(self._home):
                self._path.parent.mkdir(exist_ok=True)
                with written_aside(self._path) as partial:
                    partial.write_text("\n".join(sorted(self._read() | new)), "latin-1")
