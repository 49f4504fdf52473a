"""The commands that add to the library: `import`, `import-dictionary` and `download`."""

from pathlib import Path

import click

from ..errors import ClozeError
from ..language.codes import language_code
from ..library import Library
from ..library.catalogue import catalogue
from ..library.publishers import offer_named, offers_for
from ..messages import tr
from .library import echo_table, megabytes
from .options import (
    PATH,
    examples,
    files_argument,
    force_option,
    language_option,
    library_option,
    progress_bar,
)

_licence_option = click.option("--licence", default="", help=tr("Shown in the library's list."))


@click.command(
    help=tr(
        "Import sentences from files, archives or folders.\n\n"
        "Reads plain text, Leipzig, Språkbanken XML and VRT, CoNLL-U, Tatoeba, CSV, TSV, JSON "
        "Lines, wikiextractor, HTML, EPUB, SRT, WebVTT, TTML, ASS, RSS, Atom and e-readers' "
        "files. If one file fails, nothing is imported."
    ),
    epilog=examples(
        'cloze-ai import attasidor.xml.bz2 --lang sv --name "8 Sidor"',
        "cloze-ai import novel.epub subtitles/ --lang sv --name mine",
    ),
)
@files_argument
@language_option
@click.option("--name", help=tr("The corpus to make or add to. Default: the first file's name."))
@_licence_option
@force_option
@library_option
def import_corpus(
    files: tuple[Path, ...],
    language: str,
    name: str | None,
    licence: str,
    force: bool,
    library: Library,
) -> None:
    with progress_bar(tr("Importing")) as progress:
        report = library.import_corpus(
            files, language, name=name, licence=licence, force=force, progress=progress
        )
    click.echo(report.summary())


@click.command(
    help=tr(
        "Import a dictionary, for the definitions on cards.\n\n"
        "Reads Folkets lexikon, kaikki.org, StarDict, Yomitan, MDict, DSL, CC-CEDICT, dictd, "
        "WordNet, dict.cc, CSV and TSV. The language is that of the headwords."
    ),
    epilog=examples(
        "cloze-ai import-dictionary folkets_sv_en_public.xml --lang sv --name Folkets",
        "cloze-ai import-dictionary my-words.csv --lang sv",
    ),
)
@click.argument("file", type=PATH)
@language_option
@click.option("--name", help=tr("A dictionary of this name is replaced. Default: the file's name."))
@_licence_option
@force_option
@library_option
def import_dictionary(
    file: Path, language: str, name: str | None, licence: str, force: bool, library: Library
) -> None:
    with progress_bar(tr("Importing")) as progress:
        report = library.import_dictionary(
            file, language, name=name, licence=licence, force=force, progress=progress
        )
    click.echo(report.summary())


@click.command(
    help=tr("Fetch a corpus, dictionary or model from its publisher, or list those on offer."),
    epilog=examples(
        "cloze-ai download",
        "cloze-ai download folkets",
        "cloze-ai download --lang es --own de",
        "cloze-ai download tatoeba-es-de",
        "cloze-ai download multilingual",
        "cloze-ai download english --from ~/roberta-base",
    ),
)
@click.argument("name", required=False)
@click.option("--catalogue", "path", type=PATH, metavar="FILE", help=tr("A catalogue of your own."))
@click.option("--from", "folder", type=PATH, metavar="DIR", help=tr("A model's files, if at hand."))
@click.option(
    "--lang", "language", metavar="CODE", help=tr("List what there is for this language.")
)
@click.option(
    "--own", "native", default="en", metavar="CODE", help=tr("Your own language, for that list.")
)
@library_option
def download(
    name: str | None,
    path: Path | None,
    folder: Path | None,
    language: str | None,
    native: str,
    library: Library,
) -> None:
    listed = catalogue(path)
    if language:
        listed = offers_for(language_code(language), language_code(native), listed)
    offers = {offer.name.casefold(): offer for offer in listed}
    offer = offers.get(wanted := (name or "").casefold()) or offer_named(wanted)
    if folder and not (offer and offer.kind == "model"):
        models = ", ".join(o.name for o in offers.values() if o.kind == "model")
        raise ClozeError("--from needs the name of a model: {models}", models=models)
    if name is None:
        rows = [
            (o.name, o.kind, o.language or tr("all"), megabytes(o.size), o.title, o.licence)
            for o in offers.values()
        ]
        heading = tr("Name"), tr("Kind"), tr("Language"), tr("About"), tr("What"), tr("Licence")
        echo_table([heading, *rows])
        return
    if not offer:
        raise ClozeError(
            "{name}: not in the catalogue, which has: {names}; see more with --lang",
            name=name,
            names=", ".join(offers),
        )
    from ..library import downloads  # requests is slow to import

    if offer.kind == "model":
        click.echo(f"{offer.title} ({offer.repository}): {megabytes(offer.size)}; {offer.licence}.")
    with progress_bar(tr("Installing") if folder else tr("Downloading")) as progress:
        report = downloads.download(library, offer, progress, folder=folder)
    click.echo(report.summary())
