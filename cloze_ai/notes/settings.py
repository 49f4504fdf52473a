"""The learner's choices, kept in the collection's config and in a dated copy on each computer.

A sync takes the whole config from the side that changed last, even by one review on a phone. So
each setting has the date of its last change, and a later one in this computer's copy wins.
"""

import json
import os
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from itertools import chain
from typing import Any

from anki.collection import Collection
from anki.decks import DeckId

from ..cards.rotation import USUAL_SENTENCES
from ..cards.search import MAX_WORDS, MIN_WORDS
from ..language.codes import english_name
from .local_files import SETTINGS_SUFFIX, read_local, update_local

_PER_LANGUAGE = (
    *("corpus", "deck", "blocked"),
    *("known_decks", "known_list", "known_commonest", "level_asked"),
)
_LOCAL = "corpus", "known_list"
"""The settings that do not sync: a name in this computer's library, and a path."""
_KEY, _DATES, _COPY, _DECK_IDS = "clozeAI", "changed_at", "synced settings", "deck_ids"

Config = dict[str, Any]
"""The settings as JSON. Those of the present language stand at the top."""


@dataclass(frozen=True)
class Settings:
    language: str = "sv"
    own_language: str = ""
    """The learner's native language; empty until they have been asked."""
    other_languages: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The settings that each other language had when the learner left it."""
    corpus: str = ""
    """The only corpus to search, or "" for all."""
    deck: str = "Cloze AI"
    """The deck of new cards, which is created when the first is added."""
    min_words: int = MIN_WORDS
    max_words: int = MAX_WORDS
    blocked: tuple[str, ...] = ()

    known_decks: tuple[str, ...] = ()
    known_interval: int = 21
    """A card's word is known from this interval on, in days."""
    known_retrievability: int = 90
    """The recall, in per cent, that replaces the interval under FSRS. 0 keeps the interval."""
    known_list: str = ""
    """The path of a word list."""
    known_commonest: int = 0
    level_asked: bool = False
    """Whether the learner has been shown the level test, so that no batch asks again."""

    type_answer: bool = False
    speak: bool = False
    voices: tuple[str, ...] = ()
    """A code such as "en_GB" for each language whose voice is not of the usual region."""
    record: bool = True
    """Whether new cards get sound, from a film or a voice."""
    people_recordings: bool = False
    """Whether the learner has agreed to fetching a recording of each card's word from Wikimedia."""
    rotate: int = USUAL_SENTENCES
    """The most sentences that take turns on a new card."""
    note_type: str = ""
    """The name of the learner's own cloze note type, or "" for ours."""
    field_map: dict[str, str] = field(default_factory=dict)
    """For each of our fields that is wanted, its place in the learner's note type."""

    batch_sentences: int = 1
    batch_guessability: int = 0
    """The least guessability that a batch accepts, in per cent."""
    batch_quick: bool = False
    """Whether a batch does without the pretrained model."""
    offer_downloads: bool = True


def load_settings(col: Collection) -> Settings:
    stored = _read_config(col)
    values, names = _valid(stored), _present_deck_names(col, _dict(stored.get(_DECK_IDS)))

    def on_this_computer(language: str, synced: Config) -> Config:
        config = synced | _local_values(col, language, synced)
        if "deck" in config:
            config["deck"] = names.get(config["deck"], config["deck"])
        decks = tuple(names.get(name, name) for name in config.get("known_decks", ()))
        return config | {"known_decks": decks}

    if values.get("note_type"):
        values["rotate"] = 1  # only our own note type has the script
    others = values.get("other_languages", {})
    values["other_languages"] = {
        code: on_this_computer(code, _valid(synced)) for code, synced in others.items()
    }
    return Settings(**on_this_computer(values.get("language", Settings.language), values))


def save_settings(col: Collection, settings: Settings) -> None:
    """Save the settings, and keep the undo history and the keys of a newer version."""
    stored, before, values = _read_config(col), _as_config(load_settings(col)), _as_config(settings)
    languages = {settings.language: values, **values["other_languages"]}
    decks = [(each.get("deck", ""), *each.get("known_decks", ())) for each in languages.values()]
    names = sorted(chain(*decks))
    before[_DECK_IDS] = stored.get(_DECK_IDS, {})
    values[_DECK_IDS] = {name: did for name in names if (did := col.decks.id_for_name(name))}
    old = _flat(before)
    if not (changed := [key for key, value in _flat(values).items() if old.get(key) != value]):
        return
    local, synced = {}, _by_language(stored)
    for code, config in languages.items():
        local[code] = {name: config.get(name, "") for name in _LOCAL}
        for name in _LOCAL:
            # An earlier version synced these. Another computer may go by them until they change.
            config[name] = "" if f"{code} {name}" in changed else synced.get(code, {}).get(name, "")
    update_local(col.path, SETTINGS_SUFFIX, local)
    _write_config(col, stored | values, changed)


def reconcile_settings(col: Collection) -> None:
    """Put back the settings that a sync undid, and copy those that it brought."""
    _write_config(col, _read_config(col))


def in_language(settings: Settings, language: str) -> Settings:
    """The settings with another language's deck, corpus and known words. The old are kept."""
    if language == settings.language:
        return settings
    others = dict(settings.other_languages)
    fresh = Settings(deck=f"Cloze AI ({english_name(language)})")
    restored = replace(fresh, **_valid(others.pop(language, None)))
    others[settings.language] = {name: getattr(settings, name) for name in _PER_LANGUAGE}
    values = {name: getattr(restored, name) for name in _PER_LANGUAGE}
    return replace(settings, language=language, other_languages=others, **values)


def _dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _as_config(settings: Settings) -> Config:
    return dict(json.loads(json.dumps(asdict(settings))))


def _valid(stored: object) -> Config:
    """The stored values that are fields of `Settings` and have the right type."""
    values = {k: tuple(v) if isinstance(v, list) else v for k, v in _dict(stored).items()}
    return {k: values[k] for k, v in asdict(Settings()).items() if type(values.get(k)) is type(v)}


def _present_deck_names(col: Collection, ids: dict[str, Any]) -> dict[str, str]:
    """Map the stored name of each deck to its present one: only the id outlasts a rename."""
    valid = {name: DeckId(did) for name, did in ids.items() if type(did) is int}
    return {name: now for name, did in valid.items() if (now := col.decks.name_if_exists(did))}


def _local_values(col: Collection, language: str, synced: Config) -> Config:
    """The settings that do not sync: this computer's, or else what an earlier version synced."""
    if isinstance(local := read_local(col.path, SETTINGS_SUFFIX).get(language), dict):
        return {name: str(local.get(name, "")) for name in _LOCAL}
    path = synced.get("known_list", "")
    is_here = path and os.path.isfile(path)  # noqa: PTH113 - it never raises
    return {"corpus": synced.get("corpus", ""), "known_list": path if is_here else ""}


def _by_language(config: Config) -> dict[str, dict[str, Any]]:
    languages = {**_dict(config.get("other_languages")), _language(config): config}
    return {
        code: {name: value for name, value in _dict(section).items() if name in _PER_LANGUAGE}
        for code, section in languages.items()
    }


def _language(config: Config) -> str:
    return str(config.get("language") or Settings.language)


def _flat(config: Config) -> dict[str, Any]:
    """One key for each setting that can change by itself, such as "min_words" and "sv deck"."""
    nested = (*_PER_LANGUAGE, "other_languages", _DATES)
    flat = {name: value for name, value in config.items() if name not in nested}
    for code, section in _by_language(config).items():
        flat |= {f"{code} {name}": value for name, value in section.items()}
    return flat


def _nested(flat: dict[str, Any]) -> Config:
    config: Config = {}
    others: dict[str, dict[str, Any]] = {}
    for key, value in flat.items():
        code, _, name = key.rpartition(" ")
        section = config if code in ("", _language(flat)) else others.setdefault(code, {})
        section[name] = value
    return config | {"other_languages": others}


def _dates(config: Config) -> dict[str, int]:
    return {key: date for key, date in _dict(config.get(_DATES)).items() if type(date) is int}


def _read_config(col: Collection) -> Config:
    synced = _dict(col.get_config(_KEY, {}))
    copy = _dict(read_local(col.path, SETTINGS_SUFFIX).get(_COPY))
    dates, copied = _dates(synced), _flat(copy)
    later = {key: date for key, date in _dates(copy).items() if date > dates.get(key, 0)}
    if not later:
        return synced
    restored = {key: copied[key] for key in later if key in copied}
    return _nested(_flat(synced) | restored) | {_DATES: dates | later}


def _write_config(col: Collection, config: Config, changed: Iterable[str] = ()) -> None:
    """Save a config in both places, with the `changed` keys of `_flat` dated now."""
    dates = _dates(config)
    # Later than every change so far, whatever the clocks of other computers say.
    now = max([int(time.time()), *(date + 1 for date in dates.values())])
    if dates := dates | dict.fromkeys(changed, now):
        config = config | {_DATES: dates}
        update_local(col.path, SETTINGS_SUFFIX, {_COPY: config})
    if config != col.get_config(_KEY, {}):
        col.set_config(_KEY, config)
