"""What would spoil a training run, found before the long work starts."""

from collections.abc import Mapping
from importlib import import_module
from itertools import islice
from pathlib import Path

from ..errors import ClozeError
from ..files.atomic_write import check_room
from ..files.pack_files import loading
from ..language.building.dataset import Dataset
from ..language.rules import rules_of
from ..language.tokens import tokenize
from ..models.pack import Pack
from .recipe import Recipe
from .staging import check_pack_output
from .tagger import load_tagger

LEAST_TOKENS = 2000
_CHECKPOINT_BYTES = 400_000_000
_LEAST_KNOWN = 0.6
_SAMPLE_SENTENCES = 300


def _check_language(recipe: Recipe, forms: Mapping[str, str]) -> None:
    sample = (s.text for path in recipe.files for s in islice(recipe.read(path), _SAMPLE_SENTENCES))
    words = [
        word for text in sample for word in tokenize(text) if word.isalpha() and word.islower()
    ]
    known = sum(word in forms for word in words)
    if forms and known < _LEAST_KNOWN * len(words):
        raise ClozeError(
            f"{recipe.files[0]}: the text is not in the language {recipe.language} "
            f"({known / len(words):.0%} of its words are); check --lang"
        )


def check_recipe(
    recipe: Recipe, output: Path, checkpoints: Path, forms: Mapping[str, str], base: Pack | None
) -> None:
    import_module("onnxruntime")
    check_pack_output(output)
    _check_language(recipe, forms)
    check_room(checkpoints, _CHECKPOINT_BYTES + 4 * sum(p.stat().st_size for p in recipe.files))
    check_room(output, _CHECKPOINT_BYTES // 8)
    if base:
        base.check()
        if base.manifest["language"] != recipe.language:
            raise ClozeError(f"{base.folder}: not a pack for the language {recipe.language}")
    if recipe.tagger:
        load_tagger(recipe.tagger)
    if recipe.word_lists:
        with loading(recipe.word_lists):
            rules_of(recipe.language).with_lists_of(recipe.word_lists)


def check_amount(recipe: Recipe, data: Dataset, dev_texts: list[str]) -> None:
    if len(data.ids) < LEAST_TOKENS or not dev_texts:
        raise ClozeError(
            f"{recipe.files[0]}: too little text: {len(data.ids):,} tokens in distinct sentences; "
            f"training needs {LEAST_TOKENS:,}, and a useful pack a million"
        )
