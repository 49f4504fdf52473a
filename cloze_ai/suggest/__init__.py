"""From a word to ranked cloze sentences. These names are the public Python interface."""

from ..language.readings import Reading
from .suggester import Suggester
from .values import Options, Result, Suggestion

__all__ = ["Options", "Reading", "Result", "Suggester", "Suggestion"]
