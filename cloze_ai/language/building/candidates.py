"""The words that a spelling may be a form of, by simplemma, the dictionaries and the rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from ..rules import Rules
from ..tags import CONTENT_CLASSES
from ..tokens import fold
from .lemmas import Lemmatiser

Word = tuple[str, str]
"""Lemma and word class."""

WITH_PRONOUN = "with pronoun"
_MOST_OWNERS = 8
"""A form of more words than this is an auxiliary or a heading from their tables."""
_STRESS = str.maketrans("áéíóúâêô", "aeiouaeo")
_LEAST_STEM = 2


class Headword(NamedTuple):
    word: str
    word_class: str
    gender: str
    inflections: tuple[str, ...]


def _pairs(text: str) -> list[tuple[str, str]]:
    return [pair.partition(":")[::2] for pair in text.split()]


class Candidates:
    """All spellings are folded."""

    def __init__(
        self,
        rules: Rules,
        listed: Mapping[str, str],
        guess: Lemmatiser,
        headwords: Iterable[Headword],
    ) -> None:
        self._rules, self._listed, self._guess = rules, listed, guess
        self.classes: dict[str, dict[str, None]] = defaultdict(dict)
        self.genders: dict[str, dict[str, None]] = defaultdict(dict)
        self.names: set[str] = set()
        self._owners: dict[str, dict[Word, None]] = defaultdict(dict)
        for entry in headwords:
            self._add(entry)
        self._irregular: dict[str, list[Word]] = defaultdict(list)
        for word, forms in rules.irregular.items():
            for form in forms.split():
                self._irregular[form].append(word.partition(" ")[::2])
        self._analogies = [(c, *pair) for c, own in rules.analogies.items() for pair in _pairs(own)]
        self._other_gender = _pairs(rules.other_gender_endings)
        clitics = sorted(rules.enclitics)
        self._endings = (*clitics, *map("".join, product(clitics, repeat=2)))
        typed = {rules.as_typed(word): word for word in self.classes}
        self._respelt = {own: word for own, word in typed.items() if own not in self.classes}
        """simplemma's "елка" is the dictionary's "ёлка"."""

    def _add(self, entry: Headword) -> None:
        lemma, is_capital = fold(entry.word), entry.word[0].isupper()
        if entry.word_class == "name":
            self.names.add(lemma)
        elif not is_capital or (self._rules.capital_nouns and not entry.word.isupper()):
            word_class = entry.word_class or "noun" * is_capital
            if word_class == "verb" and self._rules.joined_reflexive:  # "quejarse" is "quejar"
                plain = self._rules.plain_verbs(lemma)
                lemma = next((v for v in plain if self._rules.reflexive_name(v) == lemma), lemma)
            self.classes[lemma][word_class] = None
            if entry.gender:
                self.genders[lemma][entry.gender] = None
            for form in entry.inflections:
                self._owners[fold(form)][lemma, word_class] = None

    def is_lemma(self, word: str) -> bool:
        return word in self.classes or self._listed.get(word) == word

    def _classed(self, lemma: str, spelling: str) -> list[Word]:
        """Only nouns, verbs and adjectives inflect, if the lemma can be one."""
        classes = [own for own in self.classes.get(lemma, ()) if own] or [""]
        inflecting = [own for own in classes if own in CONTENT_CLASSES and spelling != lemma]
        return [(lemma, own) for own in inflecting or classes]

    def _of_lemma(self, lemma: str, spelling: str) -> list[Word]:
        """From simplemma, whose capitals tell the nouns of some languages."""
        folded = self._respelt.get(lemma.lower(), lemma.lower())
        found = self._classed(folded, spelling)
        if not self._rules.capital_nouns:
            return found
        if lemma[0].isupper():
            return [(folded, "noun")]
        return [word for word in found if word[1] != "noun"] or [(folded, "")]

    def _by_simplemma(self, spelling: str) -> list[Word]:
        tried = [spelling, self._rules.as_typed(spelling)]
        tried += [spelling.capitalize()] * self._rules.capital_nouns
        lemmas = dict.fromkeys(filter(None, map(self._listed.get, tried)))
        return [word for lemma in lemmas for word in self._of_lemma(lemma, spelling)]

    def _by_dictionary(self, spelling: str) -> list[Word]:
        found = self._classed(spelling, spelling) if spelling in self.classes else []
        owners = self._owners.get(spelling, {})
        for lemma, word_class in owners if len(owners) <= _MOST_OWNERS else ():
            found += [(lemma, word_class)] if word_class else self._classed(lemma, spelling)
        return found

    def _stated(self, spelling: str) -> list[Word]:
        return self._by_dictionary(spelling) + self._by_simplemma(spelling)

    def _with_clitics(self, spelling: str) -> Iterator[tuple[Word, bool]]:
        """The verb in "dímelo", and whether that is sure."""
        for ending in self._endings if spelling.endswith(self._endings) else ():
            stem = spelling.removesuffix(ending)
            if stem == spelling or len(stem) < _LEAST_STEM:
                continue
            bare = stem.translate(_STRESS)
            for form in (stem, bare, *(bare + end for end in self._rules.stem_endings)):
                for lemma, word_class in self._stated(form):
                    is_infinitive = lemma == form and bare[-1] == "r"
                    if word_class == "verb" or (
                        not word_class and (is_infinitive or lemma != form)
                    ):
                        yield (lemma, word_class), is_infinitive or bare != stem or "-" in ending

    def _by_analogy(self, spelling: str) -> Iterator[Word]:
        """simplemma has "trabajo" only as the noun, but "trabajan" shows that it is a verb too."""
        for word_class, known, own in self._analogies:
            if spelling.endswith(own) and len(spelling) - len(own) >= _LEAST_STEM:
                other = spelling.removesuffix(own) + known
                for word in self._stated(other):
                    if word[1] == word_class and (word_class == "verb" or word[0] == other):
                        yield word

    def _is_other_gender(self, word: Word, spelling: str) -> bool:
        """ "Niña" is no form of "niño": the card would say "boy"."""
        return word[1] == "noun" and any(
            word[0].endswith(own) and spelling == word[0].removesuffix(own) + other
            for own, other in self._other_gender
        )

    def name_of(self, spelling: str, word: Word) -> str:
        has_pronoun = word[1] in ("verb", "") and (word, True) in self._with_clitics(spelling)
        return WITH_PRONOUN * has_pronoun

    def of_listed(self, spelling: str) -> list[Word]:
        """Quicker, for the many forms that no text has."""
        found = self._stated(spelling)
        return [word for word in found if not self._is_other_gender(word, spelling)]

    def of(self, spelling: str) -> list[Word]:
        """Never none."""
        own, listed = self._by_dictionary(spelling), self._by_simplemma(spelling)
        if spelling in self._rules.function_words:
            small = [w for w in own if w[0] == spelling and w[1] not in (*CONTENT_CLASSES, "")]
            verb = [w for w in listed if w == (spelling, "verb")]
            return small[:1] + verb or [(spelling, "")]
        if spelling in self._rules.adverbs:
            return [(spelling, "adverb")]
        clitic = list(self._with_clitics(spelling))
        sure = [word for word, is_sure in clitic if is_sure]
        if irregular := self._irregular.get(spelling):
            listed = [(lemma, word_class * bool(self.classes)) for lemma, word_class in irregular]
        elif sure or not listed:
            listed = sure or [word for word, _ in clitic]
        found = [*own, *listed, *self._by_analogy(spelling)]
        if not found and (guess := self._guess(spelling)):
            is_real = self.is_lemma(guess.lower()) or self._rules.capital_nouns
            found = self._of_lemma(guess, spelling) * is_real
        found = [word for word in found if not self._is_other_gender(word, spelling)]
        # What no dictionary has gives way to what one has.
        found = [word for word in found if word[0] in self.classes] or found
        return list(dict.fromkeys(found)) or [(spelling, "")]
