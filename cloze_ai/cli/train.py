"""The commands that make packs: `train` and `convert`."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ..messages import tr
from .options import (
    count_option,
    files_argument,
    folder_option,
    language_option,
    library_option,
    path_option,
    progress_bar,
    subcommand,
)

_ARCHITECTURES = ("two-tower", "window-lstm", "window-bilstm")
_output_option = folder_option("-o", "--output", required=True, help=tr("The pack to write."))


def _weights(_context: object, _option: object, given: Any) -> tuple[tuple[str, float], ...]:
    share = click.FloatRange(0.01, 100)
    pairs = (text.rpartition("=") for text in given)
    return tuple((pattern, share(weight.replace(",", "."))) for pattern, _, weight in pairs)


@subcommand(
    tr(
        "Train a language pack on text in any format that import takes.\n\n"
        "Run the same command again to go on after an interruption."
    ),
    "train tatoeba.txt wikipedia.txt.xz --lang de -o de --minutes 20",
    "train attasidor.xml.bz2 --lang sv --from models/sv -o sv-easy",
)
@files_argument
@language_option
@_output_option
@click.option("--minutes", type=click.FloatRange(0, min_open=True), help=tr("The time limit."))
@count_option("--epochs", default=30, help=tr("The most passes over the text."))
@click.option(
    "--weight",
    "weights",
    multiple=True,
    metavar="GLOB=W",
    callback=_weights,
    help=tr("See the files of this name W times an epoch."),
)
@path_option("--dev", help=tr("Held-out text for early stopping."))
@folder_option("--from", "start_from", help=tr("Train this pack further."))
@click.option("--arch", "architecture", type=click.Choice(_ARCHITECTURES), default="two-tower")
@click.option("--dropout", type=click.FloatRange(0, 0.95), help=tr("Default: the architecture's."))
@click.option("--vocabulary", type=click.IntRange(100), default=50_000, help=tr("The most words."))
@click.option("--embeddings-from", metavar="MODEL", help=tr("Hugging Face vectors to start from."))
@path_option("--tags", multiple=True, help=tr("Tagged text or counts, for the lexicon."))
@click.option("--tagger", metavar="MODEL", help=tr("A spaCy model, for the lexicon."))
@path_option("--word-lists", help=tr("The language's articles, pronouns and so on."))
@path_option("--credits", help=tr("A line for each source, for the model card."))
@click.option("--name", default="", help=tr("The name in the library. Default: the folder's."))
@click.option("--licence", default="", help=tr("The pack's licence."))
@click.option("--seed", type=click.IntRange(0), default=1)
@folder_option(
    "--checkpoints", help=tr("Keep them here. Default: beside the pack, until it is written.")
)
def train(output: Path, checkpoints: Path | None, files: Sequence[Path], **choices: Any) -> None:
    from ..training.recipe import Recipe, corpus_files
    from ..training.train import train_pack

    def announce(stage: str) -> None:
        if os.environ.get("RANK", "0") == "0":
            click.echo(stage, err=True)

    folder = checkpoints or Path(f"{output.resolve()}.checkpoints")
    recipe = Recipe(files=corpus_files(files), **choices)
    with progress_bar(tr("Training")) as progress:
        manifest = train_pack(recipe, output, folder, announce, lambda run: progress(run.done))
    if manifest:
        if not checkpoints:
            shutil.rmtree(folder)
        loss = manifest["scores"]["Development text"]["cross_entropy"]
        line = tr("Wrote {path}: {loss} nats on held-out words.", path=output, loss=loss)
        click.echo(line + " " + tr("See its MODEL_CARD.md."))


@subcommand(
    tr("Make a large pack of a BERT or a RoBERTa: a Hugging Face name, or a folder."),
    "convert google-bert/bert-base-multilingual-cased --lang sv -o sv-large",
    "library install sv-large",
)
@click.argument("model")
@language_option
@_output_option
@click.option("--licence", default="", help=tr("The model's licence."))
@click.option("--pack", hidden=True, expose_value=False)  # every command about packs takes it
@library_option
def convert(model: str, language: str, output: Path, licence: str, **_: object) -> None:
    from ..library.disk import bytes_in
    from ..library.models import write_large_pack
    from ..training.staging import check_pack_output, staged_pack

    check_pack_output(output)
    with progress_bar(tr("Converting")) as progress, staged_pack(output) as new:
        pieces = write_large_pack(model, language, licence, new, progress)
    (output / "model.onnx").unlink(missing_ok=True)  # the network of the pack that was replaced
    size = bytes_in(output) / 1e6
    click.echo(
        tr("Wrote {path}: {n:,} word pieces, {size:.0f} MB.", path=output, n=pieces, size=size)
    )
