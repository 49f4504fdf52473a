"""What the add-on's windows share while Anki runs."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from anki.collection import Collection

from ..library import Library
from ..notes.settings import Settings, in_language, load_settings, save_settings
from .runtime import load_runtime
from .segmenters import load_segmenter

if TYPE_CHECKING:
    from ..suggest import Suggester


def library() -> Library:
    return Library(Path(__file__).parents[2] / "user_files")


def suggester(language: str) -> "Suggester":
    """The first call loads numpy and onnxruntime, so keep it off the UI thread."""
    load_runtime()
    load_segmenter(language)
    from ..suggest import Suggester

    return Suggester(library(), language)


def remember(col: Collection, **changes: Any) -> Settings:
    """Save these settings alone: another window may have changed the others."""
    settings = load_settings(col)
    settings = replace(in_language(settings, changes.get("language", settings.language)), **changes)
    save_settings(col, settings)
    return settings
