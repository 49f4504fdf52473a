"""From a phrase in its dictionary form to its pattern: which words inflect, and which are free."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...language.language import Language
from ...language.lexicon import Form, Paradigm
from ...language.rules import Rules
from ...language.tags import CONTENT_CLASSES
from ...language.tokens import fold, is_word
from ..resources import Resources
from .phrase_pattern import Phrase
from .target import Placement, Target, spellings
from .verb_parts import separable_parts

Readings = Callable[[str], Sequence[Paradigm]]
"""The words that a spelling can be, the likeliest first."""
_ROMANCE_INFINITIVE = "r", "re"
"""The endings that tell a verb from "se" or "nuovo", where no dictionary gives word classes."""


def reflexive_target(verb: Paradigm, language: Language) -> Target:
    name, forms = language.rules.reflexive_name(verb.lemma), spellings([verb])
    parts = forms, language.rules.reflexives
    return Target(name, (forms,), (verb,), placement=Placement.REFLEXIVE, parts=parts)


def _infinitive(word: str, rules: Rules, readings: Readings, *, is_sure: bool) -> Paradigm | None:
    """The verb whose dictionary form a word is. Unless `is_sure`, it must be a usual reading."""
    likely = readings(word)
    verbs = (p for p in likely if p.lemma == word and p.word_class in ("verb", ""))
    usual = (p for p in verbs if is_sure or p is likely[0] or p.count)
    looks_so = rules.reflexive_place != "before" or word.endswith(_ROMANCE_INFINITIVE)
    return next((p for p in usual if p.word_class or (looks_so and len(p.forms) > 1)), None)


def phrase_verb(
    words: Sequence[str], word_class: str, language: Language, readings: Readings
) -> tuple[int, Paradigm] | None:
    """The place of the infinitive that makes some words a verb phrase, and its verb."""
    if word_class not in ("verb", ""):
        return None
    rules, places = language.rules, list(range(len(words)))
    if rules.separable:  # last, or before a preposition: "Angst haben vor"
        last_class = language.vocabulary.usual(words[-1])[1]
        is_governing = last_class == "preposition" or words[-1] in rules.separable
        places = places[::-1] if word_class else places[:-3:-1] if is_governing else places[-1:]
    elif rules.verb_opens_phrase:
        places = [0]
    else:  # after a negation or a pronoun, but "de" makes "hora de comer" a noun
        small, usual = ("adverb", "pronoun", ""), language.vocabulary.usual
        clitics = rules.reflexives | rules.auxiliaries  # "s'en aller"
        is_small = [usual(word)[1] in small or word in clitics for word in words]
        places = [i for i in places if all(is_small[:i])]
    for i in places:
        for word in (*rules.plain_verbs(words[i]), words[i]):
            is_sure = bool(word_class) or word != words[i]
            if verb := _infinitive(word, rules, readings, is_sure=is_sure):
                is_noun_phrase = any(p.word_class == "noun" for p in readings(words[-1])[:1])
                is_usual = word != words[i] or verb is readings(word)[0]
                if word_class or is_usual or rules.separable or not (is_noun_phrase or i):
                    return i, verb
    if rules.separable and word_class:  # the "gibt" of "es gibt" moves, but has no other form
        finite = [(i, readings(word)) for i, word in enumerate(words)]
        for i, likely in finite:
            if likely and likely[0].word_class == "verb":
                return i, replace(likely[0], forms=(Form(words[i]),))
    return None


def agreeing_forms(word: str, rules: Rules) -> list[str]:
    """A word's other genders and numbers, if it were an adjective: "dormida" for "dormido"."""
    pairs = (pair.split(":") for pair in rules.analogies.get("adjective", "").split())
    return [word.removesuffix(old) + new for old, new in pairs if old and word.endswith(old)]


def _slot(
    word: str, language: Language, readings: Readings, *, agrees: bool, is_last: bool
) -> frozenset[str]:
    """The spellings of a word that is not the head. With `agrees`, an adjective has all forms."""
    rules = language.rules
    if word in rules.reflexives and not rules.reflexive_place:
        return rules.reflexives
    adjectives = [p for p in readings(word)[:1] if p.word_class == "adjective"] if agrees else []
    # Only a last preposition fuses with an article, and only a possessive before a noun changes.
    kind = language.vocabulary.usual(word)[1]
    is_fixed = kind in ("determiner", "pronoun") if is_last else kind == "preposition"
    variants = [] if is_fixed else rules.phrase_variants.get(word, "").split()
    if agrees and kind in ("verb", ""):  # a participle, or a word of no known class
        variants += agreeing_forms(word, rules)
    return spellings(adjectives).union(rules.look_alikes.spellings(word), variants)


def _verb_phrase(
    name: str, words: list[str], head: int, verb: Paradigm, language: Language, readings: Readings
) -> Phrase:
    rules = language.rules
    has_pronoun = verb.lemma in rules.plain_verbs(words[head])  # "darse cuenta"
    is_verb_last = bool(rules.separable)
    slots: list[frozenset[str]] = []
    after_placeholder, verb_slot = set(), 0
    for i, word in enumerate(words):
        if i == head:
            verb_slot = len(slots)
            slots.append(spellings([verb]))
            if verb_slot and not is_verb_last:  # "no me lo creo"
                after_placeholder.add(verb_slot)
        elif word in rules.placeholders:
            after_placeholder.add(len(slots))
        elif word in rules.reflexives and rules.reflexive_place and i < head:
            has_pronoun = True
        else:
            # "quedarse dormida" agrees with its subject; "go bad" has no "go worse".
            agrees, is_last = has_pronoun and not is_verb_last, i == len(words) - 1
            slots.append(_slot(word, language, readings, agrees=agrees, is_last=is_last))
            if word in rules.articles and word in rules.phrase_variants:  # "keine große Rolle"
                after_placeholder.add(len(slots))
    others = (language.vocabulary.usual(word)[1] for i, word in enumerate(words) if i != head)
    return Phrase(
        name,
        tuple(slots),
        (verb,),
        verb_slot,
        parts=separable_parts(verb, language),
        is_unmistakable=has_pronoun or len(slots) > 2 or any(c in CONTENT_CLASSES for c in others),
        is_verbal=True,
        has_pronoun=has_pronoun,
        after_placeholder=frozenset(after_placeholder),
    )


def _other_phrase(
    name: str, given: list[str], word_class: str, language: Language, readings: Readings
) -> Phrase:
    """A noun phrase, whose noun and adjectives inflect, or else a phrase of fixed words."""
    words: list[str] = []
    after_placeholder = set()
    for word in given:
        if word in language.rules.placeholders and len(given) > 2:
            after_placeholder.add(len(words))
        else:
            words.append(word)
    words = words or given
    classes = [next((p.word_class for p in readings(word)), "") for word in words]
    core = next((i for i, one in enumerate(classes) if one == "preposition"), len(words))
    nouns = {i: [p for p in readings(words[i]) if p.word_class == "noun"][:1] for i in range(core)}
    # A name for a thing ends in its noun, unless adjectives follow that: "agua regia".
    heads = sorted((i for i in nouns if nouns[i]), key=lambda i: (classes[i] == "noun", i))
    is_nominal = word_class == "noun" or (not word_class and classes[0] in CONTENT_CLASSES)
    is_nominal = is_nominal and bool(heads)
    slots = [
        _slot(word, language, readings, agrees=is_nominal, is_last=i == len(words) - 1)
        for i, word in enumerate(words)
    ]
    if is_nominal:
        head, (reading,) = heads[-1], nouns[heads[-1]]
        slots[head] |= spellings([reading])
    else:
        head = max(range(len(words)), key=lambda i: (is_word(words[i]), len(words[i])))
        reading = Paradigm(words[head], forms=(Form(words[head]),))
    return Phrase(
        name,
        tuple(slots),
        (reading,),
        head,
        is_unmistakable=True,
        is_exclamation=word_class == "interjection",
        after_placeholder=frozenset(after_placeholder),
    )


def _shorter_names(name: str, resources: Resources) -> tuple[str, ...]:
    """The name less its placeholders and joined pronoun, unless a dictionary has that apart."""
    rules = resources.language.rules
    words = (word for word in name.split() if word.rstrip(".") not in rules.placeholders)
    shorter = " ".join(next(iter(rules.plain_verbs(word)[-1:]), word) for word in words)
    is_same = " " in shorter and shorter != name and not any(resources.entries([shorter]))
    return (shorter,) if is_same else ()


def phrase_of(written: str, word_class: str, resources: Resources, readings: Readings) -> Target:
    """The target for a phrase in its dictionary form. `word_class` may be empty."""
    language = resources.language
    name, placeholders = fold(written), language.rules.placeholders
    bare = (word.rstrip(".") if word.rstrip(".") in placeholders else word for word in name.split())
    words = language.tokens(" ".join(bare))
    if not (found := phrase_verb(words, word_class, language, readings)):
        phrase = _other_phrase(name, words, word_class, language, readings)
    else:
        phrase = _verb_phrase(name, words, *found, language, readings)
    if not found or len(phrase.slots) > 1:
        return replace(phrase, written=written, shorter_names=_shorter_names(name, resources))
    if phrase.has_pronoun:
        return reflexive_target(found[1], language)
    placement = Placement.CLAUSE_END if phrase.parts else Placement.ADJACENT
    return Target(found[1].lemma, phrase.slots, phrase.readings, 0, placement, phrase.parts)
