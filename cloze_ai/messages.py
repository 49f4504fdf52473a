"""The catalogue of all words for people, in gettext's format.

A message is a whole English sentence or label, with `{name}` for each part that varies.
`scripts/messages` collects them in `locale/cloze_ai.pot`, from which translations are made.
A translation is read from its .po file, so there is no compiled copy that could be out of date.
"""

import gettext
import json
import os
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

_LOCALE = Path(__file__).parent / "locale"
_VARIABLES = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"
_ENTRY = re.compile(
    r"^(#,.*\bfuzzy\b.*\n(?:#\|.*\n)*)?(?:msgctxt (.*)\n)?msgid (.*)\n"
    r"(?:msgid_plural .*\n)?((?:msgstr.*\n?)+)",
    re.MULTILINE,
)
_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+|\d+\.\d+(?:%| [kMG]B)")
SEPARATORS = {",": "thousands separator", ".": "decimal point"}
"""The context under which each is translated."""
# Programs read what --json prints. Labels are translated before any option is parsed.
_language = "" if "--json" in sys.argv else next(filter(None, map(os.environ.get, _VARIABLES)), "")


class Catalogue(NamedTuple):
    forms: dict[tuple[str, str], list[str]]
    """Each translation, or its plural forms, by its context and its message."""
    plural: Callable[[int], int]


def parse_po(text: str) -> Catalogue:
    """Less the entries that are marked fuzzy or not filled in."""
    forms = {}
    for fuzzy, context, message, lines in _ENTRY.findall(re.sub(r'"[ \t]*\n\s*"', "", text)):
        quoted = (context or '""', message, *re.findall('".*"', lines))
        context, message, *translated = json.loads(f"[{','.join(quoted)}]", strict=False)
        if all(translated) and not (fuzzy and message):
            forms[context, message] = translated
    rule = re.search(r"\bplural=([^;\n]+)", "".join(forms.pop(("", ""), ())))
    return Catalogue(forms, gettext.c2py(rule[1] if rule else "n != 1"))


@cache
def catalogue_of(language: str) -> Catalogue:
    code = re.split("[:.@]", language)[0].replace("-", "_")
    for name in (code, code.partition("_")[0]):
        if (path := _LOCALE / name / "LC_MESSAGES" / "cloze_ai.po").is_file():
            return parse_po(path.read_text("utf-8"))
    return parse_po("")


def translated_languages() -> list[str]:
    return sorted(path.parts[-3] for path in _LOCALE.glob("*/LC_MESSAGES/cloze_ai.po"))


def use_language(code: str) -> None:
    """Use a language such as "pt-BR" in place of the one that the environment names.

    Call it first: some modules translate their labels as they are imported.
    """
    global _language
    _language = code


def tr_data(text: str, context: str = "") -> str:
    """Like `tr`, for text that is no literal. `scripts/messages` must know the table it is from."""
    return catalogue_of(_language).forms.get((context, text), [text])[0]


def tr_number(text: str) -> str:
    """A count, share or size with the language's separators: "30.000". Other text stays."""
    if not _NUMBER.fullmatch(text):
        return text
    return "".join(tr_data(sign, SEPARATORS[sign]) if sign in SEPARATORS else sign for sign in text)


class _WithOwnNumbers(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        return tr_number(format(value, format_spec))


def _filled(message: str, arguments: dict[str, object]) -> str:
    if catalogue_of(_language).forms:
        return _WithOwnNumbers().vformat(message, (), arguments)
    return message.format(**arguments)  # which is quicker


def tr(message: str, /, **arguments: object) -> str:
    """The message in the user's language, with its placeholders filled in."""
    translated = tr_data(message)
    return _filled(translated, arguments) if arguments else translated


def tr_n(singular: str, plural: str, count: int, /, **arguments: object) -> str:
    """Like `tr`, in the plural form that suits `count`, which fills the placeholder `{count}`."""
    catalogue = catalogue_of(_language)
    if forms := catalogue.forms.get(("", singular)):
        message = forms[min(catalogue.plural(count), len(forms) - 1)]
    else:
        message = singular if count == 1 else plural
    return _filled(message, {"count": f"{count:,}", **arguments})
