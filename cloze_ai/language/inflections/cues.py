"""The words and endings that tell forms apart: the keys of `data/cues.toml`."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache

from .tables import FOLDER, inflect


@dataclass(frozen=True)
class Cues:
    """The head of that file describes each field."""

    needs_subject: bool = False
    verb_last: bool = False
    ignored_tags: frozenset[str] = frozenset()

    clitics: frozenset[str] = frozenset()
    subordinators: frozenset[str] = frozenset()
    relatives: frozenset[str] = frozenset()
    coordinators: frozenset[str] = frozenset()
    prepositions: frozenset[str] = frozenset()

    before_subjunctive: frozenset[str] = frozenset()
    often_subjunctive: frozenset[str] = frozenset()
    before_imperative: frozenset[str] = frozenset()
    after_polite_imperative: frozenset[str] = frozenset()
    infinitive_markers: frozenset[str] = frozenset()
    perfect: frozenset[str] = frozenset()
    before_participle: frozenset[str] = frozenset()
    before_infinitive: frozenset[str] = frozenset()
    auxiliaries: frozenset[str] = frozenset()
    """These four hold every form of their verbs, and the last holds the others."""

    subjects: Mapping[str, str] = field(default_factory=dict)
    reflexives: Mapping[str, str] = field(default_factory=dict)
    numbers: Mapping[str, str] = field(default_factory=dict)
    genders: Mapping[str, str] = field(default_factory=dict)
    """These four go from a word to what it marks, though the file lists them the other way."""
    unsure_subjects: frozenset[str] = frozenset()
    plural_articles: frozenset[str] = frozenset()

    principal_parts: Mapping[str, Sequence[str]] = field(default_factory=dict)
    endings: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


@cache
def cues_of(code: str) -> Cues:
    """A language's cues, which are empty if it has none."""
    given = tomllib.loads((FOLDER / "cues.toml").read_text("utf-8")).get(code, {})
    for key in fields(Cues):
        if isinstance(key.default, frozenset):
            given[key.name] = frozenset(given.get(key.name, "").split())
    for name in ("perfect", "before_participle", "before_infinitive"):
        forms = (form for verb in given[name] for form, _ in inflect(verb, "verb", code))
        given[name] = frozenset(forms)
        given["auxiliaries"] |= given[name]
    for name in ("subjects", "reflexives", "numbers", "genders"):
        marks = given.get(name, {}).items()
        given[name] = {word: mark for mark, words in marks for word in words.split()}
    return Cues(**given)
