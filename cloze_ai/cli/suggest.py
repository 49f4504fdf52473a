"""`cloze-ai suggest`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..language.tokens import bracketed
from ..library import Library
from .options import known_option, language_option, library_option, pack_option

if TYPE_CHECKING:
    from ..suggest import Result


def _show(result: "Result", problems: list[str]) -> None:
    """The `problems` go to standard error, once."""
    click.secho(result.readings[0].label if result.readings else result.query, bold=True)
    if others := [reading.label for reading in result.readings[1:]]:
        click.echo(f"  Can also mean: {', '.join(others)}")
    definition = None
    for number, found in enumerate(result.suggestions, 1):
        text = bracketed(found.sentence, found.gaps, lambda gap: click.style(gap, "cyan"))
        if not result.lemma and found.reading:
            click.echo(f"  {' = '.join(filter(None, (found.reading.label, found.definition)))}")
        elif found.definition not in (None, definition):
            click.echo(f"  = {found.definition}")
        definition = found.definition
        rivals = f"Rivals: {', '.join(found.rivals)}" if found.rivals else ""
        notes = (f"{found.guessability:.0%}", found.reason, rivals, found.source)
        click.echo(f"  {number}. {text}")
        click.secho(f"     {' · '.join(filter(None, notes))}", dim=True)
        if found.warnings:
            click.secho(f"     Check: {'; '.join(found.warnings)}", fg="yellow")
    if advice := result.advice.removesuffix(" ".join(problems)).strip():
        click.echo(f"  {advice}")


@click.command(
    epilog="""\b
Examples:
  cloze-ai suggest fängelse "ett får" "tycka om" --lang sv
  cloze-ai suggest "en rätt - dish" --lang sv
  cloze-ai suggest "Bonden har ett får." --lang sv
  cloze-ai suggest umbrella --lang en -n 3 --json"""
)
@click.argument("words", nargs=-1, required=True)
@language_option
@click.option("-n", "count", type=click.IntRange(1, 500), default=5, help="Sentences a word.")
@click.option("--corpus", metavar="NAME", help="Search this corpus alone.")
@click.option("--min-words", type=click.IntRange(1), default=3, help="The shortest sentence.")
@click.option("--max-words", type=click.IntRange(1), default=40, help="The longest sentence.")
@click.option("--block", multiple=True, metavar="WORD", help="Leave out sentences with this word.")
@known_option
@pack_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a word.")
@library_option
def command(
    words: tuple[str, ...],
    language: str,
    count: int,
    corpus: str | None,
    min_words: int,
    max_words: int,
    block: tuple[str, ...],
    known: Path | None,
    pack: Path | None,
    as_json: bool,
    library: Library,
) -> None:
    """Rank the library's sentences by how well they lead to each word.

    A sentence of your own gets a suggestion for each word that can be its gap.
    """
    from ..language.word_files import read_words
    from ..suggest import Options, Suggester

    suggester = Suggester(library, language, pack=pack)
    words_known = suggester.known_words(read_words(known)) if known else None
    options = Options(
        count, corpus, words_known, min_words, max_words, suggester.known_lemmas(block)
    )
    for word in words:
        result = suggester.suggest(word, options)
        if as_json:
            click.echo(json.dumps(asdict(result), ensure_ascii=False))
        else:
            _show(result, suggester.problems() if result.advice else [])
