"""What is particular to a language, read from `data/CODE.toml`. docs/languages.md has the keys."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache
from pathlib import Path
from typing import Any

Words = frozenset[str]

_DATA = Path(__file__).with_name("data")
_CASED = ("abbreviations", "abbreviations_before_numbers")


@dataclass(frozen=True, eq=False)
class Rules:
    names: Words = frozenset()
    articles: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Each with the word class and the gender that it marks."""
    gloss_fillers: Words = frozenset()
    headings: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)

    abbreviations: Words = frozenset()
    abbreviations_before_numbers: Words = frozenset()
    before_ordinals: Words = frozenset()
    after_loose_hyphen: Words = frozenset()
    clitics: Words = frozenset()
    stray_words: Words = frozenset()
    spaced_signs: bool = False
    buttons: Words = frozenset()

    segmenter: str = ""
    elisions: Words = frozenset()
    hyphen_words: Words = frozenset()
    kept_whole: Words = frozenset()
    adverbs: Words = frozenset()
    enclitics: Words = frozenset()
    typed_as: Mapping[str, str] = field(default_factory=dict)
    shown_articles: Sequence[Sequence[str]] = ()
    gender_markers: Mapping[str, str] = field(default_factory=dict)
    other_gender_endings: str = ""
    analogies: Mapping[str, str] = field(default_factory=dict)
    irregular: Mapping[str, str] = field(default_factory=dict)
    linking_letters: Words = frozenset()
    stem_endings: Words = frozenset()
    genitive_endings: Words = frozenset()
    capital_nouns: bool = False
    contractions: bool = False
    doubt_lemmas: bool = False
    misspelt_endings: Mapping[str, str] = field(default_factory=dict)
    variant_endings: Sequence[Sequence[str]] = ()

    forms: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    base_forms: Mapping[str, str] = field(default_factory=dict)
    shown_forms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    weak_forms: Sequence[str] = ()
    adverb_forms: Sequence[str] = ()
    modals: Words = frozenset()
    non_finite: Words = frozenset()

    verb_opens_phrase: bool = False
    phrases_split: bool = False
    bare_noun_makes_phrase: bool = False
    only_subjects_split: bool = False
    headline_forms: Sequence[str] = ()
    separable: Words = frozenset()
    after_particle: Words = frozenset()
    before_infinitive: str = ""
    reflexive_place: str = ""
    reflexive_names: Sequence[tuple[str, str]] = ()
    joined_reflexive: str = ""
    hung_reflexive: str = ""
    agreeing_endings: Mapping[str, str] = field(default_factory=dict)
    auxiliaries: Words = frozenset()
    light_verbs: Words = frozenset()

    function_words: Words = frozenset()
    reflexives: Words = frozenset()
    subjects: Mapping[str, str] = field(default_factory=dict)
    placeholders: Words = frozenset()
    clause_openers: Words = frozenset()
    leaning_openers: Words = frozenset()
    leaning_words: Words = frozenset()
    pronouns: Words = frozenset()
    never_last: Words = frozenset()
    speech_verbs: Words = frozenset()
    sensitive: Words = frozenset()
    particles: Words = frozenset()
    formulas: Words = frozenset()

    def article_for(self, word_class: str, gender: str, lemma: str = "") -> str:
        """Empty where the choice does not follow from class and gender, as with "a" and "an"."""
        for own, start, article in self.shown_articles:
            if own == gender and re.match(start, lemma):
                return article
        found = [word for word, marks in self.articles.items() if marks == (word_class, gender)]
        return found[0] if found and (gender or len(found) == 1) else ""

    def stated_gender(self, lemma: str) -> str:
        """Of a noun that is listed for its misleading article: "el agua"."""
        whole = (row for row in self.shown_articles if row[1].endswith("$"))
        return next((gender for gender, words, _ in whole if re.match(words, lemma)), "")

    def plain_verbs(self, word: str) -> list[str]:
        """The infinitives that "alzarsi" may be made of."""
        stem = word.removesuffix(self.joined_reflexive)
        is_infinitive = stem != word and stem.endswith("r")
        return [stem + ending for ending in ("", *self.stem_endings) if is_infinitive]

    def reflexive_name(self, verb: str) -> str:
        patterns = (row for row in self.reflexive_names if re.search(row[0], verb))
        return next((re.sub(*row, verb, count=1) for row in patterns), verb)

    def as_typed(self, spelling: str) -> str:
        """As most people write it: "елка" for "ёлка"."""
        for letter, typed in self.typed_as.items():
            spelling = spelling.replace(letter, typed)
        return spelling

    def gender_after(self, article: str) -> str:
        return self.articles.get(article, ("", ""))[1]

    def is_finite(self, word_class: str, form_name: str) -> bool:
        return word_class == "verb" and self.non_finite.isdisjoint(form_name.split())

    def uncontracted(self, spelling: str) -> str:
        """The "she" of "she'll"."""
        return spelling.partition("'")[0] if self.contractions else spelling

    def with_lists_of(self, path: Path) -> "Rules":
        """A pack's `words.json`, whose keys replace the language's own."""
        return replace(self, **_parsed(json.loads(path.read_bytes())))


_WORD_LISTS = [found.name for found in fields(Rules) if isinstance(found.default, frozenset)]


def _parsed(given: dict[str, Any]) -> dict[str, Any]:
    def parsed(key: str, value: Any) -> Any:
        if key == "articles":
            return {word: (*marks.split(), "")[:2] for word, marks in value.items()}
        if key in _WORD_LISTS:
            return frozenset((value if key in _CASED else value.lower()).split())
        return value

    return {key: parsed(key, value) for key, value in given.items()}


def _read(name: str) -> dict[str, Any]:
    return _parsed(tomllib.loads((_DATA / f"{name}.toml").read_text("utf-8")))


@cache
def described_languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _DATA.glob("??.toml")))


@cache
def rules_of(code: str) -> Rules:
    """A language without a file gets what holds for all."""
    common, own = _read("common"), _read(code) if code in described_languages() else {}
    joined = {key: common[key] | own[key] for key in _WORD_LISTS if key in common and key in own}
    return Rules(**common | own | joined)


def all_rules() -> list[Rules]:
    """For what is written in the learner's own language, which can be any: headings and glosses."""
    return list(map(rules_of, described_languages()))


def headings(column: str) -> tuple[str, ...]:
    """What the described languages call a column of a table."""
    return tuple(name for rules in all_rules() for name in rules.headings.get(column, "").split())


def names_of_others(code: str) -> tuple[str, ...]:
    """What a table may call the languages that are not this one."""
    own = rules_of(code).names
    return tuple(name for rules in all_rules() for name in sorted(rules.names - own))
