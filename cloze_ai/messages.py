"""The catalogue of all words for people, by gettext.

A message is a whole English sentence or label, with `{name}` for each part that varies.
`scripts/messages` collects them in `locale/cloze_ai.pot`, from which translations are made.
"""

import gettext
from pathlib import Path

_LOCALE = Path(__file__).parent / "locale"
_catalogue = gettext.translation("cloze_ai", _LOCALE, fallback=True)


def use_language(code: str) -> None:
    """Use a language such as "pt-BR" in place of the one that the environment names.

    Call it first: some modules translate their labels as they are imported.
    """
    global _catalogue
    _catalogue = gettext.translation("cloze_ai", _LOCALE, [code.replace("-", "_")], fallback=True)


def tr(message: str, /, **arguments: object) -> str:
    """The message in the user's language, with its placeholders filled in."""
    translated = _catalogue.gettext(message) if message else ""
    return translated.format(**arguments) if arguments else translated


def tr_n(singular: str, plural: str, count: int, /, **arguments: object) -> str:
    """Like `tr`, in the plural form that suits `count`, which fills the placeholder `{count}`."""
    return _catalogue.ngettext(singular, plural, count).format(count=f"{count:,}", **arguments)
