"""`cloze-ai report`."""

from pathlib import Path

import click

from ..files.damage import despite_damage
from ..files.documents import Progress
from ..library import Library
from .options import (
    force_option,
    language_option,
    library_option,
    pack_option,
    page_option,
    progress_bar,
)


@click.command(epilog="Example: cloze-ai report --lang sv -o report.html")
@language_option
@page_option
@force_option
@click.option("--sentences", type=click.IntRange(1), default=1000, help="The sample of a corpus.")
@pack_option
@library_option
def command(
    language: str, output: Path, force: bool, sentences: int, pack: Path | None, library: Library
) -> None:
    """Write an HTML page with plots of a pack's training and of the library's corpora."""
    from ..suggest.resources import load_resources, packs_of
    from ..training.page import check_replaceable
    from ..training.report import report_page

    if not force:
        check_replaceable(output)

    @despite_damage
    def write(progress: Progress) -> None:
        trained, resources = (
            packs_of(library, language, pack)[0],
            load_resources(library, language, pack),
        )
        report_page(trained, resources, sentences, progress).write(output)

    with progress_bar("Scoring") as progress:
        write(progress)
    click.echo(f"Wrote {output}.")
