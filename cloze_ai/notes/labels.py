"""The labels that a card shows, in the learner's language.

In a field, a translated label holds its English too, which is what `plain_text` reads back. So a
note works the same on a computer in any language. A template holds its scripts' labels in every
language, so that it is the same whichever computer has written it.
"""

import html
import json
import re
from functools import cache
from pathlib import Path

from ..language.terms import kind_in, tr_terms
from ..messages import catalogue_of, tr, tr_data, translated_languages
from .markup import escape

_CALL = re.compile(r'\btr\("([^"]+)"')


def _label(english: str, shown: str) -> str:
    if shown == english:
        return escape(english)
    text = html.escape(shown, quote=False)
    return f'<span data-en="{html.escape(english)}" data-as="{html.escape(shown)}">{text}</span>'


def form_html(form: str) -> str:
    return _label(form, tr_terms(form))


def grammar_html(line: str) -> str:
    if not (kind := kind_in(line)):
        return escape(line)
    return escape(line[: kind.start()]) + form_html(kind[0]) + escape(line[kind.end() :])


def _own_wordings() -> dict[str, str]:
    """What `suggest/senses/masking.py` may put into a definition, the longest first."""
    return {
        "almost the same word in your language": tr("almost the same word in your language"),
        "the same word in your language": tr("the same word in your language"),
        "last part: ": tr("last part: "),
    }


def definition_html(definition: str) -> str:
    wordings = _own_wordings()
    parts = re.split(f"({'|'.join(wordings)})", definition)
    return "".join(_label(part, wordings.get(part, part)) for part in parts)


def _code(name: str) -> str:
    return Path(__file__).with_name(f"{name}.js").read_text("utf-8")


@cache
def script_messages(name: str) -> list[str]:
    return _CALL.findall(_code(name))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")


def translator_for(name: str) -> str:
    """The code that gives a script its `tr`, which follows the language of the app or phone."""
    lines = []
    for language in translated_languages():
        forms = catalogue_of(language).forms
        labels = {text: forms["", text][0] for text in script_messages(name) if ("", text) in forms}
        lines.append(f"  {_json(language.lower().replace('_', '-'))}: {_json(labels)},\n")
    return f"window.clozeAITranslations = {{\n{''.join(lines)}}};\n{_code('labels')}"


def in_own_language(side: str) -> str:
    """A card's side whose scripts speak the add-on's language, whatever the system's is."""
    messages = *script_messages("rotation"), *script_messages("answers")
    labels = {text: tr_data(text) for text in messages}
    return f"<script>window.clozeAILabels = {_json(labels)};</script>{side}"
