"""`cloze-ai mine`."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..cards.card import Card
from ..cards.mining import mine_text, words_in
from ..cards.plan import Plan, PlanRules
from ..cards.recording import Recorder
from ..cards.search import MAX_WORDS, MIN_WORDS
from ..errors import ClozeError
from ..library import Library
from ..messages import tr
from .deck import report_deck
from .films import own_option
from .options import (
    count_option,
    doubtful_option,
    flag,
    force_option,
    known_in,
    known_option,
    language_option,
    library_option,
    one_path,
    pack_option,
    path_option,
    progress_bar,
    rotate_option,
    subcommand,
)
from .recording import no_audio_option, people_option, recorded
from .suggest import echo_notes, styled

if TYPE_CHECKING:
    from ..library.texts import Text
    from ..suggest.mining.new_words import Mined, NewWord


def _read(source: str, language: str, own_language: str, chapter: int | None) -> "Text":
    from ..library.texts import TextReader, is_address

    reader = TextReader(language, own_language)
    with progress_bar(tr("Reading")) as progress:
        is_page = is_address(source) and not Path(source).exists()
        text = reader.page(source, progress) if is_page else reader.file(one_path(source), progress)
    if text.warning:
        click.echo(tr("cloze-ai: warning: {problem}", problem=text.warning), err=True)
    if chapter is None:
        return text
    if chapter > len(text.chapters):
        names = "; ".join(f"{n} {name}" for n, name in enumerate(text.chapters, 1))
        raise ClozeError(
            "{source}: there is no chapter {chapter}; it has {names}",
            source=source,
            chapter=chapter,
            names=names or tr("none"),
        )
    return text.chapter(text.chapters[chapter - 1])


def _coverage(mined: "Mined", listed: int) -> str:
    if not mined.total:
        if mined.words:
            return tr("New words: {new}.", new=f"{len(mined.words):,}")
        return tr("New words: 0. --again offers those that got a card before, too.")
    now, total = f"{mined.coverage():.1%}", f"{mined.total:,}"
    if not listed:
        return tr("Coverage: you know {now} of {total} words. None is new.", now=now, total=total)
    return tr(
        "Coverage: you know {now} of {total} words; {later} with these {listed} of the {new} new"
        " ones.",
        now=now,
        total=total,
        later=f"{mined.coverage(mined.words[:listed]):.1%}",
        listed=f"{listed:,}",
        new=f"{len(mined.words):,}",
    )


def _show(word: "NewWord", card: Card, *, as_json: bool, is_for_deck: bool) -> None:
    """Print a word's suggestions. In a deck its card's comes first, as the best may be taken."""
    suggestions = list(card.candidates)
    if is_for_deck:
        suggestions.sort(key=lambda each: each is not card.suggestion)
    if as_json:
        objects = [each.as_json() for each in suggestions]
        line = {"word": word.word, "count": word.count, "suggestions": objects}
        click.echo(json.dumps(line, ensure_ascii=False))
        return
    click.secho(f"{word.word} ×{word.count}", bold=True)
    for first in suggestions[:1]:
        click.echo(f"  {styled(first)}")
        echo_notes(first, first.definition, f"{first.guessability:.0%}", indent="  ")
    if card.result and card.result.advice:
        click.echo(f"  {card.result.advice}")


@subcommand(
    tr(
        "List the new words of a text, each with a sentence that leads to it.\n\n"
        "FILE is anything that `import` reads, an e-reader's look-ups, or an article's address."
    ),
    "mine article.html --lang sv --known known.txt",
    "mine novel.epub --lang es --chapter 3 -n 20 -o chapter3.apkg",
    "mine Bron.S01E02.mkv --lang sv -o bron.apkg",
    "mine vocab.db --lang de --json",
)
@click.argument("source", metavar="FILE")
@language_option
@own_option
@known_option
@count_option("-n", "count", default=50, help=tr("The most words to list."))
@count_option("--chapter", metavar="N", help=tr("One chapter of a book, or episode of a season."))
@flag("--again", help=tr("Also offer the look-ups that have got a card."))
@flag("--quick", help=tr("Do without the pretrained model."))
@flag("--json", "as_json", help=tr("Print one JSON object a word."))
@path_option("-o", "--output", metavar="FILE.apkg", help=tr("Write a card for each word."))
@rotate_option
@no_audio_option
@people_option
@doubtful_option
@force_option
@pack_option
@library_option
def command(
    source: str,
    language: str,
    own_language: str,
    known: Path | None,
    count: int,
    chapter: int | None,
    again: bool,
    quick: bool,
    as_json: bool,
    output: Path | None,
    rotate: int,
    no_audio: bool,
    wikimedia: bool,
    doubtful: bool,
    force: bool,
    pack: Path | None,
    library: Library,
) -> None:
    from ..library.texts import DoneLookUps
    from ..suggest import Options, Suggester

    if output:  # only a deck needs the package anki
        from ..notes.apkg import scratch_collection
        from ..notes.deck_file import write_deck
        from ..notes.settings import Settings
        from ..notes.written_decks import check_output

        check_output(Path(source), output, force=force)
    text = _read(source, language, own_language, chapter)
    suggester = Suggester(library, language, pack=pack)
    known_words = suggester.known_words(known_in(known, language)) if known else None
    options = Options(known=known_words, min_words=MIN_WORDS, max_words=MAX_WORDS)
    done, of_look_ups = DoneLookUps(library, language), text.look_ups is not None
    with progress_bar(tr("Finding words")) as progress:
        mined = mine_text(text, suggester, options, progress, done=() if again else done)
    click.echo(_coverage(mined, len(mined.words[:count])), err=True)
    rules = PlanRules(quick=quick, rotate=rotate if output else 1, doubtful=doubtful)
    plan = Plan(words_in(mined), suggester, options, rules)
    with_cards: list[NewWord] = []
    # A look-up that gets no card comes again in each run, and must not keep out the later ones.
    for word in mined.words if output and of_look_ups else mined.words[:count]:
        plan.plan_next()
        _show(word, plan.cards[-1], as_json=as_json, is_for_deck=bool(output))
        if plan.cards[-1].ticked:
            with_cards.append(word)
        if len(with_cards) == count:
            break
    if output:
        settings = Settings(language=language, deck=output.stem, rotate=rotate)
        record = partial(
            recorded, Recorder(library, language, sound=not no_audio, people=wikimedia)
        )
        with scratch_collection(settings) as col:
            drafts = write_deck(
                col, plan, output, settings, force=force, of_look_ups=of_look_ups, record=record
            )
        done.add(key for word in with_cards for key in word.keys)
        report_deck(plan, drafts, source, output, err=as_json)
