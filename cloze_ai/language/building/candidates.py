"""The words that a spelling may be a form of, by simplemma, the dictionaries and the rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ..analogy import Analogy
from ..rules import Rules
from ..tags import CONTENT_CLASSES
from ..tokens import fold
from .conjugated import Conjugated, conjugated
from .lemmas import simplemma_of
from .turkish import TurkishWords

Lexeme = tuple[str, str]
"""Lemma and word class."""

_MOST_OWNERS = 8
"""A spelling that more words than this have as a form is an auxiliary or a heading in tables."""
_LEAST_STEM, _MOST_EXAMPLES = 2, 20_000


class Headword(NamedTuple):
    word: str
    word_class: str
    gender: str
    inflections: tuple[str, ...]


def _pairs(text: str) -> list[tuple[str, str]]:
    return [pair.partition(":")[::2] for pair in text.split()]


class Candidates:
    """Lists the lemmas and classes that a folded spelling may have."""

    def __init__(self, code: str, rules: Rules, headwords: Iterable[Headword]) -> None:
        self.rules, (self.listed, self._guess) = rules, simplemma_of(code)
        self.classes: dict[str, dict[str, None]] = defaultdict(dict)
        self.genders: dict[str, dict[str, None]] = defaultdict(dict)
        self.names: set[str] = set()
        self.seen: set[str] = set()
        """The spellings of the text, which vouch for a lemma that no list has."""
        is_turkish = code == "tr"
        self.turkish = (
            TurkishWords(self.listed.get, self.classes, self.seen) if is_turkish else None
        )
        self._analogy: Analogy | None = None
        self.conjugated: Conjugated = {}
        self._mended = rules.look_alikes.mended
        self._owners: dict[str, dict[Lexeme, None]] = defaultdict(dict)
        for entry in headwords:
            self._add(entry)
        self._irregular: dict[str, list[Lexeme]] = defaultdict(list)
        for word, forms in rules.irregular.items():
            for form in forms.split():
                self._irregular[form].append(word.partition(" ")[::2])
        self._analogies = [(c, *two) for c, text in rules.analogies.items() for two in _pairs(text)]
        self._other_gender = _pairs(rules.other_gender_endings)
        typed = {rules.as_typed(word): word for word in self.classes}
        self._respelt = {plain: word for plain, word in typed.items() if plain not in self.classes}
        """simplemma's "елка" is the dictionary's "ёлка"."""

    def _add(self, entry: Headword) -> None:
        lemma, is_capital = self._mended(fold(entry.word)), entry.word[0].isupper()
        if entry.word_class == "name":
            self.names.add(lemma)
        elif not is_capital or (self.rules.capital_nouns and not entry.word.isupper()):
            word_class = entry.word_class or ("noun" if is_capital else "")
            if word_class == "verb":  # "quejarse" is "quejar"
                plain = self.rules.plain_verbs(lemma)
                lemma = next((v for v in plain if self.rules.reflexive_name(v) == lemma), lemma)
            self.classes[lemma][word_class] = None
            if entry.gender:
                self.genders[lemma][entry.gender] = None
            for form in entry.inflections:
                self._owners[self._mended(fold(form))][lemma, word_class] = None

    def is_lemma(self, word: str) -> bool:
        return word in self.classes or self.listed.get(word) == word

    def _classed(self, lemma: str, spelling: str) -> list[Lexeme]:
        """The lemma in each of its classes; for an inflected spelling, in those that inflect."""
        classes = list(filter(None, self.classes.get(lemma, ()))) or [""]
        inflecting = [name for name in classes if name in CONTENT_CLASSES and spelling != lemma]
        return [(lemma, word_class) for word_class in inflecting or classes]

    def _well_spelt(self, lemma: str) -> str:
        """The one spelling under which the ways to type a lemma stand: "sœur" for "soeur"."""
        lemma = self._mended(lemma)
        joined = self.rules.look_alikes.with_ligatures(lemma)
        if joined != lemma and (self.is_lemma(joined) or joined in self.seen):
            return joined
        return self._respelt.get(lemma, lemma)

    def _of_lemma(self, lemma: str, spelling: str) -> list[Lexeme]:
        """The words for a lemma of simplemma's, whose capital tells a noun in some languages."""
        folded = self._well_spelt(lemma.lower())
        words = self._classed(folded, spelling)
        if not self.rules.capital_nouns:
            return words
        if lemma[0].isupper():
            return [(folded, "noun")]
        return [word for word in words if word[1] != "noun"] or [(folded, "")]

    def _by_simplemma(self, spelling: str) -> list[Lexeme]:
        if self.turkish:
            words = self.turkish.of(spelling)
            nouns = (self._classed(lemma, spelling) for lemma, is_verb in words if not is_verb)
            return [*chain(*nouns), *(word for word in words if word[1])]
        tried = self.rules.look_alikes.spellings(spelling)
        if self.rules.look_alikes.ligatures:  # simplemma has "œuvre" as a noun, "oeuvre" as a verb
            joined = self.rules.look_alikes.with_ligatures(spelling)
            tried = [joined] if joined in self.listed else tried
        if self.rules.capital_nouns:
            tried.append(spelling.capitalize())
        lemmas = dict.fromkeys(filter(None, map(self.listed.get, tried)))
        return [
            word
            for lemma in lemmas
            for word in self._of_lemma(self._as_written(lemma, spelling), spelling)
        ]

    def _as_written(self, lemma: str, spelling: str) -> str:
        written = self.rules.written_lemma(spelling, lemma)
        return written if written != lemma and self.is_lemma(written) else lemma

    def _by_dictionary(self, spelling: str) -> list[Lexeme]:
        words = self._classed(spelling, spelling) if spelling in self.classes else []
        if self.turkish and (spelling, "verb") in self._by_simplemma(spelling):
            words = [word for word in words if word[1]]  # a plain list's "gitmek" is that verb
        owners = self._owners.get(spelling, {})
        for lemma, word_class in owners if len(owners) <= _MOST_OWNERS else ():
            words += [(lemma, word_class)] if word_class else self._classed(lemma, spelling)
        return words

    def _stated(self, spelling: str) -> list[Lexeme]:
        return self._by_dictionary(spelling) + self._by_simplemma(spelling)

    def _with_clitics(self, spelling: str) -> Iterator[tuple[Lexeme, bool]]:
        """Each verb that may stand before joined pronouns, and whether that is sure."""
        for form, may_be_infinitive, shows_joint in self.rules.without_pronouns(spelling):
            for lemma, word_class in self._stated(form):
                is_infinitive = lemma == form and may_be_infinitive
                if word_class == "verb" or (not word_class and (is_infinitive or lemma != form)):
                    yield (lemma, word_class), is_infinitive or shows_joint

    def _by_analogy(self, spelling: str) -> Iterator[Lexeme]:
        """simplemma has "trabajo" only as the noun, but "trabajan" shows that it is a verb too."""
        for word_class, known, ending in self._analogies:
            if spelling.endswith(ending) and len(spelling) - len(ending) >= _LEAST_STEM:
                other = spelling.removesuffix(ending) + known
                for word in self._stated(other):
                    if word[1] == word_class and (word_class == "verb" or word[0] == other):
                        yield word

    def _of_same_gender(self, words: list[Lexeme], spelling: str) -> list[Lexeme]:
        """With a noun of its own for one of the other gender: "niña" as "niño" would say "boy"."""
        singular = dict(reversed(self._other_gender))
        may_be_adjective = any(word_class == "adjective" for _, word_class in words)
        own = {
            (stem + other, "noun"): (stem + singular[other], "noun")
            for other, end in self._other_gender
            if (stem := spelling.removesuffix(end)) != spelling
        }
        if may_be_adjective:  # a dictionary lists all the adjective's forms under its noun too
            return list(dict.fromkeys(word for word in words if word not in own))
        return list(dict.fromkeys(own.get(word, word) for word in words))

    def form_name(self, spelling: str, word: Lexeme) -> str:
        has_pronoun = word[1] in ("verb", "") and (word, True) in self._with_clitics(spelling)
        return "with pronoun" if has_pronoun else ""

    def of_listed(self, spelling: str) -> list[Lexeme]:
        """The words that list a spelling. It is quick, for the many forms that no text has."""
        spelling = self._mended(spelling)
        return self._with_ligatures(self._of_same_gender(self._stated(spelling), spelling))

    def _with_ligatures(self, words: list[Lexeme]) -> list[Lexeme]:
        """A dictionary may have both "soeur" and "sœur"."""
        if not self.rules.look_alikes.ligatures:
            return words
        return list(dict.fromkeys((self._well_spelt(lemma), kind) for lemma, kind in words))

    def of(self, spelling: str) -> list[Lexeme]:
        """All the words that a spelling may be a form of, and at least one."""
        spelling = self._mended(spelling)
        defined, listed = self._by_dictionary(spelling), self._by_simplemma(spelling)
        if spelling in self.rules.function_words:
            small = [w for w in defined if w[0] == spelling and w[1] not in (*CONTENT_CLASSES, "")]
            verb = [w for w in listed if w == (spelling, "verb")]
            return small[:1] + verb or [(spelling, "")]
        if spelling in self.rules.adverbs:
            return [(spelling, "adverb")]
        clitic = list(self._with_clitics(spelling))
        sure = [word for word, is_sure in clitic if is_sure]
        if irregular := self._irregular.get(spelling):
            has_classes = any(self.classes.get(irregular[0][0], ()))
            listed = irregular if has_classes else [(lemma, "") for lemma, _ in irregular]
        elif sure or not listed:
            listed = sure or [word for word, _ in clitic]
        words = [*defined, *listed, *self._by_analogy(spelling)]
        words += self.conjugated.get(spelling, ())
        if not (words or self.turkish) and (guess := self._guess(spelling)):
            is_listed = self.is_lemma(guess.lower()) or self.rules.capital_nouns
            words = self._of_lemma(guess, spelling) if is_listed else []
        words = self._with_ligatures(words)
        # What no dictionary has gives way to what one has.
        words = [word for word in words if word[0] in self.classes] or words
        return self._of_same_gender(words, spelling) or self._of_unlisted(spelling)

    def _of_unlisted(self, spelling: str) -> list[Lexeme]:
        """The known word of which a spelling is a regular form, or else the spelling itself."""
        for lemma in self._analogy.lemmas(spelling) if self._analogy else ():
            is_known = self.is_lemma(lemma) or (lemma in self.seen and not self._stated(lemma))
            for word in self._classed(lemma, spelling) if is_known else ():
                if self._analogy and spelling in self._analogy.forms(*word):
                    return [word]
        return self._classed(self._well_spelt(spelling), spelling)

    def learn_from(self, spellings: Sequence[str]) -> None:
        """Note a text's spellings, the commonest first, and how its listed words inflect."""
        self.seen.update(spellings)
        if not (self.turkish or self.rules.segmenter):
            words = [(s, word) for s in spellings[:_MOST_EXAMPLES] for word in self._stated(s)]
            self._analogy = Analogy((spelling, *word) for spelling, word in words)
            self.conjugated = conjugated(words, self.seen, self.rules.code)
