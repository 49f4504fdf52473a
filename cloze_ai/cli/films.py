"""The commands for the films that sentences come from."""

from pathlib import Path

import click

from ..corpus.clip import Film
from ..errors import ClozeError
from ..language.codes import language_code
from ..library import Library
from ..library.films import Films, films_of
from ..media.film_files import is_film
from ..messages import tr, tr_n
from .options import PATH, library_option, progress_bar, subcommand

own_option = click.option(
    "--own",
    "own_language",
    metavar="CODE",
    default="en",
    callback=lambda _context, _option, text: language_code(text),
    help=tr("Your own language, for a film's translations or a table's meanings."),
)


@subcommand(
    tr(
        "List the imported films.\n\n"
        "With PLACE, a file or a folder, first look there for those that were moved."
    ),
    "library films",
    "library films /media/disk/series",
    name="films",
)
@click.argument("place", type=PATH, required=False)
@library_option
def list_films(place: Path | None, library: Library) -> None:
    films = Films(library)
    if place:
        with progress_bar(tr("Looking")) as progress:
            found = films.locate(place, progress)
        if not found and not all(map(films.path, films.imported())):
            raise ClozeError("{path}: none of the missing films is there", path=place)
        click.echo(tr_n("Found {count} film.", "Found {count} films.", len(found)))
    for film in films.imported():
        shift = films.shift(film)
        where = films.path(film) or tr("{path} (missing)", path=film.path)
        click.echo(f"{where}  {shift:+g} s" if shift else where)


def _films_named(name: str, library: Library) -> list[Film]:
    films, path = Films(library), Path(name).absolute()
    if imported := [f for f in films.imported() if f.name == name or films.path(f) == path]:
        return imported
    if is_film(path) and path.is_file():
        return [Film(str(path), path.stat().st_size)]
    corpora = (item for item in library.named(name) if item.kind == "corpus")
    return [film for corpus in corpora for film in films_of(corpus)]


@subcommand(
    tr(
        "Shift a film's subtitles, for all later clips.\n\n"
        "FILM is a file, or a corpus for all its films. SECONDS is how much later than its "
        "subtitle a line is said; 0 undoes a shift."
    ),
    "library shift Bron.S01E02.mkv 1.5",
    "library shift Bron -0.4",
)
@click.argument("film")
@click.argument("seconds", type=float)
@library_option
def shift(film: str, seconds: float, library: Library) -> None:
    if not (named := _films_named(film, library)):
        raise ClozeError("{name}: neither a film nor a corpus with films", name=film)
    for one in named:
        Films(library).set_shift(one, seconds)
        click.echo(f"{one.name}  {seconds:+g} s")


shift.context_settings["ignore_unknown_options"] = True  # so that "-0.4" is a number
COMMANDS = list_films, shift
