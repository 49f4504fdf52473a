"""`cloze-ai suggest`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..cards.card import Word
from ..cards.search import search
from ..cards.wording import own_line_text, warnings_text
from ..language.tokens import bracketed
from ..library import Library
from ..messages import tr
from .options import (
    count_option,
    flag,
    known_in,
    known_option,
    language_option,
    library_option,
    pack_option,
    subcommand,
)

if TYPE_CHECKING:
    from ..suggest import Result, Suggestion


def styled(suggestion: "Suggestion") -> str:
    """The sentence for a terminal, with its gaps in brackets and in colour."""
    return bracketed(suggestion.sentence, suggestion.gaps, lambda gap: click.style(gap, "cyan"))


def _with_furigana(suggestion: "Suggestion") -> str:
    """The sentence with each sound in brackets after its word, or "" if it has none."""
    text = suggestion.sentence
    for _, end, sound in sorted(suggestion.furigana, reverse=True):
        text = f"{text[:end]}({sound}){text[end:]}"
    return text if suggestion.furigana else ""


def echo_notes(suggestion: "Suggestion", *notes: str | None, indent: str) -> None:
    """Print under a sentence what its back adds to it, a line of notes, and its warnings."""
    glossary = "; ".join(f"{word} = {gloss}" for word, gloss in suggestion.hard_words)
    lines = _with_furigana(suggestion), glossary, own_line_text(suggestion.in_place_of)
    for line in filter(None, lines):
        click.echo(indent + line)
    click.secho(indent + " · ".join(filter(None, (*notes, suggestion.source))), dim=True)
    if suggestion.warnings:
        click.secho(indent + warnings_text(suggestion.warnings), fg="yellow")


def _show(result: "Result") -> None:
    from ..suggest import Advice

    labels = [reading.label for reading in result.readings]
    listed = {each.reading.label for each in result.suggestions if each.reading}
    heads = [label for label in labels if label in listed] or labels[:1]
    click.secho(", ".join(heads) or result.query, bold=True)
    if others := ", ".join(label for label in labels if label not in heads):
        click.echo("  " + tr("Can also mean: {words}", words=others))
    is_mixed, above = len(heads) > 1 or not result.lemma, ""
    for number, each in enumerate(result.suggestions, 1):
        word = each.reading.label if is_mixed and each.reading else ""
        meaning = f"{word} = {each.definition}".lstrip() if each.definition else word
        if meaning not in ("", above):
            click.echo(f"  {meaning}")
        above = meaning
        rivals = tr("Rivals: {words}", words=", ".join(each.rivals)) if each.rivals else ""
        click.echo(f"  {number}. {styled(each)}")
        echo_notes(each, f"{each.guessability:.0%}", each.reason, rivals, indent="     ")
    if result.phrases:
        click.echo("  " + tr("Phrases with it: {phrases}", phrases=", ".join(result.phrases)))
    # Damage goes to standard error, once, when the command ends.
    if advice := [notice.text for notice in result.notices if notice.kind is not Advice.DAMAGED]:
        click.echo(f"  {' '.join(advice)}")


@subcommand(
    tr(
        "Rank the library's sentences by how well they lead to each word.\n\n"
        "A sentence of your own gets a suggestion for each word that can be its gap."
    ),
    'suggest fängelse "ett får" "tycka om" --lang sv',
    'suggest "en rätt - dish" --lang sv',
    'suggest "Bonden har ett får." --lang sv',
    "suggest umbrella --lang en -n 3 --json",
)
@click.argument("words", nargs=-1, required=True)
@language_option
@click.option("-n", "count", type=click.IntRange(1, 500), default=5, help=tr("Sentences a word."))
@click.option("--corpus", metavar="NAME", help=tr("Search this corpus alone."))
@count_option("--min-words", default=3, help=tr("The shortest sentence."))
@count_option("--max-words", default=40, help=tr("The longest sentence."))
@click.option(
    "--block", multiple=True, metavar="WORD", help=tr("Leave out sentences with this word.")
)
@known_option
@pack_option
@flag("--json", "as_json", help=tr("Print one JSON object a word."))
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
    from ..suggest import Options, Suggester

    "".join(words).encode()  # fails on bytes of another encoding, which a search would drop
    suggester = Suggester(library, language, pack=pack)
    words_known = suggester.known_words(known_in(known, language)) if known else None
    options = Options(
        count, corpus, words_known, min_words, max_words, suggester.known_lemmas(block)
    )
    for word in words:
        result = search(Word(word, reading=None), suggester, options)
        if as_json:
            click.echo(json.dumps(result.as_json(), ensure_ascii=False))
        else:
            _show(result)
