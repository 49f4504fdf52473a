"""Cutting text into words, in the way of each language."""

from functools import cache
from importlib import import_module

from ...errors import ClozeError
from ..codes import UNSUPPORTED, language_name
from ..rules import rules_of
from .spaced import Cutter, Eliding

__all__ = ["Cutter", "cutter_of"]

_SEGMENTERS = {"ja": "japanese", "zh": "chinese"}


@cache
def cutter_of(code: str) -> Cutter:
    """For a language with no pack. A pack keeps the plain `Cutter`, as it was trained on that."""
    rules, name = rules_of(code), language_name(code)
    if code in UNSUPPORTED:
        raise ClozeError(f"{code}: {name} is written without spaces, and there is no segmenter")
    if not rules.segmenter:
        return Eliding(rules) if rules.elisions else Cutter()
    try:
        segmenter: Cutter = import_module(f".{_SEGMENTERS[rules.segmenter]}", __name__).Segmenter()
    except ImportError as error:
        raise ClozeError(
            f"{name} needs its segmenter. In Anki, fetch it under Library → Downloads; "
            f"otherwise add the extra: pip install '.[{rules.segmenter}]'"
        ) from error
    return segmenter
