"""Which phrases a word has, and which of those a sentence has all the words for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from ...dictionary.entry import Entry
from ...dictionary.store import phrase_words
from ...language.fields import word_of
from ...language.language import Language
from ...language.rules import Rules
from ...language.tokens import fold
from ..resources import Resources
from .passage import Passage
from .phrase_building import agreeing_forms
from .phrase_meaning import inner_phrases
from .target import Target, spellings
from .verb_parts import separated_verbs


class Listed(NamedTuple):
    """A phrase by its words alone, which is enough to tell that a sentence lacks it."""

    name: str
    headword: str
    needed: frozenset[str]
    is_formula: bool


@lru_cache(20_000)
def _listed(headword: str, language: Language) -> Listed | None:
    rules, name = language.rules, headword
    if "," in name:  # a proverb, or a list of words
        return None
    if not name.replace(" ", "").isalpha():
        name = fold(word_of(name)).replace("-", " ")
    marker, _, rest = name.partition(" ")
    if rules.articles.get(marker) == ("verb", "") and " " in rest:
        name = rest
    words = language.words(name)
    while len(words) > 2 and words[-1].rstrip(".") in rules.placeholders:
        name, words = name.rpartition(" ")[0], words[:-1]
    free = rules.reflexives | rules.placeholders | rules.phrase_variants.keys()
    needed = (next(iter(rules.plain_verbs(w)[-1:]), w) for w in words if w.rstrip(".") not in free)
    is_formula = "_".join(words) in rules.formulas
    return Listed(name, headword, frozenset(needed), is_formula) if len(words) > 1 else None


@lru_cache(4)
def _formulas(rules: Rules) -> dict[str, list[str]]:
    """The language's own set phrases, under each of their words."""
    index = defaultdict(list)
    for formula in sorted(rules.formulas):
        for word in formula.split("_"):
            index[word].append(formula.replace("'_", "'").replace("_", " "))
    return dict(index)


@lru_cache(20_000)
def _forms(word: str, language: Language) -> frozenset[str]:
    """How a phrase's word may stand, where a form is usually another word, as "getroffen" is."""
    is_verb = language.vocabulary.usual(word) in ((word, "verb"), (word, ""))
    verbs = language.paradigms(word)[:1] if is_verb else ()
    return spellings(verbs).union(agreeing_forms(word, language.rules), [word])


def _head(target: Target) -> tuple[str, frozenset[str]]:
    return target.readings[0].lemma, target.slots[target.head]


def words_in(passage: Passage) -> set[str]:
    """A sentence's spellings, their usual lemmas, and its verbs that stand in two parts."""
    wholes = (whole for _, whole in separated_verbs(passage).values())
    return {*passage.folded, *passage.lemmas, *wholes}


class PhraseIndex:
    """Each phrase of a word stands under a cue: one more word that a sentence must have for it."""

    def __init__(self, resources: Resources) -> None:
        self._resources, self._language = resources, resources.language
        self._by_cue: dict[tuple[str, frozenset[str]], dict[str, list[Listed]]] = {}
        self._words_in = lru_cache(1)(words_in)
        self.inner: dict[str, list[Entry]] = defaultdict(list)
        """The phrases that only a word's own entry gives."""
        self._headwords: dict[str, set[str]] = defaultdict(set)
        """The phrases that have been fetched, under each of their words."""

    def fetch(self, targets: Iterable[Target]) -> None:
        """Look up the phrases of some words. Many in one go are quicker than one by one."""
        new = set(map(_head, targets)).difference(self._by_cue)
        if self._language.is_segmented or not new:
            return
        words = {head: self._in_headwords(*head) for head in new}
        names = self._resources.phrase_names(set().union(*words.values()))
        entries = chain(*self._resources.entries(sorted({lemma for lemma, _ in new})))
        for entry in chain(*map(inner_phrases, entries)):
            self.inner[fold(entry.word)].append(entry)
            names.append(fold(entry.word))
        for name in names:
            for word in phrase_words(name):
                self._headwords[word].add(name)
        self._by_cue.update((head, self._phrases_by_cue(head[0], words[head])) for head in new)

    def _in_headwords(self, lemma: str, forms: frozenset[str]) -> frozenset[str]:
        """The ways in which a phrase's headword can hold a word."""
        rules = self._language.rules
        elided = [f"{elision}'{form}" for elision in rules.elisions for form in forms]  # "l'air"
        return forms.union((lemma, rules.reflexive_name(lemma)), elided)

    def _phrases_by_cue(self, lemma: str, words: frozenset[str]) -> dict[str, list[Listed]]:
        language, headwords, by_cue = self._language, set[str](), defaultdict(list)
        for index in (self._headwords, _formulas(language.rules)):
            headwords.update(*map(index.__getitem__, index.keys() & words))
        for listed in filter(None, (_listed(headword, language) for headword in headwords)):
            for cue in _forms(max(listed.needed - words, key=len, default=lemma), language):
                by_cue[cue].append(listed)
        return by_cue

    def cues(self, target: Target, spelling: str) -> set[str]:
        """A fetched word is in no phrase, nor reflexive, unless its sentence has one of these."""
        word, cues = target.readings[0], set(self._by_cue.get(_head(target), ()))
        may_be_reflexive = word.word_class == "verb" and self._language.rules.reflexive_place
        return cues | {spelling} if word.lemma in cues or may_be_reflexive else cues

    def candidates(self, passage: Passage, target: Target) -> Iterator[Listed]:
        """The target's phrases whose words a sentence has, in whatever order."""
        if (head := _head(target)) not in self._by_cue:
            self.fetch([target])
        if not (by_cue := self._by_cue.get(head)):
            return
        present = self._words_in(passage) | {head[0]}
        for listed in sorted({one for cue in by_cue.keys() & present for one in by_cue[cue]}):
            missing = listed.needed - present
            if len(missing) < 2 and all(present & _forms(w, self._language) for w in missing):
                yield listed
