"""`cloze-ai convert`."""

from pathlib import Path

import click

from ..messages import tr
from .options import PATH, language_option, library_option, progress_bar


@click.command(
    help=tr("Make a large pack of a BERT or a RoBERTa: a Hugging Face name, or a folder."),
    epilog=tr("""\b
Example:
  cloze-ai convert google-bert/bert-base-multilingual-cased --lang sv -o sv-large
  cloze-ai library install sv-large"""),
)
@click.argument("model")
@language_option
@click.option(
    "-o", "--output", required=True, type=PATH, metavar="DIR", help=tr("The pack to write.")
)
@click.option("--licence", default="", help=tr("The model's licence."))
@click.option("--pack", hidden=True, expose_value=False)  # every command about packs takes it
@library_option
def command(model: str, language: str, output: Path, licence: str, **_: object) -> None:
    from ..library.hub import bytes_in
    from ..library.models import write_large_pack
    from ..training.staging import check_pack_output, staged_pack

    check_pack_output(output)
    with progress_bar(tr("Converting")) as progress, staged_pack(output) as new:
        pieces = write_large_pack(model, language, licence, new, progress)
    (output / "model.onnx").unlink(missing_ok=True)  # the network of the pack that was replaced
    size = bytes_in(output) / 1e6
    click.echo(
        tr("Wrote {path}: {n:,} word pieces, {size:.0f} MB.", path=output, n=pieces, size=size)
    )
