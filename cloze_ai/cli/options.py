"""The declarations, options and progress bar that several commands share."""

import glob
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from ..cards.rotation import MAX_SENTENCES, USUAL_SENTENCES
from ..errors import ClozeError
from ..files.progress import Progress
from ..language.codes import language_code
from ..language.readings import Reading
from ..library import Library
from ..messages import tr, tr_n

_HOME_HELP = tr("The library's folder. Default: $CLOZE_AI_HOME, else your data folder.")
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
_FOLDER = _OnePath(path_type=Path, file_okay=False)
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
    # All levels of a command share `meta`, so --home can stand before a subcommand's name or after.
    context.meta["home"] = home or context.meta.get("home")
    library = Library(context.meta["home"])
    context.call_on_close(lambda: _warn_of_problems(context, library))
    return library


def examples(*uses: str) -> str:
    """The end of a command's help. Click does not rewrap a paragraph that follows a backspace."""
    return "\b\n" + "\n  cloze-ai ".join([tr_n("Example:", "Examples:", len(uses)), *uses])


def subcommand(
    summary: str, *uses: str, of: click.Group | None = None, name: str | None = None
) -> Callable[[Callable[..., Any]], click.Command]:
    """Declare a command, perhaps `of` a group. `uses` are the arguments of its help's examples."""
    return (of.command if of else click.command)(name, help=summary, epilog=examples(*uses))


flag = partial(click.option, is_flag=True)
path_option = partial(click.option, type=PATH)
folder_option = partial(path_option, metavar="DIR")
count_option = partial(click.option, type=click.IntRange(1))

force_option = flag("--force", help=tr("Replace or merge what would otherwise be refused."))
rotate_option = click.option(
    "--rotate",
    type=click.IntRange(1, MAX_SENTENCES),
    default=USUAL_SENTENCES,
    metavar="N",
    help=tr("Up to N sentences on each card, another at each review. Default: 3."),
)
doubtful_option = flag("--doubtful", help=tr("Also add the cards that may teach something false."))
library_option = click.option("--home", "library", type=_FOLDER, callback=_library, help=_HOME_HELP)
language_option = click.option(
    "--lang",
    "language",
    required=True,
    metavar="CODE",
    callback=lambda _context, _option, text: language_code(text),
    help=tr("The language, such as sv or en."),
)
pack_option = folder_option("--pack", help=tr("A language pack to use in place of the library's."))
known_option = path_option(
    "--known",
    metavar="FILE",
    help=tr("A list of the words you know. Sentences with no other new word are preferred."),
)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A progress callback that draws a bar, if standard error is a terminal."""
    from tqdm import tqdm  # on Windows it brings colorama, which prints a colour code at exit

    shape = "{desc} {percentage:3.0f}% {bar} " + tr("{time} left", time="{remaining}")
    with tqdm(total=1.0, desc=label, bar_format=shape, disable=None, leave=False) as bar:

        def show(share: float) -> None:
            bar.update(min(share, 1.0) - bar.n)

        yield show


def known_in(path: Path, language: str) -> list[str | Reading]:
    """The words in the file of `--known`. What was read of a table goes to standard error."""
    from ..language.word_files import read_words

    return read_words(path, language, lambda line: click.echo(line, err=True))
