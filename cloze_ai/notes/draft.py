"""A card before it is added, and the fields that it fills."""

from __future__ import annotations

import html
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .markup import cloze, escape, link
from .more_sentences import with_sentences

if TYPE_CHECKING:
    from ..suggest import Suggestion

_FORM = re.compile(r'(?:<br>)?<small class="form">.*?</small>', re.DOTALL)


@dataclass(frozen=True)
class Media:
    name: str
    data: bytes = b""
    """Empty for a file that is in the collection's media folder already."""


@dataclass(frozen=True)
class Draft:
    """All text is plain. An edited sentence or definition is an edited `suggestion`."""

    suggestion: Suggestion
    picture: Media | None = None
    audio: Media | None = None
    personal: str = ""
    meaning: str = ""
    """The learner's own translation of the word."""
    others: tuple[Suggestion, ...] = ()
    """The sentences that take turns with the first."""

    def fields(self) -> dict[str, str]:
        found = self.suggestion
        return {
            "Text": cloze(found.sentence, found.gaps, found.hint),
            "Word": escape(found.word),
            "Definition": with_form(escape(found.definition or ""), found.form),
            "Grammar": escape(found.grammar),
            "Translation": escape(found.translation),
            "Picture": f'<img src="{html.escape(self.picture.name)}">' if self.picture else "",
            "Audio": f"[sound:{html.escape(self.audio.name, quote=False)}]" if self.audio else "",
            "Personal": escape(self.personal),
            "Source": link(found.source, found.url),
            "Extra": with_sentences(escape(self.meaning), self.others),
        }


def with_form(definition_html: str, form: str) -> str:
    """The form that the gap wants shares a field with the definition: both are on the front."""
    wanted = f'<small class="form">{escape(form)}</small>' if form else ""
    return "<br>".join(filter(None, [without_form(definition_html), wanted]))


def with_form_of(definition_html: str, other_html: str) -> str:
    form = "".join(_FORM.findall(other_html)).removeprefix("<br>")
    return "<br>".join(filter(None, [without_form(definition_html), form]))


def without_form(definition_html: str) -> str:
    return _FORM.sub("", definition_html)
