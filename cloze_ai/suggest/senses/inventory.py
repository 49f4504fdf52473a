"""A word's senses: one list, out of all that the dictionaries say.

The first dictionary gives them. The others add to those that they agree with.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from ...dictionary.entry import Entry, Sense
from ...dictionary.glosses import all_glosses, glosses
from ...dictionary.tidy import gloss_items
from ...language.language import Language
from ...language.lexicon import Paradigm
from ...language.tokens import fold
from ...models.interface import Blank
from ..resources import Resources
from .chooser import Candidate, bag_of, fits, is_in_language
from .entries import Said
from .masking import likeness_of_sound

_MOST_SENSES, _MOST_KIN = 16, 8
_ABBREVIATION = re.compile(r"[A-Z][a-z]*\.")
_SPELT_ALIKE, _COGNATE = 0.85, 0.7
_SAME_GLOSS, _SAME_DEFINITION = 0.75, 0.55
"""By the sentence model."""

Kin = Mapping[str, Sequence[str]]
"""For each gloss, the other words that have it."""


def kin_of(texts: Iterable[str], lemma: str, resources: Resources) -> Kin:
    wanted = {gloss for text in texts for gloss in glosses(text)}
    kin: dict[str, dict[str, None]] = defaultdict(dict)
    for entry in resources.glossed(wanted):
        for gloss in wanted & all_glosses(entry.senses):
            kin[gloss][fold(entry.word)] = None
    return {gloss: [word for word in words if word != lemma] for gloss, words in kin.items()}


def _kin_for(gloss: str, kin: Kin) -> list[str]:
    return list(
        dict.fromkeys(word for item in sorted(glosses(gloss)) for word in kin.get(item, ()))
    )


def _with_kin(
    candidate: Candidate, kin: Kin, lemma: str, word_class: str, language: Language
) -> Candidate:
    gloss = candidate.sense.gloss
    alike = (w for w in _kin_for(gloss, kin) if language.vocabulary.usual(w)[1] == word_class)
    commonest = sorted(alike, key=language.frequencies.log_share, reverse=True)[:_MOST_KIN]
    cognate = any(likeness_of_sound(item, lemma) > _COGNATE for item in glosses(gloss))
    return replace(candidate, kin=tuple(commonest), cognate=cognate)


def _is_bare(entry: Entry, language: Language) -> bool:
    """All its meanings stand in one list."""
    first = entry.senses[0]
    is_plain = len(entry.senses) == 1 and first == Sense(gloss=first.gloss)
    return is_plain and not entry.word_class and not is_in_language(first.gloss, language)


def _alike(texts: Sequence[str], least: float, resources: Resources) -> set[tuple[str, str]]:
    if not (resources.meanings and len(texts) > 1):
        return set()
    vectors = resources.meanings.vectors([Blank(text, ()) for text in texts])[:, 0]
    return {
        (texts[i], texts[j]) for i, j in zip(*(vectors @ vectors.T > least).nonzero(), strict=True)
    }


def _sorted_out(
    items: list[str], others: Sequence[Sense], kin: Kin, resources: Resources
) -> list[Sense]:
    """Glosses are one sense if another dictionary says so, or if another word has them both."""
    by_model = _alike(items, _SAME_GLOSS, resources)
    bare = {item: min(glosses(item), default=item) for item in items}
    homes = {i: {n for n, s in enumerate(others) if glosses(i) & glosses(s.gloss)} for i in items}

    def same(one: str, other: str) -> bool:
        if homes[one] and homes[other]:
            return homes[one] == homes[other]
        spelt = SequenceMatcher(None, bare[one], bare[other])
        shared = set(_kin_for(one, kin)) & set(_kin_for(other, kin))
        return bool(shared) or (one, other) in by_model or spelt.ratio() > _SPELT_ALIKE

    groups: list[list[str]] = []
    for item in sorted(items, key=lambda item: not homes[item]):
        home = next(
            (own for own in groups if 2 * sum(same(item, i) for i in own) >= len(own)), None
        )
        groups.append([item]) if home is None else home.append(item)
    return [Sense(gloss=", ".join(group)) for group in groups]


def _own_senses(
    said: Said, others: Sequence[Sense], foreign: set[str], kin: Kin, resources: Resources
) -> list[Candidate]:
    """`foreign` are the glosses of other words of this spelling."""
    found: dict[Sense, bool] = {}
    for entry in sorted(said.entries, key=lambda entry: not entry.word.islower()):
        if not _is_bare(entry, resources.language):
            found |= dict.fromkeys(entry.senses, False)
            continue
        items = gloss_items(entry.senses[0].gloss)
        items = [item for item in items if not glosses(item) <= foreign] or items
        items = [item for item in items if not _ABBREVIATION.fullmatch(item)] or items
        if said.is_large:
            found |= dict.fromkeys(_sorted_out(items, others, kin, resources), True)
        else:
            found[Sense(gloss=", ".join(items))] = True
    return [Candidate(s, i, loose, said.is_starter) for i, (s, loose) in enumerate(found.items())]


def _twin(
    new: Candidate, held: Sequence[Candidate], lemma: str, resources: Resources
) -> int | None:
    """The position of the sense that another dictionary's is the same as."""
    if own := glosses(new.sense.gloss):
        shared = [float(len(own & glosses(old.sense.gloss))) for old in held]
    elif resources.meanings:
        texts = [Blank(c.sense.definition, ()) for c in (new, *held)]
        first, *rest = resources.meanings.vectors(texts)[:, 0]
        shared = [float(first @ other) - _SAME_DEFINITION for other in rest]
    else:
        words = (resources.language.words(c.sense.definition) for c in (new, *held))
        bag, *bags = (bag_of(own, resources.language, lemma) for own in words)
        shared = [sum(bag[word] for word in bag if word in other) - 0.5 for other in bags]
    free = [
        i for i, old in enumerate(held) if shared[i] > 0 and not (old.everyday and new.everyday)
    ]
    return max(free, key=lambda i: shared[i] / (1 + held[i].rank / 10), default=None)


def _merged(old: Candidate, new: Candidate) -> Candidate:
    """The starter's definitions are written for learners, so they go before a bare definition."""
    first, other = old.sense, new.sense
    gloss = other.gloss if old.loose and not new.loose else first.gloss
    definitions = [first.definition, other.definition][:: -1 if new.everyday and not gloss else 1]
    shown, *unshown = [*filter(None, definitions), ""]
    examples = other.examples + first.examples if new.everyday else first.examples + other.examples
    sense = Sense(shown, gloss, examples, first.synonyms + other.synonyms)
    everyday = old.everyday or new.everyday
    return replace(old, sense=sense, everyday=everyday, unshown=" ".join([old.unshown, *unshown]))


def inventory(
    listed: Sequence[Said], lemma: str, reading: Paradigm, resources: Resources
) -> list[Candidate]:
    """A phrase's `reading` has no class."""
    fitting = [replace(s, entries=[e for e in s.entries if fits(e, reading)]) for s in listed]
    fitting = [said for said in fitting if said.entries]
    every = [entry for said in listed for entry in said.entries]
    classed = [(fits(e, reading), s) for e in every if e.word_class for s in e.senses]
    others = [sense for is_own, sense in classed if is_own]
    foreign = all_glosses(s for is_own, s in classed if not is_own) - all_glosses(others)
    kin = kin_of(
        (s.gloss for said in fitting for e in said.entries for s in e.senses), lemma, resources
    )
    held: list[Candidate] = []
    for said in fitting:
        found = _own_senses(said, others, foreign, kin, resources)[:_MOST_SENSES]
        earlier, left = len(held), []
        for new in found:
            twin = _twin(new, held, lemma, resources) if held else None
            if twin is None:
                left.append(new)
            else:
                held[twin] = _merged(held[twin], new)
        # Its other senses join if it speaks the same language, and the first is no own glossary.
        is_alike = len(left) < len(found) or not any(c.sense.gloss for c in (*held, *left))
        is_english = said.is_starter and any(
            kin.get(g) for c in left for g in glosses(c.sense.gloss)
        )
        if not earlier or (fitting[0].is_large and said.is_starter and (is_alike or is_english)):
            held += left
    return [_with_kin(own, kin, lemma, reading.word_class, resources.language) for own in held]
