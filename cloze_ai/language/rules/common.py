"""The rules that languages share: the keys of `data/CODE.toml`, described in docs/languages.md."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, ClassVar, Self

from ..look_alikes import LOOK_ALIKES, NO_LOOK_ALIKES, LookAlikes

_CASED = ("abbreviations", "abbreviations_before_numbers")
_FORMER_KEYS = """gloss_fillers before_ordinals clitics spaced_signs buttons hyphen_words kept_whole
typed_as contractions doubt_lemmas misspelt_endings variant_endings adverb_forms modals light_verbs
only_subjects_split hung_reflexive joined_reflexive enclitics bare_noun_makes_phrase"""
"""A released pack's `words.json` may have these. They are passed over."""


@dataclass(frozen=True, eq=False)
class Rules:
    """The fields are data. A class in `specific.py` overrides the constants and methods."""

    code: str = ""
    """The language's code, which is the name of its file and no key of it."""
    names: frozenset[str] = frozenset()
    articles: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """The word class and the gender that each article marks."""
    headings: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)

    abbreviations: frozenset[str] = frozenset()
    abbreviations_before_numbers: frozenset[str] = frozenset()
    after_loose_hyphen: frozenset[str] = frozenset()
    stray_words: frozenset[str] = frozenset()
    unfinished: str = ""

    segmenter: str = ""
    elisions: frozenset[str] = frozenset()
    adverbs: frozenset[str] = frozenset()
    shown_articles: Sequence[Sequence[str]] = ()
    gender_markers: Mapping[str, str] = field(default_factory=dict)
    other_gender_endings: str = ""
    analogies: Mapping[str, str] = field(default_factory=dict)
    irregular: Mapping[str, str] = field(default_factory=dict)
    linking_letters: frozenset[str] = frozenset()
    stem_endings: frozenset[str] = frozenset()
    genitive_endings: frozenset[str] = frozenset()
    capital_nouns: bool = False

    forms: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    base_forms: Mapping[str, str] = field(default_factory=dict)
    shown_forms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    weak_forms: Sequence[str] = ()
    non_finite: frozenset[str] = frozenset()

    verb_opens_phrase: bool = False
    phrases_split: bool = False
    phrase_variants: Mapping[str, str] = field(default_factory=dict)
    headline_forms: Sequence[str] = ()
    separable: frozenset[str] = frozenset()
    after_particle: frozenset[str] = frozenset()
    before_infinitive: str = ""
    reflexive_place: str = ""
    reflexive_names: Sequence[tuple[str, str]] = ()
    agreeing_endings: Mapping[str, str] = field(default_factory=dict)
    auxiliaries: frozenset[str] = frozenset()

    function_words: frozenset[str] = frozenset()
    reflexives: frozenset[str] = frozenset()
    subjects: Mapping[str, str] = field(default_factory=dict)
    placeholders: frozenset[str] = frozenset()
    clause_openers: frozenset[str] = frozenset()
    leaning_openers: frozenset[str] = frozenset()
    leaning_words: frozenset[str] = frozenset()
    pronouns: frozenset[str] = frozenset()
    never_last: frozenset[str] = frozenset()
    speech_verbs: frozenset[str] = frozenset()
    sensitive: frozenset[str] = frozenset()
    particles: frozenset[str] = frozenset()
    formulas: frozenset[str] = frozenset()
    literal_words: frozenset[str] = frozenset()

    # Each of these is explained in the class that overrides it.
    adverb_forms = buttons = clitics = gloss_fillers = light_verbs = frozenset[str]()
    doubt_lemmas = only_subjects_split = spaced_signs = False
    unsplit_words = hyphenated_words = ordinal_words = frozenset[str]()
    misspelt_endings: ClassVar[Mapping[str, str]] = {}
    variant_endings: ClassVar[Sequence[tuple[str, str]]] = ()
    twin_forms: ClassVar[Mapping[str, Sequence[str]]] = {}

    @property
    def is_unspaced(self) -> bool:
        """Whether the language is written without spaces. Korean has them, and a segmenter too."""
        return self.segmenter in ("ja", "zh")

    @property
    def look_alikes(self) -> LookAlikes:
        return LOOK_ALIKES.get(self.code, NO_LOOK_ALIKES)

    def as_typed(self, spelling: str) -> str:
        """A spelling as most people write it."""
        return self.look_alikes.as_typed(spelling)

    def uncontracted(self, spelling: str) -> str:
        """The first word of a contraction, and any other spelling as it is."""
        return spelling

    def written_lemma(self, spelling: str, lemma: str) -> str:
        """The word that a spelling shows in full, where simplemma's lemma may be a look-alike."""
        return lemma

    def plain_verbs(self, word: str) -> list[str]:
        """The infinitives that a word may be made of, if it ends in a reflexive pronoun."""
        return []

    def without_pronouns(self, spelling: str) -> Iterator[tuple[str, bool, bool]]:
        """The verb forms that may be left when the pronouns at a spelling's end are taken off.

        With each come whether it looks like an infinitive, and whether the spelling shows a joint.
        """
        return iter(())

    def attached_reflexive(self, words: Sequence[str], verb: int, lemma: str) -> int | None:
        """The place of a reflexive pronoun that is written as one with the verb at `verb`."""
        return None

    def article_for(self, word_class: str, gender: str, lemma: str = "") -> str:
        """A word's article. Empty where class and gender do not tell, as with "a" and "an"."""
        for of_gender, start, article in self.shown_articles:
            if of_gender == gender and re.match(start, lemma):
                return article
        fitting = [word for word, marks in self.articles.items() if marks == (word_class, gender)]
        return fitting[0] if fitting and (gender or len(fitting) == 1) else ""

    def stated_gender(self, lemma: str) -> str:
        """The gender of a noun that is listed for its misleading article: "el agua"."""
        whole = (row for row in self.shown_articles if row[1].endswith("$"))
        return next((gender for gender, words, _ in whole if re.match(words, lemma)), "")

    def reflexive_name(self, verb: str) -> str:
        """The reflexive verb as dictionaries list it: "levantarse", "s'appeler", "sich freuen"."""
        patterns = (row for row in self.reflexive_names if re.search(row[0], verb))
        return next((re.sub(*row, verb, count=1) for row in patterns), verb)

    def gender_after(self, article: str) -> str:
        return self.articles.get(article, ("", ""))[1]

    def is_finite(self, word_class: str, form_name: str) -> bool:
        return word_class == "verb" and self.non_finite.isdisjoint(form_name.split())

    def with_lists_of(self, path: Path) -> Self:
        """A copy in which the keys of a pack's `words.json` replace the language's own."""
        given, former = json.loads(path.read_bytes()), _FORMER_KEYS.split()
        return replace(self, **parse_keys({k: v for k, v in given.items() if k not in former}))


WORD_LISTS = [key.name for key in fields(Rules) if isinstance(key.default, frozenset)]


def parse_keys(given: dict[str, Any]) -> dict[str, Any]:
    """The values of a language's file as the fields of `Rules` hold them."""
    parsed = dict(given)
    for key in given.keys() & WORD_LISTS:
        parsed[key] = frozenset((given[key] if key in _CASED else given[key].lower()).split())
    if "articles" in given:
        parsed["articles"] = {w: (*marks.split(), "")[:2] for w, marks in given["articles"].items()}
    return parsed
