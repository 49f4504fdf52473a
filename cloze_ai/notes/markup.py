"""Turning plain text into field HTML that Anki shows as it was written."""

import html
import re
from collections.abc import Callable, Iterable
from urllib.parse import quote

from ..files.links import public_link, with_public_links
from ..language.tokens import Span

# Anki reads {{c1::…}}, [sound:…], [latex], \(…\) and a gap that starts with "image-occlusion:".
# Entities would hide them only until the editor next saves the field; an empty span survives.
_ANKI_SYNTAX = re.compile(r"(?<=[{}\[\\])|(?<=:)(?=:|$)|(?<=occlusion)(?=:)")


def escape(text: str) -> str:
    return _ANKI_SYNTAX.sub("<span></span>", html.escape(text, quote=False)).replace("\n", "<br>")


def _marked(sentence: str, gaps: tuple[Span, ...], mark: Callable[[int, str], str]) -> str:
    parts, done = [], 0
    for position, (start, end) in enumerate(sorted(gaps)):
        parts += [escape(sentence[done:start]), mark(position, escape(sentence[start:end]))]
        done = end
    return "".join(parts) + escape(sentence[done:])


def cloze(sentence: str, gaps: tuple[Span, ...], hint: str = "") -> str:
    """Mark every gap as c1, so that a split phrase is one card. The first gap has the hint."""

    def mark(position: int, answer: str) -> str:
        shown = f"::{escape(hint)}" if hint and position == 0 else ""
        return "{{c1::" + answer + shown + "}}"

    return _marked(sentence, gaps, mark)


def bold(sentence: str, gaps: tuple[Span, ...]) -> str:
    return _marked(sentence, gaps, lambda _, answer: f"<b>{answer}</b>")


def ruby(sentence: str, sounds: Iterable[tuple[int, int, str]], gaps: tuple[Span, ...]) -> str:
    """The sentence with each sound over its span, and its gaps in bold."""
    over = {start: (end, sound) for start, end, sound in sounds}
    cuts = sorted({len(sentence), *over, *(edge for gap in gaps for edge in gap)})
    parts, start = [], 0
    while start < len(sentence):
        end, sound = over.get(start) or (next(cut for cut in cuts if cut > start), "")
        part = escape(sentence[start:end])
        if sound:
            part = f"<ruby>{part}<rt>{escape(sound)}</rt></ruby>"
        is_gap = any(start < gap_end and gap_start < end for gap_start, gap_end in gaps)
        parts.append(f"<b>{part}</b>" if is_gap else part)
        start = end
    return "".join(parts).replace("</b><b>", "")


def link(text: str, url: str) -> str:
    """A link to a source, less its address's private parts, which old corpora still hold."""
    text, url = with_public_links(text), public_link(url, is_own_address=True)
    if not url:
        return escape(text)
    return f'<a href="{html.escape(quote(url, safe=":/?&=#%+,;@"))}">{escape(text or url)}</a>'
