"""`cloze-ai mine`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import ClozeError
from ..language.tokens import bracketed
from ..library import Library
from .options import (
    PATH,
    doubtful_option,
    force_option,
    known_option,
    language_option,
    library_option,
    list_skipped,
    one_path,
    pack_option,
    progress_bar,
)

if TYPE_CHECKING:
    from ..library.texts import Text
    from ..suggest import Result
    from ..suggest.mining.new_words import Mined, NewWord


def _read(source: str, language: str, chapter: int | None, library: Library) -> "Text":
    from ..library.texts import TextReader, is_address

    reader = TextReader(library, language)
    with progress_bar("Reading") as progress:
        is_page = is_address(source) and not Path(source).exists()
        text = reader.page(source, progress) if is_page else reader.file(one_path(source), progress)
    if chapter is None:
        return text
    if chapter > len(text.chapters):
        names = "; ".join(f"{n} {name}" for n, name in enumerate(text.chapters, 1)) or "none"
        raise ClozeError(f"{source}: there is no chapter {chapter}; it has {names}")
    return text.chapter(text.chapters[chapter - 1])


def _coverage(mined: "Mined", listed: int) -> str:
    if not mined.total:
        again = "" if mined.words else " --again offers those that got a card before, too."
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


def _print_json(word: "NewWord", result: "Result") -> None:
    suggestions = list(map(asdict, result.suggestions))
    line = {"word": word.word, "count": word.count, "suggestions": suggestions}
    click.echo(json.dumps(line, ensure_ascii=False))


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
@click.option("--again", is_flag=True, help="Also offer the look-ups that have got a card.")
@click.option("--quick", is_flag=True, help="Do without the pretrained model.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a word.")
@click.option("-o", "--output", type=PATH, metavar="FILE.apkg", help="Write a card for each word.")
@doubtful_option
@force_option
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
    doubtful: bool,
    force: bool,
    pack: Path | None,
    library: Library,
) -> None:
    """List the new words of a text, each with a sentence that leads to it.

    FILE is anything that `import` reads, an e-reader's look-ups, or an article's address.
    """
    from ..language.word_files import read_words
    from ..library.done_look_ups import DoneLookUps
    from ..suggest import Options, Suggester

    deck = None
    if output:
        from ..notes.batch.deck_file import MinedDeck
        from ..notes.settings import Settings
        from ..notes.written_decks import check_output

        check_output(Path(source), output, force=force)
        deck = MinedDeck(doubtful=doubtful)
    text, suggester = (
        _read(source, language, chapter, library),
        Suggester(library, language, pack=pack),
    )
    options = Options(
        known=suggester.known_words(read_words(known)) if known else None, hurry=quick
    )
    done, of_look_ups = DoneLookUps(library, language), text.look_ups is not None
    with progress_bar("Finding words") as progress:
        mined = suggester.mine(text, options, () if again else done, progress)
    click.echo(_coverage(mined, len(mined.words[:count])), err=True)
    # A look-up that gets no card comes again in each run, and must not keep out the later ones.
    for word in mined.words if deck and of_look_ups else mined.words[:count]:
        result = suggester.suggest_new(word, options)
        (_print_json if as_json else _show)(word, result)
        if deck:
            deck.offer(word, result)
            if len(deck.words) == count:
                break
    if not (deck and output):
        return
    list_skipped(deck.skipped, deck.held_back, err=as_json)
    if not deck.words:
        raise ClozeError(f"{source}: no word got a card, so {output} was not written")
    settings = Settings(language=language, deck=output.stem)
    deck.write(output, settings, force=force, of_look_ups=of_look_ups)
    done.add(key for word in deck.words for key in word.keys)
    cards, skipped = len(deck.words), len(deck.skipped)
    click.echo(f"Wrote cards to {output}: {cards:,}; skipped {skipped:,}.", err=as_json)
