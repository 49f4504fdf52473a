"""The way from text files to a language pack. What would spoil a run is sought first."""

import json
import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import asdict, replace
from importlib import import_module
from pathlib import Path
from typing import Any

from ..errors import ClozeError
from ..files.atomic_write import check_room
from ..files.documents import read_lines
from ..files.manifest import BUNDLED, FORMAT
from ..files.pack_files import loading
from ..language.building.context_fitting import write_contexts
from ..language.building.dataset import Dataset
from ..language.building.lemmas import share_listed, simplemma_forms
from ..language.building.paradigms import build_paradigms, write_lexicon
from ..language.building.word_tables import WordFacts
from ..language.detection import wrong_language
from ..language.lexicon import Lexicon
from ..language.rules import rules_of
from ..language.tags import Tagged
from ..messages import tr
from ..models.pack import Pack
from .dev_set import DevSet
from .export import check_parity, export_model
from .fit import History, Trainer
from .hardware import best_hardware
from .model_card import write_manifest
from .recipe import Announce, Recipe, read_texts
from .run import TrainingRun
from .staging import check_pack_output, staged_pack
from .tagging import count_tags, load_tagger, tag_texts

_LEAST_TOKENS = 2000
_CHECKPOINT_BYTES = 400_000_000
_SAMPLE_SENTENCES = 300
_TAGGED_SENTENCES = 50_000
_Tags = Sequence[Sequence[Tagged]]


def _check_recipe(recipe: Recipe, output: Path, checkpoints: Path) -> None:
    import_module("onnxruntime")  # a broken one would else show only at the export
    check_pack_output(output)
    code = recipe.language
    # `train` has no --force, so a language that nothing here knows is taken on trust.
    is_known = rules_of(code).segmenter or share_listed([], code) is not None
    if is_known and (complaint := wrong_language(list(recipe.sample(_SAMPLE_SENTENCES)), code)):
        raise ClozeError("{name}: {cause}", name=recipe.files[0], cause=complaint)
    check_room(checkpoints, _CHECKPOINT_BYTES + 4 * sum(p.stat().st_size for p in recipe.files))
    check_room(output, _CHECKPOINT_BYTES // 8)
    if base := recipe.base:
        base.check()
        if base.manifest["language"] != code:
            raise ClozeError("{path}: not a pack for {code}", path=base.folder, code=code)
    if recipe.tagger:
        load_tagger(recipe.tagger)
    if recipe.word_lists:
        with loading(recipe.word_lists):
            rules_of(code).with_lists_of(recipe.word_lists)


def _check_amount(recipe: Recipe, data: Dataset, dev_texts: list[str]) -> None:
    if len(data.ids) < _LEAST_TOKENS or not dev_texts:
        raise ClozeError(
            "{path}: too little text: its distinct sentences have {tokens:,} of the {least:,} "
            "tokens that training needs, and a useful pack needs a million",
            path=recipe.files[0],
            tokens=len(data.ids),
            least=_LEAST_TOKENS,
        )


def _make_language(new: Path, run: TrainingRun, donor: Path | None) -> tuple[WordFacts, _Tags]:
    """Write the language's tables. Returns its word facts, and the tagger's sample of the text."""
    recipe, rules, data = run.recipe, rules_of(run.recipe.language), run.data
    sample = recipe.sample(4 * _TAGGED_SENTENCES // len(recipe.files), step=4)
    tagged = list(tag_texts(recipe.tagger, sample, parse=False)) if recipe.tagger else []
    if donor and not (recipe.tags or recipe.tagger):
        for borrowed in filter(Path.exists, (donor / "lexicon.zip", donor / "contexts.npz")):
            shutil.copyfile(borrowed, new / borrowed.name)
    else:
        counts = count_tags(recipe.tags, tagged, rules)
        write_lexicon(new / "lexicon.zip", build_paradigms(counts, run.listed_forms))
    facts = WordFacts(data, Lexicon(new / "lexicon.zip"), rules)
    facts.write(new, run.parts.size, recipe.word_lists)
    if (base := recipe.base) and len(data.ids) < base.manifest["training"]["text_tokens"]:
        for name in ("vocabulary.tsv", "names.txt", "pmi.npz"):
            shutil.copyfile(base.folder / name, new / name)
    return facts, tagged


def _manifest(recipe: Recipe, run: TrainingRun, name: str) -> dict[str, Any]:
    earlier = recipe.base.manifest if recipe.base else {}
    sources = [{"file": path.name, "weight": recipe.weight_of(path)} for path in recipe.files]
    credits = filter(None, read_lines(recipe.credits)) if recipe.credits else ()
    return {
        "format": FORMAT,
        "kind": "gap",
        "language": recipe.language,
        "language_tokens": not earlier or bool(earlier.get("language_tokens")),
        "segmenter": earlier.get("segmenter", "")
        if earlier
        else rules_of(recipe.language).segmenter,
        "name": recipe.name or name,
        "licence": recipe.licence or earlier.get("licence", ""),
        "words": run.parts.size,
        "network": asdict(run.network.config),
        "sources": [*earlier.get("sources", []), *sources],
        "credits": [*earlier.get("credits", []), *credits],
    }


def train_pack(
    recipe: Recipe,
    output: Path,
    checkpoints: Path,
    announce: Announce = lambda stage: None,
    report: Callable[[History], None] = lambda history: None,
) -> dict[str, Any] | None:
    """Train and write a pack. Returns its manifest; under torchrun, in the first process only."""
    started = time.monotonic()
    bundled = BUNDLED / recipe.language
    # A pack of the same language lends its lexicon and word lists where none are given.
    donor = recipe.start_from or (bundled if (bundled / "manifest.json").exists() else None)
    if donor and not recipe.word_lists and (donor / "words.json").exists():
        recipe = replace(recipe, word_lists=donor / "words.json")
    _check_recipe(recipe, output, checkpoints)

    with best_hardware() as hardware, ExitStack() as stack:
        if hardware.rank == 0:
            new = stack.enter_context(staged_pack(output))
        folder = recipe.folder_in(checkpoints)
        with hardware.first_process_first():
            data, dev_texts = read_texts(recipe, folder, announce)
            _check_amount(recipe, data, dev_texts)
            run = TrainingRun(recipe, data, simplemma_forms(recipe.language))
            dev = DevSet(run, dev_texts)
            manifest = _manifest(recipe, run, output.resolve().name)
            if hardware.rank == 0:
                announce(tr("Counting the lexicon and the PMI tables"))
                facts, tagged = _make_language(new, run, donor)

        tokens, device, seconds = len(data.ids), hardware.device.type, None
        announce(tr("Training on {tokens:,} tokens ({device})", tokens=tokens, device=device))
        if recipe.minutes:  # less what the preparation took and the export will take
            allowed = 60 * recipe.minutes
            seconds = max(allowed / 2, 0.97 * allowed - (time.monotonic() - started))
        history = Trainer(run, hardware, folder).fit(dev, seconds, report)
        if hardware.rank:
            return None

        announce(tr("Exporting"))
        export_model(new, run, facts)
        if tagged:
            write_contexts(new, recipe.language, tagged)
        manifest["capital_nouns"] = facts.capital_nouns
        if recipe.base:
            tokens += recipe.base.manifest["training"]["text_tokens"]
        manifest["training"] = {
            "text_tokens": tokens,
            "tokens_seen": history.tokens,
            "epochs": round(history.tokens / float(data.lengths @ data.weights), 2),
            "minutes": round(history.seconds / 60, 1),
            "device": device,
            "seed": recipe.seed,
        }
        (new / "curve.json").write_text(json.dumps(history.checks), "utf-8")
        write_manifest(new, {**manifest, "scores": {}})
        manifest["scores"] = {"Development text": check_parity(Pack(new), dev)}
        write_manifest(new, manifest)
    return manifest
