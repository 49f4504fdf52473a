"""Anki's entry to the add-on. Imported anywhere else, it does nothing."""

import sys
from pathlib import Path

if getattr(sys.modules.get("aqt"), "mw", None) is not None:
    # Last on the path, as another add-on may need its own copy of one of these libraries.
    sys.path.append(str(Path(__file__).with_name("vendor")))

    from .cloze_ai.ui import hooks

    hooks.install()
