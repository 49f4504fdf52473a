"""The learner's choices. They live in the collection's config, so each profile has its own."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any, cast

from ..language.codes import language_name
from .local_settings import LOCAL, local_values, save_local

if TYPE_CHECKING:
    from anki.collection import Collection
    from anki.decks import DeckId

_KEY, _DECK_IDS = "clozeAI", "deck_ids"
_OF_A_LANGUAGE = "corpus", "deck", "blocked", "known_decks", "known_list", "known_commonest"


@dataclass(frozen=True)
class Settings:
    language: str = "sv"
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


def _stored(col: Collection) -> dict[str, Any]:
    stored = col.get_config(_KEY, {})
    return stored if isinstance(stored, dict) else {}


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


def load_settings(col: Collection) -> Settings:
    stored = _stored(col)
    values, names = _valid(stored), _present_names(col, stored.get(_DECK_IDS))

    def here(language: str, synced: dict[str, Any]) -> dict[str, Any]:
        own = synced | local_values(col.path, language, synced)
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
    others[settings.language] = {name: getattr(settings, name) for name in _OF_A_LANGUAGE}
    values = {name: getattr(own, name) for name in _OF_A_LANGUAGE}
    return replace(settings, language=language, other_languages=others, **values)


def save_settings(col: Collection, settings: Settings) -> None:
    """Leaves the undo history alone, and keeps the keys of a newer version on another device."""
    stored, values = _stored(col), asdict(settings)
    languages = {settings.language: values, **values["other_languages"]}
    names = {
        name
        for own in languages.values()
        for name in (own.get("deck", ""), *own.get("known_decks", ()))
    }
    ids = {name: own for name in sorted(names) if (own := col.decks.id_for_name(name))}
    if settings == load_settings(col) and ids == stored.get(_DECK_IDS, {}):
        return
    save_local(col.path, languages)
    earlier = _valid(stored)
    earlier = {
        earlier.get("language", Settings.language): earlier,
        **earlier.get("other_languages", {}),
    }
    for code, own in languages.items():  # what another computer may still go by
        own.update({name: _valid(earlier.get(code)).get(name, "") for name in LOCAL})
    col.set_config(_KEY, stored | values | {_DECK_IDS: ids})
