"""The `cloze-ai` command: one thin module per subcommand."""

import importlib
import sys
from pathlib import Path
from typing import Any

import click

from ..errors import ClozeError
from .options import HOME_HELP

_MODULES = {
    "suggest": "suggest",
    "deck": "deck",
    "mine": "mine",
    "score": "score",
    "import": "import_corpus",
    "import-dictionary": "import_dictionary",
    "download": "download",
    "library": "library",
    "train": "train",
    "convert": "convert",
    "evaluate": "evaluate",
    "report": "report",
    "reproduce": "reproduce",
}
_EXTRAS = {
    "anki": "deck",
    "torch": "train",
    "onnx": "train",
    "scipy": "train",
    "matplotlib": "train",
    "spacy": "tagger",
    "huggingface_hub": "large",
    "safetensors": "large",
    "transformers": "large",
}


def _cause(error: Exception) -> str:
    if isinstance(error, click.ClickException):
        return error.format_message()
    if isinstance(error, ModuleNotFoundError):
        extra = _EXTRAS[str(error.name).partition(".")[0]]
        return f"{error.name} is not installed; add the extra: pip install '.[{extra}]'"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


class _Commands(click.Group):
    """Loads only the command that runs, and reports each failure on one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = importlib.import_module(f".{_MODULES[cmd_name]}", __name__).command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (ClozeError, OSError, click.ClickException, ModuleNotFoundError) as error:
            if isinstance(error, ModuleNotFoundError) and (
                str(error.name).partition(".")[0] not in _EXTRAS
            ):
                raise
            click.echo("cloze-ai: " + " ".join(_cause(error).split()), err=True)
            sys.exit(getattr(error, "exit_code", 1))


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    epilog="""\b
Examples:
  cloze-ai suggest paraply --lang sv
  cloze-ai import news.txt --lang sv
  cloze-ai deck words.txt --lang sv -o words.apkg""",
)
@click.option("--home", type=click.Path(file_okay=False, path_type=Path), help=HOME_HELP)
@click.version_option(package_name="cloze-ai")
def main(home: Path | None) -> None:
    """Find sentences in which a word can be guessed, and make Anki cloze cards of them."""
