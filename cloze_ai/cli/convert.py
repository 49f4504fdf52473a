"""`cloze-ai convert`."""

from pathlib import Path

import click

from ..library import Library
from .options import PATH, language_option, library_option, pack_option


@click.command(
    epilog="""\b
Example:
  cloze-ai convert google-bert/bert-base-multilingual-cased --lang sv -o sv-large
  cloze-ai library install sv-large"""
)
@click.argument("model")
@language_option
@click.option("-o", "--output", required=True, type=PATH, metavar="DIR", help="The pack to write.")
@click.option("--licence", default="", help="The model's licence.")
@pack_option
@library_option
def command(
    model: str, language: str, output: Path, licence: str, pack: Path | None, library: Library
) -> None:
    """Make a large pack of a masked language model: a Hugging Face name, or a folder."""
    from ..suggest.resources import load_resources
    from ..training.convert import convert_model

    manifest = convert_model(
        model, load_resources(library, language, pack).language, output, licence
    )
    megabytes = sum(path.stat().st_size for path in output.iterdir()) / 1e6
    click.echo(f"Wrote {output}: {manifest['words']:,} word pieces, {megabytes:.0f} MB.")
