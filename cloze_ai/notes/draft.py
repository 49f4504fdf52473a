"""The HTML that a draft puts in each field of a note."""

from __future__ import annotations

import html
import re
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ..cards.card import Draft
from ..cards.rotation import easiest
from .back_parts import hidden_on_front, own_line, reading_aids
from .labels import definition_html, form_html, grammar_html
from .markup import cloze, escape, link
from .more_sentences import with_sentences
from .sentence_media import sound_tag, with_media

if TYPE_CHECKING:
    from ..suggest import Suggestion

_CREDIT = '<small style="font: 0.55em system-ui; opacity: 0.7"> {} </small>'
_FORM = re.compile(r'(?:<br>)?<small class="form">.*?</small>', re.DOTALL)


def fields_of(draft: Draft, language: str = "") -> dict[str, str]:
    """The HTML of each field. The wanted form shares the definition's: both are on the front."""
    first, picture = draft.suggestion, draft.picture
    form = f'<small class="form">{form_html(first.form)}</small>' if first.form else ""
    back_parts = hidden_on_front(reading_aids(first, language) + own_line(first))
    opening = easiest(draft.sentences)
    fields = {
        "Text": cloze(first.sentence, first.gaps, first.hint),
        "Word": escape(first.word),
        "Definition": with_form_of(definition_html(first.definition or ""), form),
        "Grammar": grammar_html(first.grammar),
        "Translation": escape(first.translation),
        "Picture": f'<img src="{html.escape(picture.name)}">' if picture else "",
        "Audio": word_audio(draft),
        "Personal": escape(draft.personal),
        "Source": link(first.source, first.url),
        "Extra": with_sentences(escape(draft.meaning) + back_parts, draft.others, opening),
    }
    return with_media(fields, dict(enumerate(draft.media_in_order)))


def word_audio(draft: Draft) -> str:
    """The word's recording, with its credit."""
    if not draft.audio:
        return ""
    credit = link(draft.audio_credit, draft.audio_url) if draft.audio_credit else ""
    return sound_tag(draft.audio) + (_CREDIT.format(credit) if credit else "")


def with_fewer_answers(draft: Draft, *, keeps_quick: bool) -> Draft:
    """The draft less the likely answers that take time to look up, or less all of them."""

    def fewer(one: Suggestion) -> Suggestion:
        quick = partial(one.answers, quick=True) if one.answers and keeps_quick else None
        return replace(one, answers=quick)

    return draft.with_each(fewer)


def without_back_parts(draft: Draft) -> Draft:
    """The draft for a note type that has no safe place for reading aids and the learner's line."""
    return draft.with_each(
        lambda one: replace(one, furigana=(), hard_words=(), in_place_of="", answers=None)
    )


def with_form_of(field_html: str, other_html: str) -> str:
    """A Definition field, with the wanted form of another in place of its own."""
    form = "".join(_FORM.findall(other_html)).removeprefix("<br>")
    return "<br>".join(filter(None, [without_form(field_html), form]))


def without_form(field_html: str) -> str:
    return _FORM.sub("", field_html)
