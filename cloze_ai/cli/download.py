from pathlib import Path

import click

from ..errors import ClozeError
from ..language.codes import language_code
from ..library import Library
from ..library.catalogue import catalogue
from ..library.publishers import offer_named, offers_for
from .library import echo_table, megabytes
from .options import PATH, library_option, progress_bar


@click.command(
    epilog="""\b
Examples:
  cloze-ai download
  cloze-ai download folkets
  cloze-ai download --lang es --own de
  cloze-ai download tatoeba-es-de
  cloze-ai download multilingual
  cloze-ai download english --from ~/roberta-base"""
)
@click.argument("name", required=False)
@click.option("--catalogue", "path", type=PATH, metavar="FILE", help="A catalogue of your own.")
@click.option("--from", "folder", type=PATH, metavar="DIR", help="A model's files, if at hand.")
@click.option("--lang", "language", metavar="CODE", help="List what there is for this language.")
@click.option("--own", default="en", metavar="CODE", help="Your own language, for that list.")
@library_option
def command(
    name: str | None,
    path: Path | None,
    folder: Path | None,
    language: str | None,
    own: str,
    library: Library,
) -> None:
    """Fetch a corpus, dictionary or model from its publisher, or list those on offer."""
    listed = catalogue(path)
    if language:
        listed = offers_for(language_code(language), language_code(own), listed)
    offers = {offer.name.casefold(): offer for offer in listed}
    offer = offers.get(wanted := (name or "").casefold()) or offer_named(wanted)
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
        names = ", ".join(offers)
        raise ClozeError(f"{name}: not in the catalogue, which has: {names}; see more with --lang")
    from ..library.downloads import download  # requests is slow to import

    if offer.kind == "model":
        click.echo(f"{offer.title} ({offer.repository}): {megabytes(offer.size)}; {offer.licence}.")
    with progress_bar("Installing" if folder else "Downloading") as progress:
        report = download(library, offer, progress, folder=folder)
    click.echo(report.summary())
