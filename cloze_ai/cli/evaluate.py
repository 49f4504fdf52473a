"""`cloze-ai evaluate`."""

import json
from pathlib import Path

import click

from ..library import Library
from .options import PATH, answers_option, language_option, library_option, pack_option


@click.command(
    epilog="""\b
Examples:
  cloze-ai evaluate --lang de --pack de --text news.txt --record
  cloze-ai evaluate --lang en --norms peelle.tsv --questions msr.csv --answers key.csv"""
)
@language_option
@pack_option
@click.option("--text", "texts", type=PATH, multiple=True, help="Held-out text, in any format.")
@click.option("--norms", type=PATH, help="Gaps, and the share of people who gave each word.")
@click.option("--questions", type=PATH, help="Sentence-completion questions.")
@answers_option
@click.option("--record", is_flag=True, help="Write the scores into the model card of --pack.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@library_option
def command(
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
    """Score a pack on held-out text, human cloze norms or sentence-completion questions."""
    from ..suggest.resources import packs_of
    from ..training.evaluation.scores import evaluate
    from ..training.model_card import record_scores

    if not (texts or norms or questions):
        raise click.UsageError("give --text, --norms or --questions")
    if record and not pack:
        raise click.UsageError("--record needs --pack")
    scores = evaluate(*packs_of(library, language, pack), texts, norms, questions, answers)
    if record and pack:
        record_scores(pack, scores)
    if as_json:
        click.echo(json.dumps(scores, ensure_ascii=False))
        return
    for title, figures in scores.items():
        click.secho(title, bold=True)
        for name, figure in figures.items():
            click.echo(f"  {name.replace('_', ' '):32}{figure:,}")
