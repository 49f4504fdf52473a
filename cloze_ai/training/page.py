"""A self-contained HTML page, and the plots of Eng's paper for any scored gaps."""

import base64
import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..errors import ClozeError, Refused
from ..files.atomic_write import written_aside
from ..language.spacing import join_tokens
from ..language.tokens import fold, is_word
from ..messages import tr, tr_n
from ..models.pack import Pack

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
:root { color-scheme: light dark }
table { border-collapse: collapse; margin: 1em 0 }
td, th { padding: .25em 1em .25em 0; text-align: left; border-bottom: 1px solid #8884 }
img { max-width: 100%; border-radius: 6px }
"""
_LONGEST = 40
_LENGTH_BANDS = {
    tr("Under 5 words"): range(5),
    tr("5–25"): range(5, 26),
    tr("Over 25"): range(26, 10**6),
}
_LEAST_GAPS = 10
_EASIEST = 20
_CLASSES = 10
_PLOT_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "cloze-ai",
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def check_page_output(path: Path, force: bool) -> None:
    """Raise unless the place is free, or holds a page of ours, which is told by its style."""
    if path.is_dir() or not path.absolute().parent.is_dir():
        raise ClozeError("{path}: not a file in a folder that exists", path=path)
    if force or not path.is_file() or not path.stat().st_size:
        return
    with path.open(encoding="utf-8", errors="replace") as file:
        is_ours = f"<style>{_STYLE}</style>" in file.read(2000)
    if not is_ours:
        raise Refused("{path}: Cloze AI did not write this file; choose another name", path=path)


class ReportPage:
    """A page that is built from the top down. All text is escaped as it is added."""

    def __init__(self, title: str) -> None:
        self._parts = [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width">',
            f"<title>{escape(title)}</title><style>{_STYLE}</style><h1>{escape(title)}</h1>",
        ]

    def heading(self, text: str) -> None:
        self._parts.append(f"<h2>{escape(text)}</h2>")

    def paragraph(self, text: str) -> None:
        self._parts.append(f"<p>{escape(text)}</p>")

    def table(self, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        def line(tag: str, cells: Sequence[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        self._parts += ["<table>", line("th", header), *(line("td", r) for r in rows), "</table>"]

    @contextmanager
    def _plot(self, x: str, y: str) -> Iterator[Axes]:
        with matplotlib.rc_context(_PLOT_STYLE):  # type: ignore[arg-type]
            figure, drawn = Figure((7, 3.4), layout="constrained"), io.BytesIO()
            axes = figure.add_subplot(xlabel=x, ylabel=y)
            yield axes
            axes.legend(frameon=False)
            figure.savefig(drawn, format="svg", metadata={"Date": None, "Creator": None})
        source = "data:image/svg+xml;base64," + base64.b64encode(drawn.getvalue()).decode()
        description = tr("{vertical} by {horizontal}", vertical=y, horizontal=x.lower())
        self._parts.append(f'<img alt="{escape(description)}" src="{source}">')

    def lines(self, x: str, y: str, series: Mapping[str, Sequence[tuple[float, float]]]) -> None:
        with self._plot(x, y) as axes:
            for name, points in series.items():
                axes.plot(*np.reshape(points, (-1, 2)).T, marker=".", label=f" {name}")

    def bars(self, x: str, y: str, series: Mapping[str, Mapping[str, float]]) -> None:
        groups = list(dict.fromkeys(group for heights in series.values() for group in heights))
        with self._plot(x, y) as axes:
            width, places = 0.8 / len(series), np.arange(len(groups))
            for i, (name, heights) in enumerate(series.items()):
                row = [heights.get(group, 0) for group in groups]
                axes.bar(places - 0.4 + i * width, row, width, align="edge", label=f" {name}")
            axes.set_xticks(places, groups, rotation=30, ha="right")

    def write(self, path: Path) -> None:
        with written_aside(path) as partial:
            partial.write_text("\n".join(self._parts), "utf-8")


@dataclass(frozen=True)
class ScoredGap:
    tokens: Sequence[str]
    position: int
    cross_entropy: float

    @property
    def words(self) -> int:
        return sum(map(is_word, self.tokens))

    @property
    def shown(self) -> str:
        return join_tokens(f"[{t}]" if i == self.position else t for i, t in enumerate(self.tokens))


def add_text_plots(page: ReportPage, pack: Pack, corpora: Mapping[str, Sequence[str]]) -> None:
    lengths, classes = {}, {}
    index, class_of = pack.language.vocabulary.index, pack.language.vocabulary.classes
    for name, texts in corpora.items():
        sentences = list(map(pack.tokenizer.words, texts))
        sizes = Counter(map(len, sentences))
        lengths[name] = [(size, 100 * sizes[size] / len(texts)) for size in range(1, _LONGEST + 1)]
        rows = (index.get(word) for words in sentences for word in words)
        counts = Counter((row and class_of[row]) or tr("unknown") for row in rows)
        classes[name] = {kind: float(count) for kind, count in counts.most_common(_CLASSES)}
    page.heading(tr("Sentence length"))
    page.lines(tr("Words"), tr("Sentences, %"), lengths)
    page.heading(tr("Word classes"))
    page.bars(tr("Each word's commonest class"), tr("Words"), classes)


def _mean_loss(losses: Sequence[float]) -> str:
    if not losses:
        return "–"
    mean = np.mean(losses)
    return tr_n("{mean:.2f} ({count} gap)", "{mean:.2f} ({count} gaps)", len(losses), mean=mean)


def add_loss_by_length(page: ReportPage, corpora: Mapping[str, Sequence[ScoredGap]]) -> None:
    curves, rows = {}, []
    for name, gaps in corpora.items():
        by_length = defaultdict(list)
        for gap in gaps:
            by_length[gap.words].append(gap.cross_entropy)
        lengths = (n for n in range(_LONGEST + 1) if len(by_length[n]) >= _LEAST_GAPS)
        curves[name] = [(length, float(np.mean(by_length[length]))) for length in lengths]
        bands = ([g.cross_entropy for g in gaps if g.words in b] for b in _LENGTH_BANDS.values())
        rows.append((name, *map(_mean_loss, bands)))
    page.lines(tr("Words in the sentence"), tr("Mean cross-entropy, nats"), curves)
    page.table((tr("Corpus"), *_LENGTH_BANDS), rows)


def add_easiest(page: ReportPage, gaps: Sequence[ScoredGap]) -> None:
    """Add a table of the easiest gaps, one for each word."""
    hardest_first = sorted(gaps, key=lambda gap: -gap.cross_entropy)
    by_word = {fold(gap.tokens[gap.position]): gap for gap in hardest_first}
    easiest = sorted(by_word.values(), key=lambda gap: gap.cross_entropy)[:_EASIEST]
    rows = [(f"{gap.cross_entropy:.3f}", gap.shown) for gap in easiest]
    page.table((tr("Nats"), tr("Gap")), rows)
