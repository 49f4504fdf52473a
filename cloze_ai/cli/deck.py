"""`cloze-ai deck`"""

from functools import partial
from pathlib import Path

import click

from ..cards.card import Draft, State
from ..cards.plan import Plan, PlanRules
from ..cards.recording import Recorder
from ..cards.wording import cards_text, status
from ..errors import ClozeError
from ..library import Library
from ..messages import tr
from .films import own_option
from .options import (
    PATH,
    doubtful_option,
    flag,
    force_option,
    known_in,
    known_option,
    language_option,
    library_option,
    pack_option,
    path_option,
    progress_bar,
    rotate_option,
    subcommand,
)
from .recording import no_audio_option, people_option, recorded


@subcommand(
    tr(
        "Make an Anki deck of cloze cards.\n\n"
        "WORD_LIST has a word on each line, or is a table (CSV, Excel, Word or PDF), "
        "Anki's text export or an .apkg."
    ),
    "deck words.txt --lang sv -o words.apkg",
    "deck vocabulary.apkg --lang sv -o sentences.apkg -n 2 --least 30",
    "deck export.csv --lang sv -o sentences.apkg --column 2 --known known.txt",
    "deck words.txt --lang sv -o words.apkg --rotate 1",
)
@click.argument("word_list", type=PATH)
@language_option
@path_option("-o", "--output", required=True, metavar="FILE.apkg", help=tr("What to write."))
@click.option("--deck", metavar="NAME", help=tr("The deck's name. Default: the output file's."))
@click.option(
    "-n", "sentences", type=click.IntRange(1, 5), default=1, help=tr("Cards for each word.")
)
@rotate_option
@click.option(
    "--least",
    type=click.IntRange(0, 100),
    default=0,
    help=tr("The least guessability, in per cent."),
)
@click.option("--column", metavar="N", help=tr("The number or field name of the words' column."))
@own_option
@click.option("--corpus", metavar="NAME", help=tr("Search only this corpus."))
@flag("--type-answer", help=tr("The cards ask you to type the answer."))
@flag("--speak", help=tr("Anki reads the sentence aloud. Nothing is recorded."))
@click.option(
    "--voice", metavar="CODE", help=tr("Speak with a voice of this region, such as en_GB.")
)
@flag("--quick", help=tr("Do without the pretrained model."))
@no_audio_option
@people_option
@doubtful_option
@force_option
@known_option
@pack_option
@library_option
def command(
    word_list: Path,
    language: str,
    output: Path,
    deck: str | None,
    sentences: int,
    rotate: int,
    least: int,
    column: str | None,
    own_language: str,
    corpus: str | None,
    type_answer: bool,
    speak: bool,
    voice: str | None,
    quick: bool,
    no_audio: bool,
    wikimedia: bool,
    doubtful: bool,
    force: bool,
    known: Path | None,
    pack: Path | None,
    library: Library,
) -> None:
    from ..notes.apkg import scratch_collection
    from ..notes.deck_file import words_in_file, write_deck
    from ..notes.plans import new_plan
    from ..notes.settings import Settings
    from ..notes.sources import COMMON_WORDS
    from ..notes.speech import chosen_voice, voice_code
    from ..notes.written_decks import check_output
    from ..suggest import Suggester

    voices = (voice_code(voice),) if voice else ()
    if voices and not chosen_voice(language, voices):
        raise ClozeError("{voice}: not a voice of the language {code}", voice=voice, code=language)
    if corpus:
        library.find(corpus, language)
    speak = speak or bool(voices)
    recorder = Recorder(library, language, sound=not (no_audio or speak), people=wikimedia)
    settings = Settings(
        language=language,
        corpus=corpus or "",
        deck=deck or output.stem,
        known_list=str(known or ""),
        type_answer=type_answer,
        speak=speak,
        voices=voices,
        rotate=rotate,
    )
    rules = PlanRules(sentences, least / 100, quick=quick, rotate=rotate, doubtful=doubtful)
    suggester = Suggester(library, language, pack=pack)
    check_output(word_list, output, force=force)
    if known:
        known_in(known, language)
    with scratch_collection(settings) as col, progress_bar(tr("Finding sentences")) as progress:
        common = suggester.commonest(COMMON_WORDS)
        words, choices = words_in_file(col, word_list, language, column, common, own_language)
        plan = new_plan(col, words, suggester, settings, rules)
        plan.run(progress)
        record = partial(recorded, recorder)
        drafts = write_deck(col, plan, output, settings, force=force, record=record)
    for choice in choices:
        click.echo(choice)
    for card in plan.cards:
        if card.ticked and (warnings := "; ".join(card.warnings)):
            click.echo(tr("Check {word}: {warnings}", word=card.word.text, warnings=warnings))
    report_deck(plan, drafts, word_list, output)


def report_deck(
    plan: Plan, drafts: list[Draft], source: Path | str, output: Path, *, err: bool = False
) -> None:
    """Print each word that got no card with the reason, and then what was written."""
    left_out = [card for card in plan.cards if card.is_left_out]
    for card in left_out:
        reason = "; ".join(card.warnings) or status(card)
        click.echo(tr("Skipped {word}: {reason}", word=card.word.text, reason=reason), err=err)
    if doubtful := sum(card.state is State.DOUBTFUL for card in left_out):
        advice = tr("--doubtful adds the cards that may teach something false: {n}.", n=doubtful)
        click.echo(advice, err=err)
    if not drafts:
        raise ClozeError(
            "{source}: no word got a card, so {path} was not written", source=source, path=output
        )
    cards, skipped = cards_text(drafts), f"{len(left_out):,}"
    line = tr("Wrote {cards} to {path}; skipped {n}.", cards=cards, path=output, n=skipped)
    click.echo(line, err=err)
