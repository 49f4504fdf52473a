"""The HTML that a draft puts in each field of a note."""

import html
import re
from dataclasses import replace

from ..cards.card import Draft
from .back_parts import hidden_on_front, own_line, reading_aids
from .markup import cloze, escape, link
from .more_sentences import with_sentences

_FORM = re.compile(r'(?:<br>)?<small class="form">.*?</small>', re.DOTALL)


def fields_of(draft: Draft, language: str = "") -> dict[str, str]:
    """The HTML of each field. The wanted form shares the definition's: both are on the front."""
    first, picture, audio = draft.suggestion, draft.picture, draft.audio
    form = f'<small class="form">{escape(first.form)}</small>' if first.form else ""
    back_parts = hidden_on_front(reading_aids(first, language) + own_line(first))
    return {
        "Text": cloze(first.sentence, first.gaps, first.hint),
        "Word": escape(first.word),
        "Definition": with_form_of(escape(first.definition or ""), form),
        "Grammar": escape(first.grammar),
        "Translation": escape(first.translation),
        "Picture": f'<img src="{html.escape(picture.name)}">' if picture else "",
        "Audio": f"[sound:{html.escape(audio.name, quote=False)}]" if audio else "",
        "Personal": escape(draft.personal),
        "Source": link(first.source, first.url),
        "Extra": with_sentences(escape(draft.meaning) + back_parts, draft.others),
    }


def without_back_parts(draft: Draft) -> Draft:
    """The draft for a note type that has no safe place for reading aids and the learner's line."""
    first, *others = (
        replace(one, furigana=(), hard_words=(), in_place_of="")
        for one in (draft.suggestion, *draft.others)
    )
    return replace(draft, suggestion=first, others=tuple(others))


def with_form_of(definition_html: str, other_html: str) -> str:
    """A Definition field, with the wanted form of another in place of its own."""
    form = "".join(_FORM.findall(other_html)).removeprefix("<br>")
    return "<br>".join(filter(None, [without_form(definition_html), form]))


def without_form(definition_html: str) -> str:
    return _FORM.sub("", definition_html)
