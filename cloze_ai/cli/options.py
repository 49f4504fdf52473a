"""Options and progress bars that several commands share."""

import glob
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from ..errors import ClozeError
from ..files.progress import Progress
from ..language.codes import language_code
from ..library import Library
from ..messages import tr, tr_n

HOME_HELP = tr("The library's folder. Default: $CLOZE_AI_HOME, else your data folder.")
_SHELL_EXPANDS = os.name != "nt"


def _expanded(text: str) -> list[str]:
    """Expand what Windows's shells leave to the program: "~", "%TEMP%" and "*.txt"."""
    if _SHELL_EXPANDS or os.path.lexists(text):
        return [text]
    text = os.path.expandvars(os.path.expanduser(text))  # noqa: PTH111 - it never raises
    return sorted(glob.glob(text, recursive=True)) or [text]  # noqa: PTH207 - it may be absolute


def one_path(text: str) -> Path:
    first, *others = _expanded(text)
    if others:
        raise ClozeError("{pattern}: several files have such a name; give one", pattern=text)
    return Path(first)


class _OnePath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(one_path(str(value)), param, ctx)


PATH = _OnePath(path_type=Path, readable=False)
FOLDER = _OnePath(path_type=Path, file_okay=False)
files_argument = click.argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(readable=False),
    callback=lambda _context, _argument, texts: tuple(
        Path(path) for text in texts for path in _expanded(text)
    ),
)


def _warn_of_problems(context: click.Context, library: Library) -> None:
    """Print the library's problems after a search, which is any command that takes --pack."""
    if "pack" in context.params and (language := context.params.get("language")):
        with suppress(ClozeError):
            for problem in library.problems(language):
                if problem != str(sys.exception()):
                    click.echo(tr("cloze-ai: warning: {problem}", problem=problem), err=True)


def _library(context: click.Context, _: click.Parameter, home: Path | None) -> Library:
    above = context.parent
    while home is None and above is not None:
        given = above.params.get("library")
        home, above = given.home if given else above.params.get("home"), above.parent
    library = Library(home)
    context.call_on_close(lambda: _warn_of_problems(context, library))
    return library


def _page(_context: click.Context, _option: click.Parameter, path: Path) -> Path:
    if path.is_dir() or not path.absolute().parent.is_dir():
        raise ClozeError("{path}: not a file in a folder that exists", path=path)
    return path


page_option = click.option(
    "-o",
    "--output",
    type=PATH,
    default="report.html",
    callback=_page,
    help=tr("The page to write."),
)
force_option = click.option(
    "--force", is_flag=True, help=tr("Replace or merge what would otherwise be refused.")
)
doubtful_option = click.option(
    "--doubtful", is_flag=True, help=tr("Also add the cards that may teach something false.")
)
library_option = click.option("--home", "library", type=FOLDER, callback=_library, help=HOME_HELP)
language_option = click.option(
    "--lang",
    "language",
    required=True,
    metavar="CODE",
    callback=lambda _context, _option, text: language_code(text),
    help=tr("The language, such as sv or en."),
)
pack_option = click.option(
    "--pack", type=PATH, metavar="DIR", help=tr("A language pack to use in place of the library's.")
)
answers_option = click.option(
    "--answers", type=PATH, help=tr("The questions' key, where their own file has none.")
)
known_option = click.option(
    "--known",
    type=PATH,
    metavar="FILE",
    help=tr("A list of the words you know. Sentences with no other new word are preferred."),
)


def examples(*commands: str) -> str:
    """The end of a command's help. Click does not rewrap a paragraph that follows a backspace."""
    return "\b\n" + "\n  ".join([tr_n("Example:", "Examples:", len(commands)), *commands])


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A progress callback that draws a bar, if standard error is a terminal."""
    from tqdm import tqdm  # on Windows it brings colorama, which prints a colour code at exit

    shape = "{desc} {percentage:3.0f}% {bar} " + tr("{time} left", time="{remaining}")
    with tqdm(total=1.0, desc=label, bar_format=shape, disable=None, leave=False) as bar:

        def show(share: float) -> None:
            bar.update(min(share, 1.0) - bar.n)

        yield show
