"""Cutting text into words, in the way of each language."""

from functools import cache
from importlib import import_module

from ...errors import ClozeError
from ..codes import language_name
from ..rules import rules_of
from .spaced import ElisionTokenizer, Tokenizer

__all__ = ["Tokenizer", "tokenizer_of"]

_SEGMENTERS = {"ja": "japanese", "zh": "chinese"}


@cache
def tokenizer_of(code: str) -> Tokenizer:
    """The language's tokenizer. Raises if that is a segmenter which is not installed."""
    rules = rules_of(code)
    if not rules.segmenter:
        return ElisionTokenizer(rules) if rules.elisions else Tokenizer()
    try:
        module = import_module(f".{_SEGMENTERS[rules.segmenter]}", __name__)
        segmenter: Tokenizer = module.Segmenter()
    except ImportError as error:
        raise ClozeError(
            "{language} needs its segmenter. In Anki, fetch it under Library → Downloads; "
            "otherwise add the extra: pip install '.[{extra}]'",
            language=language_name(code),
            extra=rules.segmenter,
        ) from error
    return segmenter
