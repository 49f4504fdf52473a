"""The `cloze-ai` command: its subcommands are thin views of the packages below."""

import importlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from .. import __version__
from ..errors import ClozeError, Refused, in_words
from ..messages import tr
from .options import FOLDER, HOME_HELP, examples

_COMMANDS = {
    "suggest": "suggest.command",
    "deck": "deck.command",
    "mine": "mine.command",
    "score": "measuring.score",
    "import": "adding.import_corpus",
    "import-dictionary": "adding.import_dictionary",
    "download": "adding.download",
    "library": "library.command",
    "train": "train.command",
    "convert": "convert.command",
    "evaluate": "measuring.evaluate",
    "report": "measuring.report",
    "reproduce": "reproduce.command",
}
_EXTRAS = {
    "anki": "deck",
    "torch": "train",
    "onnx": "train",
    "scipy": "train",
    "matplotlib": "train",
    "spacy": "tagger",
}
_TERMINALS = frozenset({"WT_SESSION", "TERM", "TERM_PROGRAM"})
"""Variables of the terminals that show colours. Windows's plain console may print their codes."""


def _cause(error: Exception) -> str:
    """What to tell the user of an error; nothing if it is the program's own fault."""
    if isinstance(error, Refused):
        return tr("{refusal}, or give --force", refusal=error)
    if isinstance(error, click.ClickException):
        return error.format_message()
    if isinstance(error, ModuleNotFoundError):
        extra = _EXTRAS.get(str(error.name).partition(".")[0])
        advice = tr(
            "{module} is not installed; add the extra: pip install '.[{extra}]'",
            module=error.name,
            extra=extra,
        )
        return advice if extra else ""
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
    """A group that loads only the command that runs, and reports each failure on one line."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Windows would write a file or pipe in its ANSI code page.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        if os.name == "nt" and _TERMINALS.isdisjoint(os.environ):
            kwargs.setdefault("color", False)
        # A word such as "ord*" is no pattern. The options that take a path expand it themselves.
        return super().main(*args, **{**kwargs, "windows_expand_args": False})

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, name = _COMMANDS[cmd_name].split(".")
        command: click.Command = getattr(importlib.import_module(f".{module}", __name__), name)
        return command

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        with _on_one_line():
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        with _on_one_line():
            return super().invoke(ctx)


@click.group(
    help=tr("Find sentences in which a word can be guessed, and make Anki cloze cards of them."),
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    epilog=examples(
        "cloze-ai suggest paraply --lang sv",
        "cloze-ai import news.txt --lang sv",
        "cloze-ai deck words.txt --lang sv -o words.apkg",
    ),
)
@click.option("--home", type=FOLDER, help=HOME_HELP)
@click.version_option(__version__)
def main(home: Path | None) -> None:
    """Each subcommand reads `home` from this context: see `library_option`."""
