"""The HTML that a draft puts in each field of a note."""

import html
import re

from ..cards.card import Draft
from .markup import cloze, escape, link
from .more_sentences import with_sentences

_FORM = re.compile(r'(?:<br>)?<small class="form">.*?</small>', re.DOTALL)


def fields_of(draft: Draft) -> dict[str, str]:
    """The HTML of each field. The wanted form shares the definition's: both are on the front."""
    first, picture, audio = draft.suggestion, draft.picture, draft.audio
    form = f'<small class="form">{escape(first.form)}</small>' if first.form else ""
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
        "Extra": with_sentences(escape(draft.meaning), draft.others),
    }


def with_form_of(definition_html: str, other_html: str) -> str:
    """A Definition field, with the wanted form of another in place of its own."""
    form = "".join(_FORM.findall(other_html)).removeprefix("<br>")
    return "<br>".join(filter(None, [without_form(definition_html), form]))


def without_form(definition_html: str) -> str:
    return _FORM.sub("", definition_html)
