"""A made-up language, in which each message of the catalogue stands between two marks.

The values of its placeholders stay outside the marks, so that an untranslated one shows.
"""

import re
import runpy
from pathlib import Path
from types import SimpleNamespace

from babel.messages.pofile import write_po

script = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "messages")))


def marked(message):
    return (
        "⟦" + re.sub(r"\{\{|\}\}|(\{.*?\})", lambda m: f"⟧{m[1]}⟦" if m[1] else m[0], message) + "⟧"
    )


def install(root, code):
    """Give the copy of the package under `root` this translation, under a language's code."""
    catalogue = script.whole_catalogue(root)
    catalogue.fuzzy = False
    for message in catalogue:
        if message.pluralizable:
            message.string = tuple(map(marked, message.id))
        elif message.id and message.context not in script.SEPARATORS.values():
            message.string = marked(message.id)
    folder = root / "cloze_ai" / "locale" / code / "LC_MESSAGES"
    folder.mkdir(parents=True)
    with (folder / "cloze_ai.po").open("wb") as file:
        write_po(file, catalogue)


def untranslated(text):
    """The lines that are left of a text without its messages."""
    lines = re.sub("⟦[^⟦⟧]*⟧", "\n", text).splitlines()
    return list(filter(None, (line.strip(" \b") for line in lines)))
