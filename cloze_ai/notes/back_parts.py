"""The parts of the back that share the Extra field: reading aids, and the learner's own line.

The reading aids are a sentence's furigana and its glossary. Its likely answers come and go with
them, unseen. Each part is a paragraph that needs nothing of the template or its style, which the
learner may have edited.
"""

from __future__ import annotations

import json
import re
import zlib
from base64 import b64decode, b64encode
from typing import TYPE_CHECKING

from ..errors import ClozeError
from ..language.fields import plain_text
from ..messages import tr
from .markup import escape, ruby

if TYPE_CHECKING:
    from ..suggest import Suggestion

# Only a back has a gap that is filled in. So this hides the parts even if Extra is on the front.
_STYLE = (
    "<style>.card:not(:has(.cloze:not([data-cloze]))) :is(.reading-aid, .back-only)"
    " { display: none; }</style>"
)
_ANY_STYLE = re.compile(r"<style>[^<]*reading-aid[^<]*</style>")
_AID = re.compile(r'<p class="reading-aid"(?P<attributes>[^>]*)>(?P<html>.*?)</p>', re.DOTALL)
_ANSWERS = re.compile(r'(?<=\bdata-answers=")[^"]*')
_ANY_PART = re.compile(r'<p class="(?:reading-aid|back-only)".*?</p>', re.DOTALL)


def _checksum(html: str) -> str:
    """The attribute that tells later whether the learner has written in a paragraph."""
    text = plain_text(re.sub(r"</?rt>", "", html)) + str(html.count("<img") + html.count("[sound:"))
    return f'data-sum="{zlib.crc32(text.encode()):08x}"'


def reading_aids(suggestion: Suggestion, language: str = "") -> str:
    """The sentence with furigana, and its hard words with their glosses, as far as it has any."""
    aids = []
    if suggestion.furigana:
        aids.append(f"<big>{ruby(suggestion.sentence, suggestion.furigana, suggestion.gaps)}</big>")
    if suggestion.hard_words:
        lines = (f"<b>{escape(word)}</b>: {escape(gloss)}" for word, gloss in suggestion.hard_words)
        aids.append(f"<small>{'<br>'.join(lines)}</small>")
    lang = f' lang="{language}"' if language else ""
    shown = "".join(f'<p class="reading-aid"{lang} {_checksum(aid)}>{aid}</p>' for aid in aids)
    return shown + _likely_answers(suggestion)


def _likely_answers(suggestion: Suggestion) -> str:
    """The table that `answers.js` judges by. Base64 keeps it from Anki's syntax and searches."""
    if not suggestion.answers:
        return ""
    try:
        table = suggestion.answers(suggestion).as_json()
    except ClozeError:  # a dictionary was removed after the search
        return ""
    return f'<p class="reading-aid" hidden="" {_checksum("")} data-answers="{_packed(table)}"></p>'


def _packed(table: object) -> str:
    return b64encode(json.dumps(table, ensure_ascii=False, separators=(",", ":")).encode()).decode()


def without_synonyms(html: str) -> str:
    """Less the synonyms among its likely answers, which are those of one sense."""

    def repacked(packed: re.Match[str]) -> str:
        try:
            return _packed(json.loads(b64decode(packed[0])) | {"synonym": {}})
        except (ValueError, TypeError):
            return ""

    return _ANSWERS.sub(repacked, html)


def own_line(suggestion: Suggestion) -> str:
    """The line in which the learner met the word. It stays whichever sentence the card shows."""
    if not suggestion.in_place_of:
        return ""
    line = tr("Your line: “{line}”", line=f"<bdi>{escape(suggestion.in_place_of)}</bdi>")
    return f'<p class="back-only"><small>{line}</small></p>'


def hidden_on_front(parts: str, extra: str = "") -> str:
    """The parts, with the style that keeps them off the front unless `extra` has that already."""
    return _STYLE + parts if plain_text(parts) and not _ANY_STYLE.search(extra) else parts


def without_aids(html: str) -> str:
    """Less the reading aids. One that the learner has written in stays, as an earlier one."""

    def what_stays(aid: re.Match[str]) -> str:
        if _checksum(aid["html"]) not in aid["attributes"]:
            return f'<p class="back-only">{aid["html"]}</p>'
        before, after = html[: aid.start()], html[aid.end() :]
        parts_lines = plain_text(without_parts(before)) and after and not after.startswith("<p")
        return "<br>" if parts_lines else ""

    return _AID.sub(what_stays, html)


def without_parts(html: str) -> str:
    """Less every reading aid and quoted line, and their style."""
    return _ANY_STYLE.sub("", _ANY_PART.sub("", html))
