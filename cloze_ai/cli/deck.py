"""`cloze-ai deck`"""

from pathlib import Path

import click

from ..errors import ClozeError
from ..library import Library
from .options import (
    PATH,
    doubtful_option,
    force_option,
    known_option,
    language_option,
    library_option,
    list_skipped,
    pack_option,
    progress_bar,
)


@click.command(
    epilog="""\b
Examples:
  cloze-ai deck words.txt --lang sv -o words.apkg
  cloze-ai deck vocabulary.apkg --lang sv -o sentences.apkg -n 2 --least 30
  cloze-ai deck export.csv --lang sv -o sentences.apkg --column 2 --known known.txt
  cloze-ai deck words.txt --lang sv -o words.apkg --rotate 3"""
)
@click.argument("word_list", type=PATH)
@language_option
@click.option(
    "-o", "--output", type=PATH, required=True, metavar="FILE.apkg", help="What to write."
)
@click.option("--deck", metavar="NAME", help="The deck's name. Default: the output file's.")
@click.option("-n", "sentences", type=click.IntRange(1, 5), default=1, help="Cards for each word.")
@click.option(
    "--rotate",
    type=click.IntRange(1, 5),
    default=1,
    metavar="N",
    help="Up to N sentences on each card, another at each review.",
)
@click.option(
    "--least", type=click.IntRange(0, 100), default=0, help="The least guessability, in per cent."
)
@click.option("--column", metavar="N", help="The number or field name of the words' column.")
@click.option("--corpus", metavar="NAME", help="Search only this corpus.")
@click.option("--type-answer", is_flag=True, help="The cards ask you to type the answer.")
@click.option("--speak", is_flag=True, help="Anki reads the sentence aloud on the back.")
@click.option("--voice", metavar="CODE", help="Speak with a voice of this region, such as en_GB.")
@click.option("--quick", is_flag=True, help="Do without the pretrained model.")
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
    corpus: str | None,
    type_answer: bool,
    speak: bool,
    voice: str | None,
    quick: bool,
    doubtful: bool,
    force: bool,
    known: Path | None,
    pack: Path | None,
    library: Library,
) -> None:
    """Make an Anki deck of cloze cards.

    WORD_LIST has a word on each line, or is a CSV file, Anki's text export or an .apkg.
    """
    from ..notes.batch.deck_file import make_deck
    from ..notes.batch.wording import counted
    from ..notes.settings import Settings
    from ..notes.speech import chosen_voice, voice_code
    from ..suggest import Suggester

    voices = (voice_code(voice),) if voice else ()
    if voices and not chosen_voice(language, voices):
        raise ClozeError(f"{voice}: not a voice of the language {language}")
    if corpus:
        library.find(corpus, language)
    settings = Settings(
        language=language,
        corpus=corpus or "",
        deck=deck or output.stem,
        known_list=str(known or ""),
        type_answer=type_answer,
        speak=speak or bool(voices),
        voices=voices,
        rotate=rotate,
        batch_sentences=sentences,
        batch_guessability=least,
        batch_quick=quick,
    )
    suggester = Suggester(library, language, pack=pack)
    with progress_bar("Finding sentences") as progress:
        report = make_deck(
            word_list,
            output,
            suggester,
            settings,
            column=column or "",
            doubtful=doubtful,
            force=force,
            progress=progress,
        )
    for guess in report.guesses:
        click.echo(guess)
    for word, reason in report.warned:
        click.echo(f"Check {word}: {reason}")
    list_skipped(report.skipped, report.held_back)
    if not report.cards:
        raise ClozeError(f"{word_list}: no word got a card, so {output} was not written")
    cards = counted(report.cards, "card")
    cards += f" with {counted(report.sentences, 'sentence')}" * (rotate > 1)
    click.echo(f"Wrote {cards} to {output}; skipped {len(report.skipped):,}.")
