"""From a word to ranked cloze sentences. These names are the public Python interface."""

from ..language.readings import Reading
from .notices import Advice
from .problems import Problem
from .suggester import Suggester
from .values import Options, Result, Suggestion

__all__ = ["Advice", "Options", "Problem", "Reading", "Result", "Suggester", "Suggestion"]
