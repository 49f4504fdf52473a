"""MDict's `.mdx`: articles in HTML or text, and redirects, whose words count as inflections."""

import re
from collections.abc import Iterator
from pathlib import Path

from ...files.progress import Progress
from ..article import article_entries, glossary_lines, html_entries, is_monolingual
from ..entry import Entry
from ..wiktionary import fit_for_cards
from .mdx_file import MdxFile

NAME = "MDX"

_STYLE = re.compile(r"`(\d+)`([^`]*)")
_LINK = "@@@LINK="


def _entries(file: MdxFile, progress: Progress) -> Iterator[Entry]:
    sheet = [*file.settings.get("StyleSheet", "").splitlines(), "", ""]
    styles = {sheet[i].strip(): sheet[i + 1 : i + 3] for i in range(0, len(sheet) - 2, 3)}
    is_text = (file.settings.get("Format") or file.settings.get("ContentType")) == "Text"
    monolingual = is_monolingual(file.settings.get("Title", ""))
    for count, (share, word, article) in enumerate(file.articles()):
        if count % 200 == 0:
            progress(share)
        if styles:
            article = _STYLE.sub(lambda part: part[2].join(styles.get(part[1], ("", ""))), article)
        if article.startswith(_LINK):
            yield Entry(article.splitlines()[0].removeprefix(_LINK), (), inflections=(word,))
        elif is_text or "<" not in article:
            yield from article_entries(word, glossary_lines(article), monolingual=monolingual)
        else:
            yield from html_entries(word, article, monolingual=monolingual)


def read(path: Path, language: str, progress: Progress) -> Iterator[Entry]:
    with path.open("rb") as stream:
        yield from fit_for_cards(_entries(MdxFile(path, stream), progress))
