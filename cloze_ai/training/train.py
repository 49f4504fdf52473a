"""The way from text files to a language pack."""

import json
import shutil
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Any

from ..files.documents import read_lines
from ..files.manifest import BUNDLED, FORMAT
from ..language.building.context_fitting import write_contexts
from ..language.building.dataset import Dataset
from ..language.building.lemmas import simplemma_forms
from ..language.building.paradigms import build_paradigms, write_lexicon
from ..language.building.word_tables import WordFacts
from ..language.lexicon import Lexicon
from ..language.rules import rules_of
from ..language.tags import Tagged
from ..language.vocabulary import SPECIAL_WORDS
from ..models.pack import Pack
from .checks import check_amount, check_recipe
from .export import check_parity, export_model
from .fit import History
from .hardware import hardware
from .learner import Learner, architecture_of
from .model_card import write_manifest
from .recipe import Recipe
from .staging import staged_pack
from .tagged_words import count_tagged_files, count_tagged_sentences
from .tagger import tag_texts
from .texts import read_texts

_TAGGED_SENTENCES = 50_000


def _sample(recipe: Recipe) -> Iterator[str]:
    for path in recipe.files:
        for sentence in islice(recipe.read(path), 0, 4 * _TAGGED_SENTENCES // len(recipe.files), 4):
            yield sentence.text


def _make_language(
    new: Path, recipe: Recipe, data: Dataset, size: int, forms: Mapping[str, str], kin: Path | None
) -> tuple[WordFacts, Sequence[Sequence[Tagged]]]:
    """Write its tables, and return what the tagger made of a sample of the text."""
    rules = rules_of(recipe.language)
    tagged = list(tag_texts(recipe.tagger, _sample(recipe), parse=False)) if recipe.tagger else []
    if kin and not (recipe.tags or recipe.tagger):
        for borrowed in filter(Path.exists, (kin / "lexicon.zip", kin / "contexts.npz")):
            shutil.copyfile(borrowed, new / borrowed.name)
    else:
        counts = count_tagged_files(recipe.tags, rules) + count_tagged_sentences(tagged, rules)
        write_lexicon(new / "lexicon.zip", build_paradigms(counts, forms))
    facts = WordFacts(data, Lexicon(new / "lexicon.zip"), rules)
    facts.write(new, size, recipe.word_lists)
    return facts, tagged


def _manifest(recipe: Recipe, learner: Learner, base: Pack | None, name: str) -> dict[str, Any]:
    earlier = base.manifest if base else {}
    sources = [{"file": path.name, "weight": recipe.weight_of(path)} for path in recipe.files]
    credits = filter(None, read_lines(recipe.credits)) if recipe.credits else ()
    return {
        "format": FORMAT,
        "kind": "gap",
        "language": recipe.language,
        "name": recipe.name or name,
        "licence": recipe.licence or earlier.get("licence", ""),
        "words": len(learner.vocabulary),
        "network": asdict(learner.network.shape),
        "sources": [*earlier.get("sources", []), *sources],
        "credits": [*earlier.get("credits", []), *credits],
    }


def train_pack(
    recipe: Recipe,
    output: Path,
    checkpoints: Path,
    say: Callable[[str], None] = lambda stage: None,
    report: Callable[[History], None] = lambda history: None,
) -> dict[str, Any] | None:
    """Return the manifest; under torchrun, in the first process only."""
    started = time.monotonic()
    base = Pack(recipe.start_from) if recipe.start_from else None
    bundled = BUNDLED / recipe.language
    # A pack of the same language lends its lexicon and word lists where none are given.
    kin = recipe.start_from or (bundled if (bundled / "manifest.json").exists() else None)
    if kin and not recipe.word_lists and (kin / "words.json").exists():
        recipe = replace(recipe, word_lists=kin / "words.json")
    forms = simplemma_forms(recipe.language)
    check_recipe(recipe, output, checkpoints, forms, base)

    with hardware() as on, staged_pack(output, write=on.rank == 0) as new:
        folder = checkpoints / recipe.fingerprint()
        folder.mkdir(parents=True, exist_ok=True)
        with on.first_process_first():
            first_words = base.language.vocabulary.words if base else SPECIAL_WORDS
            punctuation = not architecture_of(recipe, base).window
            data, dev_texts = read_texts(recipe, folder, first_words, say, punctuation=punctuation)
            check_amount(recipe, data, dev_texts)
            learner = Learner(recipe, data, dev_texts, forms, base)
            manifest = _manifest(recipe, learner, base, output.resolve().name)
            if on.rank == 0:
                say("Counting the lexicon and the PMI tables")
                size = len(learner.vocabulary)
                facts, tagged = _make_language(new, recipe, data, size, forms, kin)
                if base and len(data.ids) < base.manifest["training"]["text_tokens"]:
                    for name in ("vocabulary.tsv", "names.txt", "pmi.npz"):
                        shutil.copyfile(base.folder / name, new / name)

        say(f"Training on {len(data.ids):,} tokens ({on.device.type})")
        seconds = recipe.minutes and 60 * recipe.minutes
        seconds = seconds and max(seconds / 2, 0.97 * seconds - (time.monotonic() - started))
        history = learner.fit(on, folder, seconds, report)
        if on.rank:
            return None

        say("Exporting")
        export_model(new, learner, facts)
        if tagged:
            write_contexts(new, recipe.language, tagged)
        manifest["capital_nouns"] = facts.capital_nouns
        manifest["training"] = {
            "text_tokens": len(data.ids)
            + (base.manifest["training"]["text_tokens"] if base else 0),
            "tokens_seen": history.tokens,
            "epochs": round(history.tokens / float(data.lengths @ data.weights), 2),
            "minutes": round(history.seconds / 60, 1),
            "device": on.device.type,
            "seed": recipe.seed,
        }
        (new / "curve.json").write_text(json.dumps(history.checks), "utf-8")
        write_manifest(new, {**manifest, "scores": {}})
        manifest["scores"] = {"Development text": check_parity(Pack(new), learner)}
        write_manifest(new, manifest)
    return manifest
