"""`cloze-ai contrast`"""

from pathlib import Path

import click

from ..cards.card import Draft
from ..cards.contrast import SENTENCES, contrast_cards
from ..cards.recording import Recorder
from ..cards.search import MAX_WORDS, MIN_WORDS
from ..cards.wording import cards_text
from ..language.readings import Reading
from ..language.tokens import fold
from ..library import Library
from ..messages import tr
from .options import (
    flag,
    force_option,
    language_option,
    library_option,
    pack_option,
    path_option,
    progress_bar,
    subcommand,
)
from .recording import no_audio_option, recorded
from .suggest import echo_notes, styled


@subcommand(
    tr("Find sentences in which only one of two words fits, and make cards of them."),
    "contrast buy sell --lang en",
    "contrast ligga lägga --lang sv -o ligga.apkg",
)
@click.argument("pair", nargs=2, metavar="WORD OTHER")
@language_option
@click.option(
    "-n", "count", type=click.IntRange(1, 10), default=SENTENCES, help=tr("Cards for each word.")
)
@path_option("-o", "--output", metavar="FILE.apkg", help=tr("What to write."))
@flag("--type-answer", help=tr("The cards ask you to type the answer."))
@no_audio_option
@force_option
@pack_option
@library_option
def command(
    pair: tuple[str, str],
    language: str,
    count: int,
    output: Path | None,
    type_answer: bool,
    no_audio: bool,
    force: bool,
    pack: Path | None,
    library: Library,
) -> None:
    from ..suggest import Options, Suggester

    "".join(pair).encode()  # fails on bytes of another encoding, which a search would drop
    suggester = Suggester(library, language, pack=pack)
    options = Options(min_words=MIN_WORDS, max_words=MAX_WORDS)
    with progress_bar(tr("Finding sentences")) as progress:
        drafts = contrast_cards(pair, suggester, options, count, progress)
    for draft in drafts:
        click.echo(styled(draft.suggestion))
        echo_notes(draft.suggestion, draft.suggestion.definition, indent="  ")
    if output:
        drafts = recorded(Recorder(library, language, sound=not no_audio), drafts)
        _write(drafts, output, language, type_answer=type_answer, force=force)
        click.echo(tr("Wrote {cards} to {path}.", cards=cards_text(drafts), path=output))


def _write(
    drafts: list[Draft], output: Path, language: str, *, type_answer: bool, force: bool
) -> None:
    from ..notes.adding import add_drafts
    from ..notes.apkg import export_notes, scratch_collection
    from ..notes.settings import Settings
    from ..notes.written_decks import CardIdentity, check_keeps_cards, check_output, guids_for

    # The pair is part of a card's name, or Anki would take it for the word's ordinary card.
    firsts = (draft.suggestion for draft in drafts)
    names = [CardIdentity(fold(f"{one.word} ({one.hint})"), Reading("")) for one in firsts]
    settings = Settings(language=language, deck=output.stem, type_answer=type_answer, rotate=1)
    check_output(Path(), output, force=force)
    guids = guids_for(names, language, output)
    if not force:
        check_keeps_cards(output, guids, of_look_ups=False)
    with scratch_collection(settings) as col:
        add_drafts(col, drafts, settings)
        export_notes(col, dict(zip(sorted(col.find_notes("")), guids, strict=True)), output, b"")
