"""The catalogue's models, downloaded once for all benchmarks."""

from dataclasses import replace

from cloze_ai.library import Library
from cloze_ai.library.catalogue import catalogue
from cloze_ai.library.downloads import download
from cloze_ai.models.no_model import NoModel
from cloze_ai.models.transformer import Transformer, meanings_beside
from cloze_ai.suggest.resources import Resources, best_of

from .data import CACHE

MODELS = {offer.name: offer for offer in catalogue() if offer.kind == "model"}


def transformer(name: str, language: str) -> Transformer:
    library = Library(CACHE / "models")
    if name not in (item.name for item in library.items("model")):
        download(library, MODELS[name])
    return Transformer(library.find(name).path, language)


def with_model(resources: Resources, name: str) -> Resources:
    """As if the library had it; "lstm" and "none" name the pack's own model and the lack of any."""
    if name == "none":
        none = NoModel(resources.language)
        return replace(resources, quick_model=none, best_model=none)
    if name == "lstm":
        return resources
    large = transformer(name, resources.language.code)
    best = best_of(resources.quick_model, large)
    return replace(resources, best_model=best, meanings=meanings_beside(large.folder))
