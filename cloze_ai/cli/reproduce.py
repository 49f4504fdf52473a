"""`cloze-ai reproduce`."""

from functools import partial
from pathlib import Path

import click

from ..library import Library
from ..messages import tr
from .options import (
    PATH,
    answers_option,
    examples,
    files_argument,
    force_option,
    language_option,
    library_option,
    pack_option,
    page_option,
)

_say = partial(click.echo, err=True)
_checkpoints_option = click.option(
    "--checkpoints",
    type=PATH,
    metavar="DIR",
    default="reproduce.checkpoints",
    help=tr("Keep finished work here, so that a second run goes on from it."),
)


@click.group(
    help=tr("Repeat the experiments of the two papers that Cloze AI rests on."),
    epilog=examples("cloze-ai reproduce eng easy.txt hard.txt --lang sv -o eng.html"),
)
def command() -> None:
    pass


@command.command(
    help=tr("Answer questions by Woods's PMI, counted on FILES."),
    epilog=examples(
        "cloze-ai reproduce woods holmes.tar.xz --lang en --questions msr.csv --answers key.csv"
    ),
)
@files_argument
@language_option
@click.option("--questions", type=PATH, required=True, help=tr("Sentence-completion questions."))
@answers_option
@click.option("--tagger", metavar="MODEL", default="en_core_web_sm", help=tr("A spaCy model."))
@click.option(
    "--window",
    "windows",
    type=click.IntRange(1, 60),
    multiple=True,
    default=(5, 10, 60),
    help=tr("How far apart two n-grams may start."),
)
@click.option(
    "--pack", type=PATH, metavar="DIR", help=tr("Also score a pack made of the same files.")
)
@_checkpoints_option
def woods(
    files: tuple[Path, ...],
    language: str,
    questions: Path,
    answers: Path | None,
    tagger: str,
    windows: tuple[int, ...],
    pack: Path | None,
    checkpoints: Path,
) -> None:
    from ..models.pack import Pack
    from ..training.evaluation.questions import read_questions
    from ..training.papers.woods import counted_text, run_woods
    from ..training.recipe import Recipe, corpus_files
    from ..training.tagging import load_tagger

    asked, opened = read_questions(questions, answers), Pack(pack) if pack else None
    load_tagger(tagger)
    recipe = Recipe(language, corpus_files(files))
    folder = checkpoints / recipe.fingerprint()
    folder.mkdir(parents=True, exist_ok=True)
    _say(tr("Reading the text"))
    data = counted_text(recipe.files, folder / "woods.npz")
    run_woods(data, asked, tagger, windows, opened, lambda m, x: click.echo(f"{m:40}{x:.2%}"))


@command.command(
    help=tr("Run Eng's five experiments on two corpora, and write a page with the results."),
    epilog=examples("cloze-ai reproduce eng easy.txt hard.txt --lang sv -o eng.html"),
)
@click.argument("easy", type=PATH)
@click.argument("hard", type=PATH)
@language_option
@page_option
@force_option
@click.option("--epochs", type=click.IntRange(1), default=30, help=tr("Passes for each model."))
@click.option(
    "--sentences", type=click.IntRange(1), default=260_000, help=tr("The most of a corpus.")
)
@_checkpoints_option
@pack_option
@library_option
def eng(
    easy: Path,
    hard: Path,
    language: str,
    output: Path,
    force: bool,
    epochs: int,
    sentences: int,
    checkpoints: Path,
    pack: Path | None,
    library: Library,
) -> None:
    from ..suggest.resources import packs_of
    from ..training.page import check_replaceable
    from ..training.papers.eng import run_eng
    from ..training.recipe import Recipe

    if not force:
        check_replaceable(output)
    recipe = Recipe(language, (easy, hard), epochs=epochs, stop_early=False)
    trained = packs_of(library, language, pack)[0]
    run_eng(trained, recipe, sentences, checkpoints, _say).write(output)
    click.echo(tr("Wrote {path}.", path=output))
