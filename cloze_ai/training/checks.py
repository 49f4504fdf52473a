"""The faults that would spoil a training run, found before the long work starts."""

from importlib import import_module
from itertools import islice
from pathlib import Path

from ..errors import ClozeError
from ..files.atomic_write import check_room
from ..files.pack_files import loading
from ..language.building.dataset import Dataset
from ..language.building.lemmas import share_listed
from ..language.detection import wrong_language
from ..language.rules import rules_of
from .recipe import Recipe
from .staging import check_pack_output
from .tagging import load_tagger

_LEAST_TOKENS = 2000
_CHECKPOINT_BYTES = 400_000_000
_SAMPLE_SENTENCES = 300


def _check_language(recipe: Recipe) -> None:
    # `train` has no --force, so a language that nothing here knows is taken on trust.
    if rules_of(recipe.language).segmenter or share_listed([], recipe.language) is not None:
        sample = [s.text for p in recipe.files for s in islice(recipe.read(p), _SAMPLE_SENTENCES)]
        if complaint := wrong_language(sample, recipe.language):
            raise ClozeError("{name}: {cause}", name=recipe.files[0], cause=complaint)


def check_recipe(recipe: Recipe, output: Path, checkpoints: Path) -> None:
    import_module("onnxruntime")  # a broken one would else show only at the export
    check_pack_output(output)
    _check_language(recipe)
    check_room(checkpoints, _CHECKPOINT_BYTES + 4 * sum(p.stat().st_size for p in recipe.files))
    check_room(output, _CHECKPOINT_BYTES // 8)
    if base := recipe.base:
        base.check()
        if base.manifest["language"] != recipe.language:
            raise ClozeError(
                "{path}: not a pack for the language {code}", path=base.folder, code=recipe.language
            )
    if recipe.tagger:
        load_tagger(recipe.tagger)
    if recipe.word_lists:
        with loading(recipe.word_lists):
            rules_of(recipe.language).with_lists_of(recipe.word_lists)


def check_amount(recipe: Recipe, data: Dataset, dev_texts: list[str]) -> None:
    if len(data.ids) < _LEAST_TOKENS or not dev_texts:
        raise ClozeError(
            "{path}: too little text: its distinct sentences have {tokens:,} of the {least:,} "
            "tokens that training needs, and a useful pack needs a million",
            path=recipe.files[0],
            tokens=len(data.ids),
            least=_LEAST_TOKENS,
        )
