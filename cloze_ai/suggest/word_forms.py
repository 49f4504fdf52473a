"""A word's tagged forms, and the name of the one that stands in a gap."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ..language.inflections.choosing import allowed_in_clause, narrowed
from ..language.inflections.clause import Clause
from ..language.inflections.cues import Cues, cues_of
from ..language.inflections.features import WITH_PRONOUN, Features, features_of
from ..language.inflections.tables import Inflection, inflect
from ..language.lexicon import Paradigm
from ..language.tokens import fold
from .answers.verdicts import without_accents
from .gap import Gap
from .resources import Resources
from .words.passage import Passage

_UNUSUAL = frozenset(["archaic", "obsolete", "rare", "dialectal", "nonstandard", "diminutive"])
_LEAST_CONJUGATED = 3
"""A word of no known class is a verb if it has so many of the forms that a verb would have."""
_LONGEST_ENDING = 2
_PARTICIPLE = Features("past participle")
_DATIVE = Features(case="dative", number="singular")
_SYLLABLE = re.compile("[aeiouyäöü]+")


@dataclass(frozen=True)
class WordForms:
    """The forms of one word, from the bundled tables, the dictionaries, or their endings."""

    paradigm: Paradigm
    resources: Resources

    @property
    def _cues(self) -> Cues:
        return cues_of(self.resources.language.code)

    @cached_property
    def word_class(self) -> str:
        """The paradigm's class. Without a dictionary it has none, but a verb shows by its forms."""
        word = self.paradigm
        if word.word_class:
            return word.word_class
        conjugated = {form for form, _ in inflect(word.lemma, "verb", self.resources.language.code)}
        count = sum(form.spelling in conjugated for form in word.forms)
        return "verb" if count >= _LEAST_CONJUGATED else ""

    @cached_property
    def _of_table(self) -> list[Inflection]:
        return inflect(self.paradigm.lemma, self.word_class, self.resources.language.code)

    @cached_property
    def _of_dictionaries(self) -> list[Inflection]:
        return [
            (fold(form.spelling), form.tags - self._cues.ignored_tags)
            for form in self.resources.tagged_forms(self.paradigm.lemma)
            if form.word_class in ("", self.word_class) and _UNUSUAL.isdisjoint(form.tags)
        ]

    @cached_property
    def _by_endings(self) -> list[Inflection]:
        lemma, endings = self.paradigm.lemma, self._cues.endings.get(self.word_class, {})
        rules = [(*pair.split(":"), tags) for tags in endings for pair in endings[tags].split()]
        forms = []
        for spelling in (form.spelling for form in self.paradigm.forms if form.spelling != lemma):
            fits = (tags for a, b, tags in rules if lemma.endswith(a) and spelling.endswith(b))
            if tags := next(fits, ""):
                forms.append((spelling, frozenset(tags.split())))
        if forms and self.word_class == "noun":
            forms.append((lemma, frozenset(["singular"])))
        return forms

    def _sources(self) -> Iterator[list[Inflection]]:
        """The best first. Each is read only if it is asked for."""
        yield self._of_table
        yield self._of_dictionaries
        yield self._by_endings

    def _sure_by_endings(self) -> list[Inflection]:
        """Those forms that text has shown, or that alone are regular. Lists have "motors" too."""
        lemma, analogies = self.paradigm.lemma, self.resources.language.rules.analogies
        pairs = (pair.split(":") for pair in analogies.get(self.word_class, "").split())
        regular = {lemma.removesuffix(a) + b for a, b in pairs if lemma.endswith(a)}
        regular |= set(map(without_accents, regular))  # "sartén", "sartenes"
        longest = len(lemma) + _LONGEST_ENDING  # "cruelísima" also ends in -a
        plain = [(form, tags) for form, tags in self._by_endings if len(form) <= longest]
        rivals = Counter(tags for form, tags in dict.fromkeys(plain) if form in regular)
        return [
            (form, tags)
            for form, tags in plain
            if self.paradigm.times(form) or (form in regular and rivals[tags] < 2)
        ]

    def readings(self, spellings: set[str]) -> list[Features]:
        """From the first source that has a spelling, as sources differ in their terms."""
        for forms in self._sources():
            tags = (tags for form, tags in forms if form in spellings or _joins(form, spellings))
            if readings := list(dict.fromkeys(one for own in tags for one in features_of(own))):
                return readings
        return []

    def _before_pronouns(self, spelling: str) -> Iterator[Features]:
        """The readings of a verb with pronouns at its end: "dímelo"."""
        for form, *_ in self.resources.language.rules.without_pronouns(spelling):
            for one in self.readings({form}):
                takes_pronoun = one.has("imperative") and not one.has("negative")
                if takes_pronoun or one.kind in ("infinitive", "gerund") or "-" in spelling:
                    yield replace(one, kind=f"{one.kind} {WITH_PRONOUN}")

    def _is_attributive(self, passage: Passage, place: int) -> bool:
        """Whether a participle is declined before a noun: "in begründeten Fällen"."""
        cues, word = self._cues, passage.folded[place]
        if not (cues.verb_last and place):
            return False
        noun = place + (2 if passage.classes[place + 1 : place + 2] == ["adjective"] else 1)
        openers = {*cues.prepositions, *cues.relatives, *cues.numbers, *cues.genders}
        is_before_noun = (
            any(passage.capitals[noun : noun + 1]) and passage.folded[place - 1] in openers
        )
        bare = word.removesuffix("n").removesuffix("e")
        return is_before_noun and bare != word and _PARTICIPLE in self.readings({bare})

    def _declined(self, readings: list[Features], passage: Passage, place: int) -> list[Features]:
        """Those of a noun's or an adjective's readings that its article or numeral allows."""
        cues, word, lemma = self._cues, passage.folded[place], self.paradigm.lemma
        before = [
            passage.folded[i]
            for i in range(place)
            if passage.classes[i] != "adjective" or passage.folded[i] in cues.numbers
        ]
        article = before[-1] if before else ""
        number = cues.numbers.get(article)
        is_shared = article in cues.plural_articles and cues.genders.get(article) == "feminine"
        if is_shared and word != lemma:  # a feminine singular has no ending: "die Menschen"
            number = "plural"
        readings = narrowed(readings, lambda reading: reading.number == number)
        if word == f"{lemma}e" and _DATIVE in self.readings({lemma}):  # "dem Hunde" is dated
            return narrowed(readings, lambda reading: reading != _DATIVE)
        return readings

    def in_gap(self, gap: Gap, place: int) -> list[Features]:
        """What the word at a place of the gap may be in its sentence."""
        passage, cues = gap.passage, self._cues
        word = passage.folded[place]
        readings = self.readings({f"{word} {passage.folded[i]}" for i in gap.places})
        readings = readings or self.readings({word})
        if self.word_class != "verb":
            return self._declined(readings, passage, place)
        if self._is_attributive(gap.passage, place):
            return [_PARTICIPLE]
        readings = readings or list(dict.fromkeys(self._before_pronouns(word)))
        verbs = [i for i, word_class in enumerate(passage.classes) if word_class == "verb"]
        clause = Clause(passage.folded, place, cues, passage.names, verbs, gap.places)
        return allowed_in_clause(readings, clause, self.paradigm.lemma)

    def principal_parts(self, inflections: Iterable[str]) -> list[str]:
        """The forms that a dictionary would print. A table's must be known, or among these."""
        language = self.resources.language
        listed = {form.spelling for form in self.paradigm.forms}.union(inflections)

        def is_real(form: str) -> bool:
            return all(word in listed or language.lexicon.knows(word) for word in form.split())

        def spelt(tags: frozenset[str], source: list[Inflection]) -> list[str]:
            (wanted,) = features_of(tags)
            fitting = (form for form, own in source if tags <= own and wanted in features_of(own))
            return [
                language.written(f, self.word_class) for f in dict.fromkeys(fitting) if is_real(f)
            ]

        sources, parts = (self._of_dictionaries, self._of_table, self._sure_by_endings()), []
        for tags in self._cues.principal_parts.get(self.word_class, ()):
            variants = (spelt(frozenset(tags.split()), source) for source in sources)
            parts.append(_printed(next(filter(None, variants), [])[:2]))
        return list(filter(None, parts))


def _printed(variants: list[str]) -> str:
    """A form's variants, but of a genitive in -s or -es the usual one: "Hundes", "Königs"."""
    stem = min(variants, key=len, default="").removesuffix("s")
    if set(variants) == {f"{stem}s", f"{stem}es"}:
        return f"{stem}es" if len(_SYLLABLE.findall(stem.lower())) == 1 else f"{stem}s"
    return "/".join(variants)


def _joins(form: str, spellings: set[str]) -> bool:
    """Whether a form is one of the spellings, when written as one word: "ruft an" as "anruft"."""
    return " " in form and "".join(reversed(form.split())) in spellings
