"""What is particular to a language: its data in `data/CODE.toml`, and its class if it has one."""

import sysconfig
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from .common import WORD_LISTS, Rules, parse_keys
from .specific import CLASSES

__all__ = ["Rules", "all_rules", "described_languages", "headings", "rules_of"]

_DATA = Path(__file__).parents[1] / "data"


def _read(name: str) -> dict[str, Any]:
    return parse_keys(tomllib.loads((_DATA / f"{name}.toml").read_text("utf-8")))


@cache
def described_languages() -> tuple[str, ...]:
    """The codes of the languages that have a file."""
    return tuple(sorted(path.stem for path in _DATA.glob("??.toml")))


@cache
def rules_of(code: str) -> Rules:
    """A language's rules. One without a file gets those of `common.toml`."""
    common, added = _read("common"), _read(code) if code in described_languages() else {}
    if code == "ko" and sysconfig.get_platform() == "win-arm64":
        del added["segmenter"]  # Kiwi is not built for it, so words are cut at spaces
    joined = {key: common[key] | added[key] for key in WORD_LISTS if key in common and key in added}
    return CLASSES.get(code, Rules)(code, **common | added | joined)


def all_rules() -> list[Rules]:
    """The rules of every described language, for headings and glosses, which can be in any."""
    return list(map(rules_of, described_languages()))


def headings(column: str) -> tuple[str, ...]:
    """What the described languages call a column of a table."""
    return tuple(name for rules in all_rules() for name in rules.headings.get(column, "").split())
