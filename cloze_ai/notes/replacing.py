"""A note's fields with another sentence. Nothing that the learner may have written is dropped.

A note does not record who wrote what. So the old sentence, its translation and its source go only
if the library holds them word for word. Otherwise they stay on the back, named as earlier ones.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..errors import ClozeError
from ..language.fields import MEDIA, html_lines, is_sentence, plain_text, sentence_span
from ..messages import tr
from .back_parts import hidden_on_front, reading_aids, without_aids, without_synonyms
from .draft import with_form_of, without_form
from .labels import definition_html
from .markup import cloze, escape, link
from .more_sentences import item_html, item_spans, split_at_list

if TYPE_CHECKING:
    from ..suggest import Suggestion
    from ..suggest.values import Credit

Fields = dict[str, str]
"""The HTML of a note's fields, by our name of each."""
Credits = Sequence["Credit"]
"""What the library has on the old sentence, which tells its text from the learner's."""

_EARLIER = '<small class="earlier">'
_LABEL = re.compile(r"(?:<[^>]*>|\s|&nbsp;)*(form|hint|translation|source):\s*", re.IGNORECASE)


def with_first_replaced(old: Fields, new: Fields, credits: Credits) -> Fields:
    """The fields that change with a new first sentence."""
    start, end = sentence_span(old["Text"])
    sentence = old["Text"][start:end]
    changed = {name: html for name, html in new.items() if not old[name]}
    changed["Text"] = old["Text"][:start] + new["Text"] + _media(sentence) + old["Text"][end:]
    parts = {name: old[name].partition(_EARLIER) for name in ("Translation", "Source")}
    kept = _learners_text(sentence, parts["Translation"][0], parts["Source"][0], credits)
    for name, (_, mark, kept_before) in parts.items():
        changed[name] = "<br>".join(filter(None, [new[name], kept[name], mark + kept_before]))
    return changed


def with_later_replaced(old: Fields, place: int, new: Suggestion, credits: Credits) -> Fields:
    """The fields that change when a listed sentence is replaced. The list's first place is 1."""
    extra, spans = old["Extra"], item_spans(old["Extra"])
    if not 0 < place <= len(spans):
        raise ClozeError("The note no longer has that sentence")
    start, end = spans[place - 1]
    sentence, *lines = html_lines(without_aids(extra[start:end])) or [""]
    parts, added_lines = dict[str, str](), []
    for line in lines:
        if (label := _LABEL.match(line)) and label[1].lower() not in parts:
            parts[label[1].lower()] = line[label.end() :]
        else:
            added_lines.append(line)
    kept = _learners_text(sentence, parts.get("translation", ""), parts.get("source", ""), credits)
    item = item_html(new, _media(sentence), *added_lines, *kept.values())
    return {"Extra": extra[:start] + item + extra[end:]}


def with_aids_replaced(extra: str, new: Suggestion, language: str) -> str:
    """An Extra field with the reading aids of a new first sentence."""
    own, listed = split_at_list(extra)
    return without_aids(own) + hidden_on_front(reading_aids(new, language), extra) + listed


def definition_field(old: str, new: str, *, keep_text: bool, keep_form: bool) -> str:
    """The old or the new definition, over the old or the new form. Pictures and sounds stay."""
    text = old if keep_text and without_form(old) else without_form(new) + _media(old)
    return with_form_of(text, old if keep_form else new)


def with_definition_replaced(old: Fields, sense: str, *, keep_old: bool) -> Fields:
    """The fields that change with another sense. `keep_old` moves the old one to the back."""
    before, new = old["Definition"], definition_html(sense)
    own, listed = split_at_list(old["Extra"])
    own = without_synonyms(own)
    if keep_old and (text := MEDIA.sub("", without_form(before))):
        text = tr("Earlier definition: {text}", text=text)
        earlier = f'<p class="back-only"><small>{text}</small></p>'
        own += hidden_on_front(earlier, old["Extra"])
    definition = definition_field(before, new, keep_text=False, keep_form=True)
    return {"Definition": definition, "Extra": own + listed}


def with_foreign_replaced(
    old: Sequence[str], gapped: int, back: Sequence[int], new: Suggestion, meaning: str
) -> list[str]:
    """The fields of a note type that is not ours, with a new sentence in the one that is `gapped`.

    Each of the `back` fields that may translate the old sentence is labelled with that. The first
    takes the new one's translation and source. A `meaning` that stood in the line becomes a hint.
    """
    fields = list(old)
    start, end = sentence_span(old[gapped])
    line = old[gapped][start:end]
    was_in_line = meaning in plain_text(line.replace("{{", ""))
    hint = ", ".join(filter(None, [meaning if was_in_line else "", new.hint]))
    fields[gapped] = old[gapped][:start] + cloze(new.sentence, new.gaps, hint) + old[gapped][end:]
    earlier = f"{_earlier(line)}</small>"
    labelled = [i for i in back if any(map(is_sentence, html_lines(old[i])))] or back[:1]
    for position in labelled:
        fields[position] = "<br>".join(filter(None, [earlier, old[position]]))
    source = link(new.source, new.url)
    credit = escape(new.translation), f"<small>{source}</small>" if source else ""
    fields[back[0]] = "<br>".join(filter(None, [*credit, fields[back[0]]]))
    return fields


def _earlier(html: str) -> str:
    """Opens the element that quotes a replaced sentence."""
    return _EARLIER + tr("Earlier sentence: “{sentence}”", sentence=escape(plain_text(html)))


def _media(html: str) -> str:
    return "".join(MEDIA.findall(html))


def _learners_text(sentence: str, translation: str, source: str, credits: Credits) -> Fields:
    """The learner's part of Translation and of Source, each with the sentence that it was for."""
    translation, source = translation.removesuffix("<br>"), source.removesuffix("<br>")
    earlier = _earlier(sentence)
    kept = {"Translation": "", "Source": ""}
    if not _is_from_library(translation, [credit.translation for credit in credits]):
        kept["Translation"] = f"{earlier} – {translation}</small>"
    elif not credits:
        kept["Source"] = f"{earlier}</small>"
    has_own_link = "<a " in source and not any(credit.url for credit in credits)
    if has_own_link or not _is_from_library(source, [credit.source for credit in credits]):
        kept["Source"] = f"{earlier} – {source}</small>"
    return kept


def _is_from_library(html: str, texts: Sequence[str]) -> bool:
    return plain_text(html) in ("", *texts) and not _media(html)
