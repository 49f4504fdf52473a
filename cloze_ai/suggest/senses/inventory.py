"""A word's senses: one list, out of all that the dictionaries say.

The first dictionary gives the senses. The others add to those that they agree with.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from ...dictionary.entry import Entry, Sense
from ...dictionary.glosses import all_glosses, glosses, unusual_labels
from ...dictionary.tidy import gloss_items
from ...language.language import Language
from ...language.lexicon import Paradigm
from ...language.tokens import folded_words
from ...models.interface import Blank
from ..resources import Resources, entry_fits
from .bags import bag_of, is_in_language, overlap
from .entries import DictionaryEntries
from .translations import english, is_english
from .values import ListedSense
from .wording import hardness

_MOST_SENSES, _MOST_WITH_SAME_GLOSS = 16, 8
_ABBREVIATION = re.compile(r"[A-Z][a-z]*\.")
_SPELT_ALIKE = 0.85
_SAME_GLOSS, _SAME_DEFINITION = 0.75, 0.55
"""The likeness, by the sentence model, at which two texts are of one sense."""

WordsByGloss = Mapping[str, Sequence[str]]


def _words_with(gloss: str, by_gloss: WordsByGloss) -> list[str]:
    """The other words that have one of the items of a gloss."""
    return list(dict.fromkeys(w for item in sorted(glosses(gloss)) for w in by_gloss.get(item, ())))


def _is_bare_list(entry: Entry, language: Language) -> bool:
    """Whether all of an entry's meanings stand in one list of glosses."""
    first = entry.senses[0]
    is_plain = len(entry.senses) == 1 and first == Sense(gloss=first.gloss)
    return is_plain and not entry.word_class and not is_in_language(first.gloss, language)


def _alike_by_model(texts: Sequence[str], resources: Resources) -> set[tuple[str, str]]:
    if not (resources.meanings and len(texts) > 1):
        return set()
    vectors = resources.meanings.vectors([Blank(text, ()) for text in texts])[:, 0]
    pairs = zip(*(vectors @ vectors.T > _SAME_GLOSS).nonzero(), strict=True)
    return {(texts[i], texts[j]) for i, j in pairs}


def _split_list(
    items: list[str], classed: Sequence[Sense], by_gloss: WordsByGloss, resources: Resources
) -> list[Sense]:
    """Group bare glosses into senses: as the `classed` senses do, or as other words share them."""
    by_model = _alike_by_model(items, resources)
    bare = {item: min(glosses(item), default=item) for item in items}
    homes = {i: {n for n, s in enumerate(classed) if glosses(i) & glosses(s.gloss)} for i in items}

    def are_one_sense(one: str, other: str) -> bool:
        if homes[one] and homes[other]:
            return homes[one] == homes[other]
        spelling = SequenceMatcher(None, bare[one], bare[other])
        shared = set(_words_with(one, by_gloss)) & set(_words_with(other, by_gloss))
        return bool(shared) or (one, other) in by_model or spelling.ratio() > _SPELT_ALIKE

    groups: list[list[str]] = []
    for item in sorted(items, key=lambda item: not homes[item]):
        for group in groups:
            if 2 * sum(are_one_sense(item, member) for member in group) >= len(group):
                group.append(item)
                break
        else:
            groups.append([item])
    return [Sense(gloss=", ".join(group)) for group in groups]


def is_unusual(sense: Sense) -> bool:
    """Whether a label such as "archaic" opens the sense."""
    return not unusual_labels().isdisjoint(folded_words(f"{sense.gloss} {sense.definition}")[:3])


def _can_be(gloss: str, word_class: str) -> bool:
    """False for an English word that never has the class, as "belief" is no verb."""
    classes = {p.word_class for p in english().lexicon.paradigms(gloss) if p.is_no_slip}
    if word_class == "verb":
        return not classes or "verb" in classes
    endings = ("ing",) if word_class == "noun" else ("ing", "ed")
    return not word_class or classes != {"verb"} or gloss.endswith(endings)


def _senses_of(
    dictionary: DictionaryEntries,
    word_class: str,
    classed: Sequence[Sense],
    of_homographs: set[str],
    by_gloss: WordsByGloss,
    resources: Resources,
) -> list[ListedSense]:
    """One dictionary's senses, without the glosses that others give only to a homograph."""
    is_from_list: dict[Sense, bool] = {}
    for entry in sorted(dictionary.entries, key=lambda entry: not entry.word.islower()):
        if not _is_bare_list(entry, resources.language):
            # "[with genitive]" heads other senses, and is none.
            worded = [sense for sense in entry.senses if glosses(sense.text)]
            is_from_list |= dict.fromkeys(worded or entry.senses, False)
            continue
        items = gloss_items(entry.senses[0].gloss)
        items = [item for item in items if not glosses(item) <= of_homographs] or items
        items = [item for item in items if _can_be(item, word_class)] or items
        items = [item for item in items if not _ABBREVIATION.fullmatch(item)] or items
        if dictionary.is_large:
            is_from_list |= dict.fromkeys(_split_list(items, classed, by_gloss, resources), True)
        else:
            is_from_list[Sense(gloss=", ".join(items))] = True
    return [
        ListedSense(sense, rank, is_from_list[sense], (sense,) if dictionary.is_starter else ())
        for rank, sense in enumerate(sorted(is_from_list, key=is_unusual))
    ][:_MOST_SENSES]


def _same_sense(
    new: ListedSense, held: Sequence[ListedSense], lemma: str, resources: Resources
) -> int | None:
    """The position of the held sense that another dictionary's sense is the same as."""
    if new_glosses := glosses(new.sense.gloss):
        shared = [float(len(new_glosses & glosses(old.sense.gloss))) for old in held]
    elif resources.meanings:
        texts = [Blank(s.sense.definition, ()) for s in (new, *held)]
        first, *rest = resources.meanings.vectors(texts)[:, 0]
        shared = [float(first @ other) - _SAME_DEFINITION for other in rest]
    else:
        language = resources.language
        definitions = (language.words(s.sense.definition) for s in (new, *held))
        bag, *bags = (bag_of(words, language, lemma) for words in definitions)
        shared = [overlap(bag, other) - 0.5 for other in bags]
    free = [
        i for i, old in enumerate(held) if shared[i] > 0 and not (old.of_starter and new.of_starter)
    ]
    return max(free, key=lambda i: shared[i] / (1 + held[i].rank / 10), default=None)


def _merge(old: ListedSense, new: ListedSense, lemma: str, language: Language) -> ListedSense:
    """One sense of two. Of two definitions, it shows the starter's or else the easier."""
    first, other = old.sense, new.sense
    gloss = first.gloss
    if old.is_from_list and not new.is_from_list:
        # A dictionary's own sense words it better than a list, whose other glosses stay true.
        rest = (
            item for item in gloss_items(gloss) if glosses(item).isdisjoint(glosses(other.gloss))
        )
        gloss = other.gloss if new.of_starter else ", ".join([other.gloss, *rest])
    definitions = [text for text in (first.definition, other.definition) if text]
    if new.of_starter and not gloss:
        definitions.reverse()
    elif not old.of_starter:
        definitions.sort(key=lambda text: hardness(text, lemma, language))
    shown, *unshown = *definitions, ""
    examples = (
        other.examples + first.examples if new.of_starter else first.examples + other.examples
    )
    return replace(
        old,
        sense=replace(
            first,
            definition=shown,
            gloss=gloss,
            examples=examples,
            synonyms=first.synonyms + other.synonyms,
        ),
        of_starter=old.of_starter + new.of_starter,
        other_definitions=" ".join([old.other_definitions, *unshown]),
    )


def inventory(
    listed: Sequence[DictionaryEntries], lemma: str, reading: Paradigm, resources: Resources
) -> list[ListedSense]:
    """The senses of one reading. That of a phrase has no word class."""
    fitting = [
        replace(dictionary, entries=entries)
        for dictionary in listed
        if (entries := [entry for entry in dictionary.entries if entry_fits(entry, reading)])
    ]
    with_class = [entry for one in listed for entry in one.entries if entry.word_class]
    classed = [sense for e in with_class if entry_fits(e, reading) for sense in e.senses]
    of_homographs = all_glosses(s for e in with_class for s in e.senses) - all_glosses(classed)
    wanted = all_glosses(sense for one in fitting for e in one.entries for sense in e.senses)
    by_gloss = resources.words_by_gloss(wanted, lemma)
    held: list[ListedSense] = []
    for dictionary in fitting:
        senses = _senses_of(
            dictionary, reading.word_class, classed, of_homographs, by_gloss, resources
        )
        if not held:
            held = senses
            continue
        unmatched = []
        for new in senses:
            if (position := _same_sense(new, held, lemma, resources)) is None:
                unmatched.append(new)
            else:
                held[position] = _merge(held[position], new, lemma, resources.language)
        # The starter's other senses join those of a published dictionary of the same language.
        speaks_alike = (
            (len(unmatched) < len(senses) and any(s.sense.gloss for s in senses))
            or not any(s.sense.gloss for s in (*held, *unmatched))
            or is_english(" ".join(s.sense.gloss for s in held))
        )
        if fitting[0].is_large and dictionary.is_starter and speaks_alike:
            held += unmatched

    def with_related_words(listed_sense: ListedSense) -> ListedSense:
        language, gloss = resources.language, listed_sense.sense.gloss
        words = _words_with(gloss, by_gloss)
        words = [w for w in words if language.vocabulary.usual(w)[1] == reading.word_class]
        words.sort(key=language.frequencies.log_share, reverse=True)
        return replace(listed_sense, same_gloss=tuple(words[:_MOST_WITH_SAME_GLOSS]))

    return list(map(with_related_words, held))
