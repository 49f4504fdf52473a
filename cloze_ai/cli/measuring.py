"""The commands that measure gaps and packs, and that repeat the papers' experiments."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from ..files.damage import despite_damage
from ..files.progress import Progress
from ..library import Library
from ..messages import tr
from .options import (
    PATH,
    count_option,
    examples,
    files_argument,
    flag,
    folder_option,
    force_option,
    language_option,
    library_option,
    pack_option,
    path_option,
    progress_bar,
    subcommand,
)

_ENG_EXAMPLE = "reproduce eng easy.txt hard.txt --lang sv -o eng.html"
_announce = partial(click.echo, err=True)
_page_option = path_option("-o", "--output", default="report.html", help=tr("The page to write."))
_answers_option = path_option("--answers", help=tr("The questions' key, if their file has none."))
_checkpoints_option = folder_option(
    "--checkpoints",
    default="reproduce.checkpoints",
    help=tr("Keep finished work here, so that a second run goes on from it."),
)


@subcommand(
    tr(
        "Add cross_entropy, pmi and guessability to each line of a JSON Lines file.\n\n"
        "Each line is like {line}. One with a typed answer, under the key typed, also gets a "
        "verdict: right, typo, form, synonym or wrong.",
        line='{"sentence": "Han dömdes till livstids ___.", "word": "fängelse"}',
    ),
    "score gaps.jsonl --lang sv",
)
@click.argument("file", type=PATH)
@language_option
@pack_option
@library_option
def score(file: Path, language: str, pack: Path | None, library: Library) -> None:
    from ..suggest.given_gap import score_file

    for record in score_file(file, library, language, pack):
        click.echo(json.dumps(record, ensure_ascii=False).encode(errors="backslashreplace"))


@subcommand(
    tr("Score a pack on held-out text, human cloze norms or sentence-completion questions."),
    "evaluate --lang de --pack de --text news.txt --record",
    "evaluate --lang en --norms peelle.tsv --questions msr.csv --answers key.csv",
)
@language_option
@pack_option
@path_option("--text", "texts", multiple=True, help=tr("Held-out text, in any format."))
@path_option("--norms", help=tr("Gaps, and the share of people who gave each word."))
@path_option("--questions", help=tr("Sentence-completion questions."))
@_answers_option
@flag("--record", help=tr("Write the scores into the model card of --pack."))
@flag("--json", "as_json", help=tr("Print one JSON object."))
@library_option
def evaluate(
    language: str,
    pack: Path | None,
    texts: Sequence[Path],
    norms: Path | None,
    questions: Path | None,
    answers: Path | None,
    record: bool,
    as_json: bool,
    library: Library,
) -> None:
    from ..suggest.resources import best_of, packs_of
    from ..training.evaluation.held_out import score_text
    from ..training.evaluation.norms import read_norms, score_norms
    from ..training.evaluation.questions import read_questions, score_questions
    from ..training.model_card import record_scores

    if not (texts or norms or questions):
        raise click.UsageError(tr("give --text, --norms or --questions"))
    if record and not pack:
        raise click.UsageError(tr("--record needs --pack"))
    trained, large = packs_of(library, language, pack)
    # The tables are read first, so that a fault in one shows before any long work.
    shares = read_norms(norms) if norms else {}
    asked = read_questions(questions, answers) if questions else []
    tested = trained.language, best_of(trained.model, large)
    # The titles are JSON keys, and so are not translated.
    scores = {f"Content words of {path.name}": score_text(trained, path, large) for path in texts}
    if norms:
        scores[f"Human pair test on {norms.name}"] = score_norms(*tested, shares)
    if questions:
        scores[f"Questions in {questions.name}"] = score_questions(*tested, asked)
    if record and pack:
        record_scores(pack, scores)
    if as_json:
        click.echo(json.dumps(scores, ensure_ascii=False))
        return
    for title, figures in scores.items():
        click.secho(title, bold=True)
        for name, figure in figures.items():
            click.echo(f"  {name.replace('_', ' '):32}{figure:,}")


@subcommand(
    tr("Write an HTML page with plots of a pack's training and of the library's corpora."),
    "report --lang sv -o report.html",
)
@language_option
@_page_option
@force_option
@count_option("--sentences", default=1000, help=tr("The sample of a corpus."))
@pack_option
@library_option
def report(
    language: str, output: Path, force: bool, sentences: int, pack: Path | None, library: Library
) -> None:
    from ..suggest.resources import load_resources, packs_of
    from ..training.page import check_page_output
    from ..training.report import report_page

    @despite_damage
    def write(progress: Progress) -> None:
        trained = packs_of(library, language, pack)[0]
        resources = load_resources(library, language, pack)
        report_page(trained, resources, sentences, progress).write(output)

    check_page_output(output, force)
    with progress_bar(tr("Scoring")) as progress:
        write(progress)
    click.echo(tr("Wrote {path}.", path=output))


reproduce = click.Group(
    help=tr("Repeat the experiments of the two papers that Cloze AI rests on."),
    epilog=examples(_ENG_EXAMPLE),
)


@subcommand(
    tr("Answer questions by Woods's PMI, counted on FILES."),
    "reproduce woods holmes.tar.xz --lang en --questions msr.csv --answers key.csv",
    of=reproduce,
)
@files_argument
@language_option
@path_option("--questions", required=True, help=tr("Sentence-completion questions."))
@_answers_option
@click.option("--tagger", metavar="MODEL", default="en_core_web_sm", help=tr("A spaCy model."))
@click.option(
    "--window",
    "windows",
    type=click.IntRange(1, 60),
    multiple=True,
    default=(5, 10, 60),
    help=tr("How far apart two n-grams may start."),
)
@folder_option("--pack", help=tr("Also score a pack made of the same files."))
@_checkpoints_option
def woods(
    files: Sequence[Path],
    language: str,
    questions: Path,
    answers: Path | None,
    tagger: str,
    windows: Sequence[int],
    pack: Path | None,
    checkpoints: Path,
) -> None:
    from ..models.pack import Pack
    from ..training.evaluation.questions import accuracy, read_questions
    from ..training.papers.woods import counted_text, woods_methods
    from ..training.recipe import Recipe, corpus_files
    from ..training.tagging import load_tagger

    asked, opened = read_questions(questions, answers), Pack(pack) if pack else None
    load_tagger(tagger)
    recipe = Recipe(language, corpus_files(files))
    _announce(tr("Reading the text"))
    data = counted_text(recipe, checkpoints)
    for method, scores in woods_methods(data, asked, tagger, windows, opened):
        click.echo(f"{method:40}{accuracy(asked, scores):.2%}")


@subcommand(
    tr("Run Eng's five experiments on two corpora, and write a page with the results."),
    _ENG_EXAMPLE,
    of=reproduce,
)
@click.argument("corpora", type=PATH, nargs=2, metavar="EASY HARD")
@language_option
@_page_option
@force_option
@count_option("--epochs", default=30, help=tr("Passes for each model."))
@count_option("--sentences", default=260_000, help=tr("The most of a corpus."))
@_checkpoints_option
@pack_option
@library_option
def eng(
    corpora: tuple[Path, Path],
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
    from ..training.page import check_page_output
    from ..training.papers.eng import run_eng
    from ..training.recipe import Recipe

    check_page_output(output, force)
    recipe = Recipe(language, corpora, epochs=epochs, stop_early=False)
    trained = packs_of(library, language, pack)[0]
    run_eng(trained, recipe, sentences, checkpoints, _announce).write(output)
    click.echo(tr("Wrote {path}.", path=output))
