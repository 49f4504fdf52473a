"""Where the settings lie: in the collection's config, and a dated copy on each computer.

A sync takes the whole config from the side that changed last, even by one review on a phone. So
each setting has the date of its last change, and a later one in this computer's copy wins.
"""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .local_files import SETTINGS, read_local, update_local

if TYPE_CHECKING:
    from anki.collection import Collection

OF_A_LANGUAGE = "corpus", "deck", "blocked", "known_decks", "known_list", "known_commonest"
FIRST_LANGUAGE = "sv"
_KEY, _DATES, _COPY = "clozeAI", "changed_at", "synced settings"

Config = dict[str, Any]
"""The settings as JSON. Those of the present language stand at the top."""


def _dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def by_language(config: Config) -> dict[str, dict[str, Any]]:
    """Each language's own settings."""
    languages = {**_dict(config.get("other_languages")), _language(config): config}
    return {
        code: {name: value for name, value in _dict(own).items() if name in OF_A_LANGUAGE}
        for code, own in languages.items()
    }


def _language(config: Config) -> str:
    return str(config.get("language") or FIRST_LANGUAGE)


def _flat(config: Config) -> dict[str, Any]:
    """One key for each setting that can change by itself, such as "min_words" and "sv deck"."""
    nested = (*OF_A_LANGUAGE, "other_languages", _DATES)
    flat = {name: value for name, value in config.items() if name not in nested}
    for code, own in by_language(config).items():
        flat |= {f"{code} {name}": value for name, value in own.items()}
    return flat


def _nested(flat: dict[str, Any]) -> Config:
    config: Config = {}
    others: dict[str, dict[str, Any]] = {}
    for key, value in flat.items():
        code, _, name = key.rpartition(" ")
        own = config if code in ("", _language(flat)) else others.setdefault(code, {})
        own[name] = value
    return config | {"other_languages": others}


def _dates(config: Config) -> dict[str, int]:
    return {key: date for key, date in _dict(config.get(_DATES)).items() if type(date) is int}


def read_config(col: Collection) -> Config:
    synced = _dict(col.get_config(_KEY, {}))
    copy = _dict(read_local(col.path, SETTINGS).get(_COPY))
    dates, copied = _dates(synced), _flat(copy)
    later = {key: date for key, date in _dates(copy).items() if date > dates.get(key, 0)}
    if not later:
        return synced
    restored = {key: copied[key] for key in later if key in copied}
    return _nested(_flat(synced) | restored) | {_DATES: dates | later}


def changed_keys(before: Config, after: Config) -> list[str]:
    old = _flat(before)
    return [key for key, value in _flat(after).items() if old.get(key) != value]


def write_config(col: Collection, config: Config, changed: Iterable[str] = ()) -> None:
    """Save it in both places, with the `changed_keys` dated now. The undo history stays."""
    dates = _dates(config)
    # Later than every change so far, whatever the clocks of other computers say.
    now = max([int(time.time()), *(date + 1 for date in dates.values())])
    if dates := dates | dict.fromkeys(changed, now):
        config = config | {_DATES: dates}
        update_local(col.path, SETTINGS, {_COPY: config})
    if config != col.get_config(_KEY, {}):
        col.set_config(_KEY, config)


def reconcile_settings(col: Collection) -> None:
    """After a sync: put back what it undid, and copy what it brought."""
    write_config(col, read_config(col))
