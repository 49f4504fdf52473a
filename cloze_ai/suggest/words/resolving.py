"""What a learner means by a query: its reading, its forms, and the other words it can be."""

from collections.abc import Sequence
from dataclasses import replace

from ...language.language import Language
from ...language.lexicon import Paradigm
from ...language.readings import Reading
from ...language.tags import CONTENT_CLASSES
from ...language.tokens import fold, is_word
from ..resources import Resources
from ..senses.meant import meaning_overlap
from .look_up import LookedUp, is_dictionary_form, look_up
from .query import Query
from .target import Target

_RARE_READING = 0.02
_BOUND = "name", "prefix", "suffix", "auxiliary"
"""Seldom what a learner asks for."""


def _meant(paradigm: Paradigm, found: LookedUp, meaning: str) -> tuple[bool, bool]:
    """Whether the learner's translation is the reading's: by an entry of its class, and by any."""
    entries = [
        entry
        for entry in found.entries_of(paradigm)
        if any(meaning_overlap(meaning, sense) for sense in entry.senses)
    ]
    return any(entry.word_class for entry in entries), bool(entries)


def _by_likelihood(word: str, found: LookedUp, meaning: str = "") -> list[Paradigm]:
    """A learner types the dictionary form, so "får" is first of all the sheep."""
    total = sum(paradigm.weight(word) for paradigm in found.paradigms)
    most = max(paradigm.count for paradigm in found.paradigms)

    def likelihood(paradigm: Paradigm) -> tuple[float, ...]:
        share = paradigm.weight(word) / total
        entries = found.entries_of(paradigm)
        listed = any(entry.word_class for entry in entries)
        real = listed or not most or (bool(entries) and share > 0.25)
        # "till" is the preposition, whatever nouns share its spelling.
        small_word = paradigm.word_class not in (*CONTENT_CLASSES, *_BOUND) and share > 0.5
        shown = is_dictionary_form(word, paradigm, found.paradigms)
        typed = paradigm.lemma == word and (real or shown)
        meant = _meant(paradigm, found, meaning)
        is_free = paradigm.word_class not in _BOUND or share > 0.9
        return *meant, is_free, typed, small_word, paradigm.count + listed, len(paradigm.forms)

    return sorted(found.paradigms, key=likelihood, reverse=True)


def spellings(paradigms: Sequence[Paradigm]) -> frozenset[str]:
    """Without the abbreviations that tagged text gives a word: "m" is no gap for "meter"."""
    return frozenset(
        form.spelling
        for paradigm in paradigms
        for form in paradigm.forms
        if 2 * len(form.spelling) >= len(paradigm.lemma)
        or not (paradigm.word_class == "noun" or paradigm.lemma.startswith(form.spelling))
    )


def _apart(verb: Paradigm, language: Language) -> tuple[frozenset[str], str] | None:
    particles = language.rules.separable if verb.word_class in ("verb", "") else ()
    for particle in sorted(filter(verb.lemma.startswith, particles), key=len, reverse=True):
        rest = verb.lemma.removeprefix(particle)
        found = language.paradigms(rest) or language.unlisted(rest)
        if plain := [p for p in found if p.lemma == rest and p.word_class in ("verb", "")]:
            return spellings(plain), particle
    return None


def word_target(
    wanted: Sequence[Paradigm], resources: Resources, own: LookedUp | None = None
) -> Target:
    """`wanted` are readings of one lemma, and `own` is that lemma's look-up, if it is at hand."""
    lemma = wanted[0].lemma
    gendered = any(p.gender for p in wanted) and (own or look_up(lemma, resources)).has_two_genders(
        lemma
    )
    apart = _apart(wanted[0], resources.language)
    return Target(lemma, (spellings(wanted),), tuple(wanted), gendered=gendered, apart=apart)


def reflexive_target(verb: Paradigm, language: Language) -> Target:
    """Under the name that dictionaries use: "levantarse", "s'appeler", "sich freuen"."""
    name = language.rules.reflexive_name(verb.lemma)
    return Target(name, (spellings([verb]),), (verb,), reflexive=True)


def _reflexive(query: Query, resources: Resources) -> Target | None:
    language, rules = resources.language, resources.language.rules
    rest = [word for word in query.words if word not in rules.reflexives]
    if not (rules.reflexive_place and language.is_counted and len(rest) == 1):
        return None
    has_pronoun = len(query.words) == 2
    for word in rest if has_pronoun else rules.plain_verbs(query.text):
        for verb in _by_likelihood(word, look_up(word, resources)):
            is_named = rules.reflexive_name(verb.lemma) == query.text and len(verb.forms) > 1
            is_verb = verb.word_class == "verb" or verb.key[:2] == (word, "")
            if is_verb and (has_pronoun or is_named):
                return reflexive_target(verb, language)
    return None


def verb_phrase(verb: Paradigm, words: Sequence[str], language: Language, head: int = 0) -> Target:
    """The verb takes the place of the word at `head`."""
    slots = fixed_slots(words, language)
    slots[head] = spellings([verb])
    lemma = " ".join([*words[:head], verb.lemma, *words[head + 1 :]])
    return Target(lemma, tuple(slots), (verb,), head, language.rules.phrases_split and not head)


def fixed_slots(words: Sequence[str], language: Language) -> list[frozenset[str]]:
    reflexives = language.rules.reflexives
    return [reflexives if word in reflexives else frozenset([word]) for word in words]


def _phrase(query: Query, resources: Resources) -> Target:
    """Its verb inflects, or else its last word does."""
    language, words, asked = resources.language, query.words, query.asked.word_class
    each = [_by_likelihood(word, look_up(word, resources)) for word in words]
    if language.is_segmented:  # only the last part of 勉強する or 誕生日 can inflect
        slots = fixed_slots(words, language)
        slots[-1] |= spellings([p for p in each[-1] if p.lemma == words[-1]])
        return Target(query.text, tuple(slots), tuple(each[-1]), len(words) - 1)
    first, last = each[0], [p for p in each[-1] if p.word_class == "noun"][:1]
    for head, own in enumerate(each[:1] if language.rules.verb_opens_phrase else each):
        verbs = [p for p in own if p.word_class == "verb" and (p.count or p is own[0])]
        if (
            verbs
            and asked != "noun"
            and (asked == "verb" or verbs[0] is own[0] or not (last or head))
        ):
            target = verb_phrase(verbs[0], words, language, head)
            lemma = query.text.replace(words[head], verbs[0].lemma, 1)
            return replace(target, lemma=lemma)
    slots = fixed_slots(words, language)
    if last and first[0].word_class in CONTENT_CLASSES:
        slots[-1] = spellings(last)
        if first[0].word_class == "adjective":
            slots[0] = spellings(first[:1])
        return Target(query.text, tuple(slots), tuple(last), len(words) - 1)
    head = max(range(len(words)), key=lambda i: (is_word(words[i]), len(words[i])))
    return Target(query.text, tuple(slots), tuple(each[head]), head)


def _wanted(
    query: Query, found: LookedUp, likely: list[Paradigm], language: Language
) -> list[Paradigm]:
    """Each thing that was asked for narrows the choice, as far as any reading agrees with it."""
    asked, wanted = query.asked, likely
    # "essen" is not "Essen", but "hund" is "Hund".
    lemmas = (p for p in likely if p.lemma == query.text and p.word_class not in ("noun", "name"))
    is_small = language.capital_nouns and any(p.count or p.word_class == "verb" for p in lemmas)
    for narrowed in (
        lambda p: p.lemma == (asked.lemma and fold(asked.lemma)),
        lambda p: p.word_class == asked.word_class != "",
        lambda p: is_small and p.word_class not in ("noun", "name"),
        lambda p: p.gender == asked.gender != "",
        lambda p: _meant(p, found, query.meaning)[0],
    ):
        wanted = list(filter(narrowed, wanted)) or wanted
    return [paradigm for paradigm in wanted if paradigm.lemma == wanted[0].lemma]


def labelled(paradigm: Paradigm, language: Language) -> Reading:
    kind = f"({paradigm.word_class})" if paradigm.word_class else ""
    return Reading(*paradigm.key, f"{language.with_article(paradigm)} {kind}".strip())


def resolve(query: Query, resources: Resources) -> tuple[Target, tuple[Reading, ...]]:
    """What to search for, and the choices to offer, with the searched one first."""
    target = _reflexive(query, resources)
    if target or len(query.words) > 1:
        target = target or _phrase(query, resources)
        return target, (Reading(target.lemma, label=target.lemma),)
    word = query.words[0]
    found = look_up(word, resources)
    likely = _by_likelihood(word, found, query.meaning)
    wanted = _wanted(query, found, likely, resources.language)
    if word != wanted[0].lemma == resources.language.rules.as_typed(word):  # "ёлка" keeps its dots
        likely = [p for p in likely if p not in wanted]
        wanted = [replace(paradigm, lemma=word) for paradigm in wanted]
    first, most = wanted[0], max(paradigm.weight(word) for paradigm in likely)
    offered = [
        paradigm
        for paradigm in likely
        if paradigm is not first
        and (paradigm.word_class in CONTENT_CLASSES or paradigm.lemma != first.lemma)
        and paradigm.word_class not in _BOUND
        and (paradigm.count or any(entry.word_class for entry in found.entries_of(paradigm)))
        and (paradigm.lemma == word or paradigm.weight(word) > max(1, _RARE_READING * most))
    ]
    choices = tuple(labelled(paradigm, resources.language) for paradigm in (first, *offered))
    return word_target(wanted, resources, found if first.lemma == word else None), choices
