"""The learner's choices. Each profile has its own."""

from __future__ import annotations

import json
import os
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any, cast

from ..language.codes import language_name
from .local_files import SETTINGS, read_local, update_local
from .settings_store import (
    FIRST_LANGUAGE,
    OF_A_LANGUAGE,
    by_language,
    changed_keys,
    read_config,
    write_config,
)

if TYPE_CHECKING:
    from anki.collection import Collection
    from anki.decks import DeckId

_DECK_IDS = "deck_ids"
_LOCAL = "corpus", "known_list"
"""A name in this computer's library and a path, which do not sync."""


@dataclass(frozen=True)
class Settings:
    language: str = FIRST_LANGUAGE
    own_language: str = ""
    """Empty until the learner has been asked."""
    other_languages: dict[str, dict[str, Any]] = field(default_factory=dict)
    """What each of those had when the learner left it."""
    corpus: str = ""
    """The only corpus to search, or "" for all."""
    deck: str = "Cloze AI"
    """Created when the first note is added."""
    min_words: int = 4
    max_words: int = 30
    blocked: tuple[str, ...] = ()

    known_decks: tuple[str, ...] = ()
    known_interval: int = 21
    """A card's word is known from this interval on, in days."""
    known_retrievability: int = 90
    """Takes the interval's place where FSRS is on, in per cent. 0 keeps the interval."""
    known_list: str = ""
    """The path of a word list."""
    known_commonest: int = 0

    type_answer: bool = False
    speak: bool = False
    voices: tuple[str, ...] = ()
    """Such as "en_GB", for each language whose voice is not of the usual region."""
    rotate: int = 1
    """The most sentences that take turns on a new card."""
    note_type: str = ""
    """The name of the learner's own cloze note type, or "" for ours."""
    field_map: dict[str, str] = field(default_factory=dict)
    """From each of our fields that is wanted to a field of the learner's note type."""

    batch_sentences: int = 1
    batch_guessability: int = 0
    """The least that a batch accepts, in per cent."""
    batch_quick: bool = False
    """Whether a batch does without the pretrained model."""
    offer_downloads: bool = True


def _valid(stored: object) -> dict[str, Any]:
    """A value of the wrong type gives way to the default."""
    given = stored if isinstance(stored, dict) else {}
    values = {k: tuple(v) if isinstance(v, list) else v for k, v in given.items()}
    return {k: values[k] for k, v in asdict(Settings()).items() if type(values.get(k)) is type(v)}


def _present_names(col: Collection, ids: object) -> dict[str, str]:
    """Only its id lasts when a deck is renamed."""
    pairs = ids.items() if isinstance(ids, dict) else ()
    found = (
        (name, col.decks.name_if_exists(cast("DeckId", own)))
        for name, own in pairs
        if type(own) is int
    )
    return {name: now for name, now in found if now}


def _local_values(col: Collection, language: str, synced: dict[str, Any]) -> dict[str, Any]:
    """Until this computer has its own, those that an earlier version synced do, if they can."""
    if isinstance(own := read_local(col.path, SETTINGS).get(language), dict):
        return {name: str(own.get(name, "")) for name in _LOCAL}
    path = synced.get("known_list", "")
    is_here = path and os.path.isfile(path)  # noqa: PTH113 - it never raises
    return {"corpus": synced.get("corpus", ""), "known_list": path if is_here else ""}


def load_settings(col: Collection) -> Settings:
    stored = read_config(col)
    values, names = _valid(stored), _present_names(col, stored.get(_DECK_IDS))

    def here(language: str, synced: dict[str, Any]) -> dict[str, Any]:
        own = synced | _local_values(col, language, synced)
        if "deck" in own:
            own["deck"] = names.get(own["deck"], own["deck"])
        return own | {"known_decks": tuple(names.get(n, n) for n in own.get("known_decks", ()))}

    others = values.get("other_languages", {}).items()
    values["other_languages"] = {code: here(code, _valid(own)) for code, own in others}
    return Settings(**here(values.get("language", Settings.language), values))


def in_language(settings: Settings, language: str) -> Settings:
    """With that language's own deck, corpus and known words. The present one's are put by."""
    if language == settings.language:
        return settings
    others = dict(settings.other_languages)
    fresh = Settings(deck=f"Cloze AI ({language_name(language)})")
    own = replace(fresh, **_valid(others.pop(language, None)))
    others[settings.language] = {name: getattr(settings, name) for name in OF_A_LANGUAGE}
    values = {name: getattr(own, name) for name in OF_A_LANGUAGE}
    return replace(settings, language=language, other_languages=others, **values)


def _as_config(settings: Settings) -> dict[str, Any]:
    return dict(json.loads(json.dumps(asdict(settings))))


def save_settings(col: Collection, settings: Settings) -> None:
    """Leaves the undo history alone, and keeps the keys of a newer version on another device."""
    stored, before, values = read_config(col), _as_config(load_settings(col)), _as_config(settings)
    languages = {settings.language: values, **values["other_languages"]}
    names = {
        name
        for own in languages.values()
        for name in (own.get("deck", ""), *own.get("known_decks", ()))
    }
    before[_DECK_IDS] = stored.get(_DECK_IDS, {})
    values[_DECK_IDS] = {
        name: own for name in sorted(names) if (own := col.decks.id_for_name(name))
    }
    if not (changed := changed_keys(before, values)):
        return
    local = {code: {name: own.get(name, "") for name in _LOCAL} for code, own in languages.items()}
    update_local(col.path, SETTINGS, local)
    synced = by_language(stored)
    for code, own in languages.items():
        for name in _LOCAL:
            # An earlier version synced these. Another computer may go by them until they change.
            is_changed = f"{code} {name}" in changed
            own[name] = "" if is_changed else synced.get(code, {}).get(name, "")
    write_config(col, stored | values, changed)
