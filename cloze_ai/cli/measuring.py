"""The commands that measure gaps and packs: `score`, `evaluate` and `report`."""

import json
from pathlib import Path

import click

from ..files.damage import despite_damage
from ..files.progress import Progress
from ..library import Library
from ..messages import tr
from .options import (
    PATH,
    answers_option,
    examples,
    force_option,
    language_option,
    library_option,
    pack_option,
    page_option,
    progress_bar,
)

_GAP_LINE = '{"sentence": "Han dömdes till livstids ___.", "word": "fängelse"}'


@click.command(
    help=tr(
        "Add cross_entropy, pmi and guessability to each line of a JSON Lines file.\n\n"
        "Each line is like {line}",
        line=_GAP_LINE,
    ),
    epilog=examples("cloze-ai score gaps.jsonl --lang sv"),
)
@click.argument("file", type=PATH)
@language_option
@pack_option
@library_option
def score(file: Path, language: str, pack: Path | None, library: Library) -> None:
    from ..suggest.given_gap import score_file

    for record in score_file(file, library, language, pack):
        click.echo(json.dumps(record, ensure_ascii=False).encode(errors="backslashreplace"))


@click.command(
    help=tr("Score a pack on held-out text, human cloze norms or sentence-completion questions."),
    epilog=examples(
        "cloze-ai evaluate --lang de --pack de --text news.txt --record",
        "cloze-ai evaluate --lang en --norms peelle.tsv --questions msr.csv --answers key.csv",
    ),
)
@language_option
@pack_option
@click.option("--text", "texts", type=PATH, multiple=True, help=tr("Held-out text, in any format."))
@click.option("--norms", type=PATH, help=tr("Gaps, and the share of people who gave each word."))
@click.option("--questions", type=PATH, help=tr("Sentence-completion questions."))
@answers_option
@click.option("--record", is_flag=True, help=tr("Write the scores into the model card of --pack."))
@click.option("--json", "as_json", is_flag=True, help=tr("Print one JSON object."))
@library_option
def evaluate(
    language: str,
    pack: Path | None,
    texts: tuple[Path, ...],
    norms: Path | None,
    questions: Path | None,
    answers: Path | None,
    record: bool,
    as_json: bool,
    library: Library,
) -> None:
    from ..suggest.resources import packs_of
    from ..training.evaluation.scores import evaluate as scores_of
    from ..training.model_card import record_scores

    if not (texts or norms or questions):
        raise click.UsageError(tr("give --text, --norms or --questions"))
    if record and not pack:
        raise click.UsageError(tr("--record needs --pack"))
    scores = scores_of(*packs_of(library, language, pack), texts, norms, questions, answers)
    if record and pack:
        record_scores(pack, scores)
    if as_json:
        click.echo(json.dumps(scores, ensure_ascii=False))
        return
    for title, figures in scores.items():
        click.secho(title, bold=True)
        for name, figure in figures.items():
            click.echo(f"  {name.replace('_', ' '):32}{figure:,}")


@click.command(
    help=tr("Write an HTML page with plots of a pack's training and of the library's corpora."),
    epilog=examples("cloze-ai report --lang sv -o report.html"),
)
@language_option
@page_option
@force_option
@click.option(
    "--sentences", type=click.IntRange(1), default=1000, help=tr("The sample of a corpus.")
)
@pack_option
@library_option
def report(
    language: str, output: Path, force: bool, sentences: int, pack: Path | None, library: Library
) -> None:
    from ..suggest.resources import load_resources, packs_of
    from ..training.page import check_replaceable
    from ..training.report import report_page

    if not force:
        check_replaceable(output)

    @despite_damage
    def write(progress: Progress) -> None:
        trained = packs_of(library, language, pack)[0]
        resources = load_resources(library, language, pack)
        report_page(trained, resources, sentences, progress).write(output)

    with progress_bar(tr("Scoring")) as progress:
        write(progress)
    click.echo(tr("Wrote {path}.", path=output))
