"""The `cloze-ai` command: its subcommands are views, which import what is slow when they run."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from .. import __version__
from ..errors import ClozeError, Refused, in_words
from ..messages import tr
from . import audit, contrast, deck, library, measuring, mine, suggest, train
from .options import examples, library_option

_COMMANDS = {
    "suggest": suggest.command,
    "deck": deck.command,
    "mine": mine.command,
    "contrast": contrast.command,
    "audit": audit.command,
    "score": measuring.score,
    "import": library.import_corpus,
    "import-dictionary": library.import_dictionary,
    "download": library.download,
    "library": library.group,
    "train": train.train,
    "convert": train.convert,
    "evaluate": measuring.evaluate,
    "report": measuring.report,
    "reproduce": measuring.reproduce,
}
_EXTRAS = {"anki": "deck", "spacy": "tagger"}
_EXTRAS |= dict.fromkeys(("torch", "onnx", "scipy", "matplotlib"), "train")
_TERMINALS = frozenset({"WT_SESSION", "TERM", "TERM_PROGRAM"})
"""Variables of the terminals that show colours. Windows's plain console may print their codes."""


def _cause(error: Exception) -> str:
    """What to tell the user of an error; nothing if it is the program's own fault."""
    package = str(getattr(error, "name", "")).partition(".")[0]
    if isinstance(error, Refused):
        return f"{str(error).removesuffix('.')}. " + tr("To do it anyway, give --force")
    if isinstance(error, UnicodeEncodeError) and error.reason == "surrogates not allowed":
        return tr("an argument is not valid text; set the terminal's encoding to UTF-8")
    if isinstance(error, click.ClickException):
        return error.format_message()
    if isinstance(error, ModuleNotFoundError) and (extra := _EXTRAS.get(package)):
        pip = f"pip install 'cloze-ai[{extra}]'"
        return tr("{module} is not installed; add the extra: {pip}", module=error.name, pip=pip)
    return in_words(error) if isinstance(error, ClozeError | OSError) else ""


@contextmanager
def _on_one_line() -> Iterator[None]:
    try:
        yield
    except (BrokenPipeError, click.exceptions.NoArgsIsHelpError):
        raise
    except Exception as error:
        if not (cause := _cause(error)):
            raise
        click.echo("cloze-ai: " + " ".join(cause.split()), err=True)
        sys.exit(getattr(error, "exit_code", 1))


class _Commands(click.Group):
    """A group that keeps its commands' order, and reports each failure on one line."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Windows would write a file or pipe in its ANSI code page.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        if os.name == "nt" and _TERMINALS.isdisjoint(os.environ):
            kwargs.setdefault("color", False)
        atexit.register(gc.freeze)  # or Python spends 0.1 s at exit on looking for garbage
        # A word such as "ord*" is no pattern. The options that take a path expand it themselves.
        return super().main(*args, **{**kwargs, "windows_expand_args": False})

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    make_context = _on_one_line()(click.Group.make_context)
    invoke = _on_one_line()(click.Group.invoke)


@click.group(
    help=tr("Find sentences in which a word can be guessed, and make Anki cloze cards of them."),
    cls=_Commands,
    commands=_COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    epilog=examples(
        "suggest paraply --lang sv",
        "import news.txt --lang sv",
        "deck words.txt --lang sv -o words.apkg",
    ),
)
@library_option
@click.version_option(__version__)
def main(**_: object) -> None:
    pass
