"""The way from text files to a language pack."""

import json
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Any

from ..files.documents import read_lines
from ..files.manifest import BUNDLED, FORMAT
from ..language.building.context_fitting import write_contexts
from ..language.building.lemmas import simplemma_forms
from ..language.building.paradigms import build_paradigms, write_lexicon
from ..language.building.word_tables import WordFacts
from ..language.lexicon import Lexicon
from ..language.rules import rules_of
from ..language.tags import Tagged
from ..messages import tr
from ..models.pack import Pack
from .checks import check_amount, check_recipe
from .export import check_parity, export_model
from .fit import History
from .hardware import best_hardware
from .model_card import write_manifest
from .recipe import Announce, Recipe, read_texts
from .run import TrainingRun, architecture_of
from .staging import staged_pack
from .tagging import count_tags, tag_texts

_TAGGED_SENTENCES = 50_000


def _sample(recipe: Recipe) -> Iterator[str]:
    for path in recipe.files:
        for sentence in islice(recipe.read(path), 0, 4 * _TAGGED_SENTENCES // len(recipe.files), 4):
            yield sentence.text


def _make_language(
    new: Path, recipe: Recipe, run: TrainingRun, donor: Path | None
) -> tuple[WordFacts, Sequence[Sequence[Tagged]]]:
    """Write the language's tables. Returns its word facts, and the tagger's sample of the text."""
    rules, data = rules_of(recipe.language), run.data
    tagged = list(tag_texts(recipe.tagger, _sample(recipe), parse=False)) if recipe.tagger else []
    if donor and not (recipe.tags or recipe.tagger):
        for borrowed in filter(Path.exists, (donor / "lexicon.zip", donor / "contexts.npz")):
            shutil.copyfile(borrowed, new / borrowed.name)
    else:
        counts = count_tags(recipe.tags, tagged, rules)
        write_lexicon(new / "lexicon.zip", build_paradigms(counts, run.listed_forms))
    facts = WordFacts(data, Lexicon(new / "lexicon.zip"), rules)
    facts.write(new, len(run.vocabulary), recipe.word_lists)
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
        "name": recipe.name or name,
        "licence": recipe.licence or earlier.get("licence", ""),
        "words": len(run.vocabulary),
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
    check_recipe(recipe, output, checkpoints)

    with best_hardware() as hardware, staged_pack(output, write=hardware.rank == 0) as new:
        folder = checkpoints / recipe.fingerprint()
        folder.mkdir(parents=True, exist_ok=True)
        with hardware.first_process_first():
            punctuation = not architecture_of(recipe).window
            data, dev_texts = read_texts(recipe, folder, announce, punctuation=punctuation)
            check_amount(recipe, data, dev_texts)
            run = TrainingRun(recipe, data, dev_texts, simplemma_forms(recipe.language))
            manifest = _manifest(recipe, run, output.resolve().name)
            if hardware.rank == 0:
                announce(tr("Counting the lexicon and the PMI tables"))
                facts, tagged = _make_language(new, recipe, run, donor)

        tokens, device, seconds = len(data.ids), hardware.device.type, None
        announce(tr("Training on {tokens:,} tokens ({device})", tokens=tokens, device=device))
        if recipe.minutes:  # less what the preparation took and the export will take
            allowed = 60 * recipe.minutes
            seconds = max(allowed / 2, 0.97 * allowed - (time.monotonic() - started))
        history = run.fit(hardware, folder, seconds, report)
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
        manifest["scores"] = {"Development text": check_parity(Pack(new), run)}
        write_manifest(new, manifest)
    return manifest
