"""The commands that fill and arrange the library."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import click

from ..errors import ClozeError
from ..language.codes import language_code
from ..library import Item, Library
from ..library.catalogue import Offer, catalogue
from ..library.publishers import offer_named, offers_for
from ..messages import tr
from . import films
from .options import (
    PATH,
    examples,
    files_argument,
    flag,
    folder_option,
    force_option,
    language_option,
    library_option,
    path_option,
    progress_bar,
    subcommand,
)

_KINDS = {
    "corpus": tr("corpus"),
    "dictionary": tr("dictionary"),
    "pack": tr("pack"),
    "model": tr("model"),
    "voice": tr("voice"),
    "starter": tr("starter"),
}
_licence_option = click.option("--licence", default="", help=tr("Shown in the library's list."))
_code_option = partial(click.option, metavar="CODE")


def _megabytes(size: int) -> str:
    return f"{max(size / 1e6, 0.1):,.1f} MB" if size else ""


def _first_cells(thing: Item | Offer) -> tuple[str, str, str]:
    language = thing.language or (tr("all") if thing.kind == "model" else "")
    return thing.name, _KINDS.get(thing.kind, thing.kind), language


def _echo_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print rows that start with `_first_cells` and end with a licence. `headings` are between."""
    rows = [(tr("Name"), tr("Kind"), tr("Language"), *headings, tr("Licence")), *rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


@subcommand(
    tr(
        "Import sentences from files, archives or folders.\n\n"
        "Reads plain text, Leipzig, Språkbanken XML and VRT, CoNLL-U, Tatoeba, CSV, TSV, JSON "
        "Lines, wikiextractor, HTML, EPUB, Word, Excel, PDF, subtitles, RSS, Atom and e-readers' "
        "files. If one file fails, nothing is imported."
    ),
    'import attasidor.xml.bz2 --lang sv --name "8 Sidor"',
    "import Bron.S01E02.mkv --lang sv --own en",
    "import novel.epub subtitles/ --lang sv --name mine",
)
@files_argument
@language_option
@click.option("--name", help=tr("The corpus to make or add to. Default: the first file's name."))
@films.own_option
@_licence_option
@force_option
@library_option
def import_corpus(files: Sequence[Path], library: Library, **options: Any) -> None:
    with progress_bar(tr("Importing")) as progress:
        report = library.import_corpus(files, progress=progress, **options)
    click.echo(report.summary())


@subcommand(
    tr(
        "Import a dictionary, for the definitions on cards.\n\n"
        "Reads Folkets lexikon, kaikki.org, StarDict, Yomitan, MDict, DSL, CC-CEDICT, dictd, "
        "WordNet, dict.cc, CSV and TSV. The language is that of the headwords."
    ),
    "import-dictionary folkets_sv_en_public.xml --lang sv --name Folkets",
    "import-dictionary my-words.csv --lang sv",
)
@click.argument("file", type=PATH)
@language_option
@click.option("--name", help=tr("A dictionary of this name is replaced. Default: the file's name."))
@films.own_option
@_licence_option
@force_option
@library_option
def import_dictionary(file: Path, library: Library, **options: Any) -> None:
    with progress_bar(tr("Importing")) as progress:
        report = library.import_dictionary(file, progress=progress, **options)
    click.echo(report.summary())


def _offers_by_name(path: Path | None, language: str | None, native: str) -> dict[str, Offer]:
    offers = catalogue(path)
    if language:
        offers = offers_for(language_code(language), language_code(native), offers)
    return {offer.name.casefold(): offer for offer in offers}


@subcommand(
    tr("Fetch a corpus, dictionary, model or voice from its publisher, or list those on offer."),
    "download",
    "download folkets",
    "download --lang es --own de",
    "download tatoeba-es-de",
    "download multilingual",
    "download voice-en",
    "download english --from ~/roberta-base",
)
@click.argument("name", required=False)
@path_option("--catalogue", "path", metavar="FILE", help=tr("A catalogue of your own."))
@folder_option("--from", "folder", help=tr("A model's files, if at hand."))
@_code_option("--lang", "language", help=tr("List what there is for this language."))
@_code_option("--own", "native", default="en", help=tr("Your own language, for that list."))
@library_option
def download(name: str | None, folder: Path | None, library: Library, **listing: Any) -> None:
    offers = _offers_by_name(**listing)
    offer = offers.get(wanted := (name or "").casefold()) or offer_named(wanted)
    if folder and not (offer and offer.files):
        models = ", ".join(o.name for o in offers.values() if o.kind == "model")
        raise ClozeError("--from needs the name of a model: {models}", models=models)
    if name is None:
        rows = [(*_first_cells(o), _megabytes(o.size), o.title, o.licence) for o in offers.values()]
        _echo_table([tr("About"), tr("What")], rows)
        return
    if not offer:
        raise ClozeError(
            "{name}: not in the catalogue, which has: {names}; see more with --lang",
            name=name,
            names=", ".join(offers),
        )
    from ..library import downloads  # requests is slow to import

    if offer.files:
        size = _megabytes(offer.size)
        click.echo(f"{offer.title} ({offer.repository}): {size}; {offer.licence}.")
    with progress_bar(tr("Installing") if folder else tr("Downloading")) as progress:
        report = downloads.download(library, offer, progress, folder=folder)
    click.echo(report.summary())


def _row(item: Item) -> tuple[str, ...]:
    state = tr("unusable") if item.problem else tr("on") if item.enabled else tr("off")
    return *_first_cells(item), f"{item.count:,}", _megabytes(item.size), state, item.licence


@click.group(
    help=tr("List and arrange your corpora, dictionaries, packs and models."),
    invoke_without_command=True,
    epilog=examples(
        "library --json",
        "library remove news",
        "library off starter --lang sv",
        "library move Folkets up",
        "library feed https://example.org/rss --lang sv",
    ),
)
@flag("--json", "as_json", help=tr("Print one JSON list."))
@library_option
def group(as_json: bool, library: Library) -> None:
    if click.get_current_context().invoked_subcommand:
        return
    items = library.items()
    if as_json:
        click.echo(json.dumps([asdict(item) for item in items], default=str))
    else:
        _echo_table([tr("Count"), tr("Size"), tr("State")], list(map(_row, items)))
    for item in items:
        if item.problem:
            click.echo(f"cloze-ai: {item.problem}", err=True)


_action = partial(subcommand, of=group)
for _command in films.COMMANDS:
    group.add_command(_command)


@_action(tr("Delete a corpus, dictionary, pack or model."), "library remove news")
@click.argument("name")
@library_option
def remove(name: str, library: Library) -> None:
    library.remove(library.find(name))
    click.echo(tr("Removed {name}.", name=name))


@_action(tr("Give an item another name."), 'library rename attasidor "8 Sidor"')
@click.argument("name")
@click.argument("new_name")
@library_option
def rename(name: str, new_name: str, library: Library) -> None:
    library.rename(library.find(name), new_name)


def _add_switch(state: str, summary: str) -> None:
    @_action(summary, f"library {state} starter", name=state)
    @click.argument("name")
    @_code_option("--lang", "language", help=tr("Only this language's starter."))
    @library_option
    def switch(name: str, language: str | None, library: Library) -> None:
        for item in library.named(name, language) or [library.find(name, language)]:
            library.switch(item, state == "on")


_add_switch("on", tr("Use an item in searches."))
_add_switch("off", tr("Leave an item out of searches, but keep it."))


@_action(tr("Change the order. The first dictionary is asked first."), "library move Folkets up 2")
@click.argument("name")
@click.argument("direction", type=click.Choice(["up", "down"]))
@click.argument("places", type=click.IntRange(1), default=1)
@library_option
def move(name: str, direction: str, places: int, library: Library) -> None:
    library.move(library.find(name), places if direction == "down" else -places)


@_action(tr("Install a language pack from a zip or a folder."), "library install german.zip")
@click.argument("pack", type=PATH)
@library_option
def install(pack: Path, library: Library) -> None:
    item = library.install_pack(pack)
    click.echo(tr("Installed {name} ({language}).", name=item.name, language=item.language))


@_action(tr("Add an RSS or Atom feed."), "library feed https://example.org/rss --lang sv")
@click.argument("url")
@language_option
@click.option("--name", help=tr("The corpus to make of it. Default: the feed's title."))
@force_option
@library_option
def feed(url: str, language: str, library: Library, **options: Any) -> None:
    from ..library.feeds import add_feed  # requests is slow to import

    with progress_bar(tr("Fetching")) as progress:
        report = add_feed(library, url, language, progress, **options)
    click.echo(report.summary())


@_action(tr("Fetch the new articles of one feed, or of all that are on."), "library refresh")
@click.argument("name", required=False)
@force_option
@library_option
def refresh(name: str | None, force: bool, library: Library) -> None:
    from ..library.feeds import refresh_feed

    feeds = [library.find(name)] if name else [i for i in library.items() if i.feed and i.enabled]
    if not feeds:
        raise ClozeError("The library has no feed; add one with: cloze-ai library feed URL")
    failures = []
    for item in feeds:
        try:
            click.echo(refresh_feed(library, item, force=force).summary())
        except ClozeError as error:
            failures.append(str(error))
    if failures:
        raise ClozeError("; ".join(failures))
