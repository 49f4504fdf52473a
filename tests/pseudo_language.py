"""A made-up language, in which each message of the catalogue stands between two marks."""

import re
import runpy
from pathlib import Path
from types import SimpleNamespace

from babel.messages.mofile import write_mo

CODE = "xx"
script = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "messages")))


def install(root):
    """Translate the copy of the package under `root`, from its present messages."""
    catalogue = script.extract(script.parse_sources(root))
    catalogue.fuzzy = False
    for message in catalogue:
        if message.pluralizable:
            message.string = tuple(f"⟦{form}⟧" for form in message.id)
        elif message.id:
            message.string = f"⟦{message.id}⟧"
    folder = root / "cloze_ai" / "locale" / CODE / "LC_MESSAGES"
    folder.mkdir(parents=True)
    with (folder / "cloze_ai.mo").open("wb") as file:
        write_mo(file, catalogue)


def untranslated(text):
    """What is left of a text without its messages."""
    while (rest := re.sub("⟦[^⟦⟧]*⟧", " ", text)) != text:
        text = rest
    return text
