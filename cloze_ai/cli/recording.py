"""The recording that `deck` and `mine` share."""

import click

from ..cards.card import Draft
from ..cards.recording import Recorder
from ..messages import tr
from .options import flag, progress_bar

no_audio_option = flag("--no-audio", help=tr("The cards get no sound from a voice or a film."))
people_option = flag(
    "--wikimedia", help=tr("Fetch a person's recording of each word, if the dictionary links one.")
)


def recorded(recorder: Recorder, drafts: list[Draft]) -> list[Draft]:
    """The drafts with their sounds and frames. What was left out is told on standard error."""
    if recorder.has_work(drafts):
        with progress_bar(tr("Recording")) as progress:
            drafts = recorder.record_all(drafts, progress)
    for problem in recorder.problems:
        click.echo(f"cloze-ai: {problem}", err=True)
    return drafts
