from pathlib import Path

import click

from ..library import Library
from .options import PATH, force_option, language_option, library_option, progress_bar


@click.command(
    epilog="""\b
Examples:
  cloze-ai import-dictionary folkets_sv_en_public.xml --lang sv --name Folkets
  cloze-ai import-dictionary my-words.csv --lang sv"""
)
@click.argument("file", type=PATH)
@language_option
@click.option("--name", help="A dictionary of this name is replaced. Default: the file's name.")
@click.option("--licence", default="", help="Shown in the library's list.")
@force_option
@library_option
def command(
    file: Path, language: str, name: str | None, licence: str, force: bool, library: Library
) -> None:
    """Import a dictionary, for the definitions on cards.

    Reads Folkets lexikon, kaikki.org, StarDict, Yomitan, MDict, DSL, CC-CEDICT, dictd, WordNet,
    dict.cc, CSV and TSV. The language is that of the headwords.
    """
    with progress_bar("Importing") as progress:
        report = library.import_dictionary(
            file, language, name=name, licence=licence, force=force, progress=progress
        )
    click.echo(report.summary())
