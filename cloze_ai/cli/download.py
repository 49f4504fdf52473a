from pathlib import Path

import click

from ..errors import ClozeError
from ..library import Library
from ..library.catalogue import catalogue
from .library import echo_table, megabytes
from .options import PATH, library_option, progress_bar


@click.command(
    epilog="""\b
Examples:
  cloze-ai download
  cloze-ai download folkets
  cloze-ai download multilingual
  cloze-ai download english --from ~/roberta-base"""
)
@click.argument("name", required=False)
@click.option("--catalogue", "path", type=PATH, metavar="FILE", help="A catalogue of your own.")
@click.option("--from", "folder", type=PATH, metavar="DIR", help="A model's files, if at hand.")
@library_option
def command(name: str | None, path: Path | None, folder: Path | None, library: Library) -> None:
    """Fetch a corpus, dictionary or model from its publisher, or list those on offer."""
    offers = {offer.name.casefold(): offer for offer in catalogue(path)}
    offer = offers.get((name or "").casefold())
    if folder and not (offer and offer.kind == "model"):
        models = ", ".join(o.name for o in offers.values() if o.kind == "model")
        raise ClozeError(f"--from needs the name of a model: {models}")
    if name is None:
        rows = [
            (o.name, o.kind, o.language or "all", megabytes(o.size), o.title, o.licence)
            for o in offers.values()
        ]
        echo_table([("Name", "Kind", "Language", "About", "What", "Licence"), *rows])
        return
    if not offer:
        raise ClozeError(f"{name}: not in the catalogue, which has: {', '.join(offers)}")
    from ..library.downloads import download  # requests is slow to import

    if offer.kind == "model":
        click.echo(f"{offer.title} ({offer.repository}): {megabytes(offer.size)}; {offer.licence}.")
    with progress_bar("Installing" if folder else "Downloading") as progress:
        report = download(library, offer, progress, folder=folder)
    click.echo(report.summary())
