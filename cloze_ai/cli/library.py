"""`cloze-ai library` and its subcommands."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from ..errors import ClozeError
from ..library import Item, Library
from ..messages import tr
from .options import PATH, examples, force_option, language_option, library_option, progress_bar


def megabytes(size: int) -> str:
    return f"{max(size / 1e6, 0.1):,.1f} MB" if size else ""


def echo_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def _row(item: Item) -> tuple[str, ...]:
    state = tr("on") if item.enabled else tr("off")
    if item.problem:
        state = tr("unusable")
    language = item.language or (tr("all") if item.kind == "model" else "")
    amounts = f"{item.count:,}", megabytes(item.size)
    return item.name, item.kind, language, *amounts, state, item.licence


@click.group(
    help=tr("List and arrange your corpora, dictionaries, packs and models."),
    invoke_without_command=True,
    epilog=examples(
        "cloze-ai library --json",
        "cloze-ai library remove news",
        "cloze-ai library off starter --lang sv",
        "cloze-ai library move Folkets up",
        "cloze-ai library feed https://example.org/rss --lang sv",
    ),
)
@click.option("--json", "as_json", is_flag=True, help=tr("Print one JSON list."))
@library_option
def command(as_json: bool, library: Library) -> None:
    if click.get_current_context().invoked_subcommand:
        return
    items = library.items()
    if as_json:
        click.echo(json.dumps([asdict(item) for item in items], default=str))
    else:
        amounts = tr("Count"), tr("Size")
        heading = tr("Name"), tr("Kind"), tr("Language"), *amounts, tr("State"), tr("Licence")
        echo_table([heading, *map(_row, items)])
    for item in items:
        if item.problem:
            click.echo(f"cloze-ai: {item.problem}", err=True)


@command.command(
    help=tr("Delete a corpus, dictionary, pack or model."),
    epilog=examples("cloze-ai library remove news"),
)
@click.argument("name")
@library_option
def remove(name: str, library: Library) -> None:
    library.remove(library.find(name))
    click.echo(tr("Removed {name}.", name=name))


@command.command(
    help=tr("Give an item another name."),
    epilog=examples('cloze-ai library rename attasidor "8 Sidor"'),
)
@click.argument("name")
@click.argument("new_name")
@library_option
def rename(name: str, new_name: str, library: Library) -> None:
    library.rename(library.find(name), new_name)


def _add_switch(state: str, summary: str) -> None:
    @command.command(state, help=summary, epilog=examples(f"cloze-ai library {state} starter"))
    @click.argument("name")
    @click.option("--lang", "language", metavar="CODE", help=tr("Only this language's starter."))
    @library_option
    def switch(name: str, language: str | None, library: Library) -> None:
        for item in library.named(name, language) or [library.find(name, language)]:
            library.switch(item, state == "on")


_add_switch("on", tr("Use an item in searches."))
_add_switch("off", tr("Leave an item out of searches, but keep it."))


@command.command(
    help=tr("Change the order. The first dictionary is asked first."),
    epilog=examples("cloze-ai library move Folkets up 2"),
)
@click.argument("name")
@click.argument("direction", type=click.Choice(["up", "down"]))
@click.argument("places", type=click.IntRange(1), default=1)
@library_option
def move(name: str, direction: str, places: int, library: Library) -> None:
    library.move(library.find(name), places if direction == "down" else -places)


@command.command(
    help=tr("Install a language pack from a zip or a folder."),
    epilog=examples("cloze-ai library install german.zip"),
)
@click.argument("pack", type=PATH)
@library_option
def install(pack: Path, library: Library) -> None:
    item = library.install_pack(pack)
    click.echo(tr("Installed {name} ({language}).", name=item.name, language=item.language))


@command.command(
    help=tr("Add an RSS or Atom feed as a corpus."),
    epilog=examples("cloze-ai library feed https://example.org/rss --lang sv"),
)
@click.argument("url")
@language_option
@click.option("--name", help=tr("Default: the feed's title."))
@force_option
@library_option
def feed(url: str, language: str, name: str | None, force: bool, library: Library) -> None:
    from ..library.feeds import add_feed  # requests is slow to import

    with progress_bar(tr("Fetching")) as progress:
        report = add_feed(library, url, language, progress, name=name, force=force)
    click.echo(report.summary())


@command.command(
    help=tr("Fetch the new articles of one feed, or of all that are on."),
    epilog=examples("cloze-ai library refresh"),
)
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
