"""`cloze-ai train`."""

import os
import shutil
from pathlib import Path
from typing import Any

import click

from ..messages import tr
from .options import PATH, examples, files_argument, language_option, progress_bar

_ARCHITECTURES = ("two-tower", "window-lstm", "window-bilstm")


def _weights(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> tuple[tuple[str, float], ...]:
    share = click.FloatRange(0.01, 100)
    pairs = (text.rpartition("=") for text in given)
    return tuple((pattern, share(weight.replace(",", "."))) for pattern, _, weight in pairs)


@click.command(
    help=tr(
        "Train a language pack on text in any format that import takes.\n\n"
        "Run the same command again to go on after an interruption."
    ),
    epilog=examples(
        "cloze-ai train tatoeba.txt wikipedia.txt.xz --lang de -o de --minutes 20",
        "cloze-ai train attasidor.xml.bz2 --lang sv --from models/sv -o sv-easy",
    ),
)
@files_argument
@language_option
@click.option(
    "-o", "--output", required=True, type=PATH, metavar="DIR", help=tr("The pack to write.")
)
@click.option(
    "--minutes", type=click.FloatRange(0, min_open=True), help=tr("Stop after this long.")
)
@click.option(
    "--epochs", type=click.IntRange(1), default=30, help=tr("The most passes over the text.")
)
@click.option(
    "--weight",
    "weights",
    multiple=True,
    metavar="GLOB=W",
    callback=_weights,
    help=tr("See the files of this name W times an epoch."),
)
@click.option("--dev", type=PATH, help=tr("Held-out text for early stopping."))
@click.option("--from", "start_from", type=PATH, metavar="DIR", help=tr("Train this pack further."))
@click.option("--arch", "architecture", type=click.Choice(_ARCHITECTURES), default="two-tower")
@click.option(
    "--dropout", type=click.FloatRange(0, 0.95), help=tr("Default: the architecture's own.")
)
@click.option("--vocabulary", type=click.IntRange(100), default=50_000, help=tr("The most words."))
@click.option(
    "--embeddings-from", metavar="MODEL", help=tr("Start from a Hugging Face model's vectors.")
)
@click.option(
    "--tags", type=PATH, multiple=True, help=tr("Tagged text or counts, for the lexicon.")
)
@click.option("--tagger", metavar="MODEL", help=tr("A spaCy model, for the lexicon."))
@click.option("--word-lists", type=PATH, help=tr("The language's articles, pronouns and so on."))
@click.option("--credits", type=PATH, help=tr("A line for each source, for the model card."))
@click.option(
    "--name", default="", help=tr("The pack's name in the library. Default: its folder's.")
)
@click.option("--licence", default="", help=tr("The pack's licence."))
@click.option("--seed", type=click.IntRange(0), default=1)
@click.option(
    "--checkpoints",
    type=PATH,
    metavar="DIR",
    help=tr("Keep checkpoints here. Default: beside the pack, until it is written."),
)
def command(
    output: Path, checkpoints: Path | None, files: tuple[Path, ...], **choices: Any
) -> None:
    from ..training.recipe import Recipe, corpus_files
    from ..training.train import train_pack

    def say(stage: str) -> None:
        if os.environ.get("RANK", "0") == "0":
            click.echo(stage, err=True)

    folder = checkpoints or Path(f"{output.resolve()}.checkpoints")
    recipe = Recipe(files=corpus_files(files), **choices)
    with progress_bar(tr("Training")) as progress:
        manifest = train_pack(recipe, output, folder, say, lambda history: progress(history.done))
    if manifest:
        if not checkpoints:
            shutil.rmtree(folder)
        loss = manifest["scores"]["Development text"]["cross_entropy"]
        click.echo(
            tr(
                "Wrote {path}: {loss} nats on held-out words. See its MODEL_CARD.md.",
                path=output,
                loss=loss,
            )
        )
