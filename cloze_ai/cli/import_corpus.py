from pathlib import Path

import click

from ..library import Library
from .options import files_argument, force_option, language_option, library_option, progress_bar


@click.command(
    epilog="""\b
Examples:
  cloze-ai import attasidor.xml.bz2 --lang sv --name "8 Sidor"
  cloze-ai import novel.epub subtitles/ --lang sv --name mine"""
)
@files_argument
@language_option
@click.option("--name", help="The corpus to make or add to. Default: the first file's name.")
@click.option("--licence", default="", help="Shown in the library's list.")
@force_option
@library_option
def command(
    files: tuple[Path, ...],
    language: str,
    name: str | None,
    licence: str,
    force: bool,
    library: Library,
) -> None:
    """Import sentences from files, archives or folders.

    Reads plain text, Leipzig, Språkbanken XML and VRT, CoNLL-U, Tatoeba, CSV, TSV, JSON Lines,
    wikiextractor, HTML, EPUB, SRT, WebVTT, TTML, ASS, RSS, Atom and e-readers' files. If one file
    fails, nothing is imported.
    """
    with progress_bar("Importing") as progress:
        report = library.import_corpus(
            files, language, name=name, licence=licence, force=force, progress=progress
        )
    click.echo(report.summary())
