"""A text that the learner has read or watched. It is not in the library unless they keep it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from ..corpus.faults import MAX_CHARACTERS
from ..corpus.readers import Intake, read_corpus, read_document
from ..corpus.readers.look_ups import LookUp, look_ups
from ..corpus.sentence import Origin, Sentence
from ..errors import ClozeError
from ..files.documents import Progress, bare_name, no_progress, part_of, pasted_document
from ..files.links import public_link
from .corpora import CorpusImport
from .disk import naming
from .language_check import LanguageFit
from .report import ImportReport
from .shelves import Shelves

MOST_CHARACTERS = 12_000_000
"""About two million words."""
PASTED = "Pasted text"
_ADDRESS = re.compile(r"[a-z][a-z\d+.-]+://\S+|www\.\S+", re.IGNORECASE)


@dataclass(frozen=True)
class Text:
    title: str
    language: str
    sentences: tuple[Sentence, ...]
    look_ups: tuple[LookUp, ...] | None = None
    """Of an e-reader's file, whose `sentences` are then its other highlights."""

    @property
    def chapters(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (one.chapter for one in self.sentences))))

    def chapter(self, name: str) -> "Text":
        return replace(self, sentences=tuple(s for s in self.sentences if s.chapter == name))


def is_address(typed: str) -> bool:
    return bool(_ADDRESS.fullmatch(typed.strip()))


def _within_limit(name: str, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    size = 0
    for sentence in sentences:
        if (size := size + len(sentence.text)) > MOST_CHARACTERS:
            raise ClozeError(
                f"{name}: longer than {MOST_CHARACTERS:,} characters; import it as a corpus"
            )
        yield sentence


class TextReader:
    def __init__(self, library: Shelves, language: str) -> None:
        self._language = language
        self._intake = Intake(language, LanguageFit(library, language).fit)

    def _text(self, name: str, title: str, sentences: Iterable[Sentence]) -> Text:
        found = tuple(_within_limit(name, sentences))
        if not any(any(map(str.isalpha, one.text[:MAX_CHARACTERS])) for one in found):
            raise ClozeError(f"{name}: there is no text in it")
        return Text(title, self._language, found)

    def pasted(self, text: str) -> Text:
        document = pasted_document("The pasted text", text)
        return self._text(document.name, PASTED, read_document(document, self._intake))

    def file(self, path: Path, progress: Progress = no_progress) -> Text:
        sentences = read_corpus(path, progress, self._intake)
        if (asked := look_ups(path, self._intake)) is None:
            return self._text(str(path), bare_name(path), sentences)
        held = {one.sentence for one in asked}
        others = tuple(one for one in sentences if one.text not in held)
        if not (asked or others):
            raise ClozeError(f"{path}: no word in the language {self._language} was looked up")
        return Text(bare_name(path), self._language, others, tuple(asked))

    def page(self, address: str, progress: Progress = no_progress) -> Text:
        from .fetch import fetch_page  # requests is slow to import

        url = address.strip()
        url = url if "://" in url else f"https://{url}"
        link = public_link(url)
        with TemporaryDirectory(prefix="cloze-ai-") as folder:
            path = fetch_page(url, Path(folder), part_of(progress, 0, 0.8))
            with naming(path, link):
                read = read_corpus(path, part_of(progress, 0.8, 1), self._intake)
                linked = (
                    replace(one, origin=replace(one.origin, url=one.origin.url or link))
                    for one in read
                )
                return self._text(link, urlsplit(link).hostname or link, linked)


def keep_text(library: Shelves, text: Text, progress: Progress = no_progress) -> ImportReport:
    """All such texts of a language become one corpus."""
    looked_up = (Sentence(one.sentence, Origin(one.book)) for one in text.look_ups or ())
    titled = [
        one if one.origin.title else replace(one, origin=replace(one.origin, title=text.title))
        for one in (*looked_up, *text.sentences)
        if one.text
    ]
    work = CorpusImport(library, f"My texts ({text.language})", text.language, force=True)
    return work.run(lambda *_: titled, text.title, progress)
