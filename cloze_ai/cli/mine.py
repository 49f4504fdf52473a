"""`cloze-ai mine`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import ClozeError
from ..language.tokens import bracketed
from ..library import Library
from .options import PATH, known_option, language_option, library_option, pack_option, progress_bar

if TYPE_CHECKING:
    from ..library.texts import Text
    from ..suggest import Result
    from ..suggest.mining import Mined, NewWord


def _read(source: str, language: str, chapter: int | None, library: Library) -> "Text":
    from ..library.texts import TextReader, is_address

    reader = TextReader(library, language)
    with progress_bar("Reading") as progress:
        is_page = is_address(source) and not Path(source).exists()
        text = reader.page(source, progress) if is_page else reader.file(Path(source), progress)
    if chapter is None:
        return text
    if chapter > len(text.chapters):
        names = "; ".join(f"{n} {name}" for n, name in enumerate(text.chapters, 1)) or "none"
        raise ClozeError(f"{source}: there is no chapter {chapter}; it has {names}")
    return text.chapter(text.chapters[chapter - 1])


def _coverage(mined: "Mined", listed: int) -> str:
    if not mined.total:
        again = "" if mined.words else " --again offers those of earlier runs too."
        return f"New words: {len(mined.words):,}.{again}"
    said = f"Coverage: you know {mined.coverage():.1%} of {mined.total:,} words"
    if not listed:
        return f"{said}. None is new."
    after = mined.coverage(mined.words[:listed])
    return f"{said}; {after:.1%} with these {listed:,} of the {len(mined.words):,} new ones."


def _show(word: "NewWord", result: "Result") -> None:
    click.secho(f"{word.word} ×{word.count}", bold=True)
    for found in result.suggestions[:1]:
        text = bracketed(found.sentence, found.gaps, lambda gap: click.style(gap, "cyan"))
        click.echo(f"  {text}")
        notes = (found.definition, f"{found.guessability:.0%}", found.source)
        click.secho(f"  {' · '.join(filter(None, notes))}", dim=True)
        if found.warnings:
            click.secho(f"  Check: {'; '.join(found.warnings)}", fg="yellow")
    if result.advice:
        click.echo(f"  {result.advice}")


@click.command(
    epilog="""\b
Examples:
  cloze-ai mine article.html --lang sv --known known.txt
  cloze-ai mine novel.epub --lang es --chapter 3 -n 20 -o chapter3.apkg
  cloze-ai mine vocab.db --lang de --json"""
)
@click.argument("source", metavar="FILE")
@language_option
@known_option
@click.option("-n", "count", type=click.IntRange(1), default=50, help="The most words to list.")
@click.option("--chapter", type=click.IntRange(1), metavar="N", help="One chapter of a book.")
@click.option("--again", is_flag=True, help="Offer an e-reader's earlier look-ups too.")
@click.option("--quick", is_flag=True, help="Do without the pretrained model.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a word.")
@click.option("-o", "--output", type=PATH, metavar="FILE.apkg", help="Write a card for each word.")
@pack_option
@library_option
def command(
    source: str,
    language: str,
    known: Path | None,
    count: int,
    chapter: int | None,
    again: bool,
    quick: bool,
    as_json: bool,
    output: Path | None,
    pack: Path | None,
    library: Library,
) -> None:
    """List the new words of a text, each with a sentence that leads to it.

    FILE is anything that `import` reads, an e-reader's look-ups, or an article's address.
    """
    from ..language.word_files import read_words
    from ..library.offered import Offered
    from ..suggest import Options, Suggester

    if output:
        from ..notes.batch.deck_file import check_output, write_deck
        from ..notes.settings import Settings

        check_output(Path(source), output)
    text, suggester = (
        _read(source, language, chapter, library),
        Suggester(library, language, pack=pack),
    )
    options = Options(
        known=suggester.known_words(read_words(known)) if known else None, hurry=quick
    )
    offered = Offered(library, language)
    with progress_bar("Finding words") as progress:
        mined = suggester.mine(text, options, offered.among(() if again else text.keys), progress)
    words, results = mined.words[:count], []
    click.echo(_coverage(mined, len(words)), err=True)
    for word in words:
        results.append(result := suggester.suggest_new(word, options))
        if as_json:
            suggestions = list(map(asdict, result.suggestions))
            line = {"word": word.word, "count": word.count, "suggestions": suggestions}
            click.echo(json.dumps(line, ensure_ascii=False))
        else:
            _show(word, result)
    if output:
        settings = Settings(language=language, deck=output.stem)
        if not (cards := write_deck((r.suggestions for r in results), output, settings)):
            raise ClozeError(f"{source}: no word got a card, so {output} was not written")
        skipped = len(words) - len(cards)
        click.echo(f"Wrote cards to {output}: {len(cards):,}; skipped {skipped:,}.", err=as_json)
    offered.add(key for word in words for key in word.keys)
