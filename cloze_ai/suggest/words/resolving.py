"""The target that a query, or a verb of a sentence, stands for; and the other readings."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from ...language.language import Language
from ...language.lexicon import Paradigm
from ...language.readings import Reading
from ...language.tags import CONTENT_CLASSES
from ...language.tokens import fold, is_word
from ..resources import Resources
from ..senses.asked_meaning import meaning_overlap
from .look_up import LookedUp, is_dictionary_form, is_real, look_up
from .passage import Passage
from .query import Query
from .target import Placement, Places, Slots, Target
from .verb_parts import MOST_BETWEEN, reflexive_of, separated_verbs, verbs_of

_RARE_READING = 0.02
_BOUND = "name", "prefix", "suffix", "auxiliary"
"""The word classes that a learner seldom asks for."""

Placed = tuple[Target, Places]


def _meant(paradigm: Paradigm, looked_up: LookedUp, meaning: str) -> tuple[bool, bool]:
    """Whether the learner's translation is the reading's: by an entry of its class, and by any."""
    entries = looked_up.entries_of(paradigm)
    classes = [e.word_class for e in entries if any(meaning_overlap(meaning, s) for s in e.senses)]
    return any(classes), bool(classes)


def _by_likelihood(word: str, looked_up: LookedUp, meaning: str = "") -> list[Paradigm]:
    """A query's readings, the likeliest first. A learner types a lemma, so "får" is the sheep."""
    total = sum(paradigm.weight(word) for paradigm in looked_up.paradigms)
    most = max(paradigm.count for paradigm in looked_up.paradigms)

    def likelihood(paradigm: Paradigm) -> tuple[float, ...]:
        share = paradigm.weight(word) / total
        entries = looked_up.entries_of(paradigm)
        listed = any(entry.word_class for entry in entries)
        is_headword = listed or not most or (bool(entries) and share > 0.25)
        # "till" is the preposition, whatever nouns share its spelling.
        small_word = paradigm.word_class not in (*CONTENT_CLASSES, *_BOUND) and share > 0.5
        shown = is_dictionary_form(word, paradigm, looked_up.paradigms)
        typed = paradigm.lemma == word and (is_headword or shown)
        meant = _meant(paradigm, looked_up, meaning)
        is_free = paradigm.word_class not in _BOUND or share > 0.9
        return *meant, is_free, typed, small_word, paradigm.count + listed, len(paradigm.forms)

    return sorted(looked_up.paradigms, key=likelihood, reverse=True)


def spellings(paradigms: Sequence[Paradigm]) -> frozenset[str]:
    """The words' forms, less the abbreviations in tagged text: "m" is no gap for "meter"."""
    return frozenset(
        form.spelling
        for paradigm in paradigms
        for form in paradigm.forms
        if 2 * len(form.spelling) >= len(paradigm.lemma)
        or not (paradigm.word_class == "noun" or paradigm.lemma.startswith(form.spelling))
    )


def _separable_parts(verb: Paradigm, language: Language) -> Slots:
    particles = language.rules.separable if verb.word_class in ("verb", "") else ()
    for particle in sorted(filter(verb.lemma.startswith, particles), key=len, reverse=True):
        rest = verb.lemma.removeprefix(particle)
        if plain := [paradigm for paradigm in verbs_of(rest, language) if paradigm.lemma == rest]:
            return spellings(plain), frozenset([particle])
    return ()


def word_target(
    wanted: Sequence[Paradigm], resources: Resources, looked_up: LookedUp | None = None
) -> Target:
    """The target for some readings of one lemma. `looked_up` is the lemma's look-up, if at hand."""
    lemma, has_gender = wanted[0].lemma, any(paradigm.gender for paradigm in wanted)
    twins = (looked_up or look_up(lemma, resources)).paradigms if has_gender else ()
    gendered = len({twin.gender for twin in twins if twin.lemma == lemma} - {""}) > 1
    target = Target(lemma, (spellings(wanted),), tuple(wanted), gendered=gendered)
    parts = _separable_parts(wanted[0], resources.language)
    return replace(target, placement=Placement.CLAUSE_END, parts=parts) if parts else target


def _reflexive_target(verb: Paradigm, language: Language) -> Target:
    name, forms = language.rules.reflexive_name(verb.lemma), spellings([verb])
    parts = forms, language.rules.reflexives
    return Target(name, (forms,), (verb,), placement=Placement.REFLEXIVE, parts=parts)


def _asked_reflexive(query: Query, resources: Resources) -> Target | None:
    language, rules = resources.language, resources.language.rules
    rest = [word for word in query.words if word not in rules.reflexives]
    if not (rules.reflexive_place and len(rest) == 1):
        return None
    has_pronoun = len(query.words) == 2
    for word in rest if has_pronoun else rules.plain_verbs(query.text):
        for verb in _by_likelihood(word, look_up(word, resources)):
            is_named = rules.reflexive_name(verb.lemma) == query.text and len(verb.forms) > 1
            is_verb = verb.word_class == "verb" or verb.key[:2] == (word, "")
            if is_verb and (has_pronoun or is_named):
                return _reflexive_target(verb, language)
    return None


def _verb_phrase(verb: Paradigm, words: Sequence[str], language: Language, head: int = 0) -> Target:
    """The target for a phrase whose word at `head` is the verb, in any of its forms."""
    slots = fixed_slots(words, language)
    slots[head] = spellings([verb])
    lemma = " ".join([*words[:head], verb.lemma, *words[head + 1 :]])
    splits = language.rules.phrases_split and not head
    placement = Placement.NEARBY if splits else Placement.ADJACENT
    return Target(lemma, tuple(slots), (verb,), head, placement)


def fixed_slots(words: Sequence[str], language: Language) -> list[frozenset[str]]:
    reflexives = language.rules.reflexives
    return [reflexives if word in reflexives else frozenset([word]) for word in words]


def _phrase(query: Query, resources: Resources) -> Target:
    """The target for a query of several words. Its verb inflects, or else its last word."""
    language, words, asked = resources.language, query.words, query.asked.word_class
    each = [_by_likelihood(word, look_up(word, resources)) for word in words]
    slots = fixed_slots(words, language)
    if language.is_segmented:  # only the last part of 勉強する or 誕生日 can inflect
        slots[-1] |= spellings([p for p in each[-1] if p.lemma == words[-1]])
        return Target(query.text, tuple(slots), tuple(each[-1]), len(words) - 1)
    first, last = each[0], [p for p in each[-1] if p.word_class == "noun"][:1]
    for head, likely in enumerate(each[:1] if language.rules.verb_opens_phrase else each):
        verbs = (p for p in likely if p.word_class == "verb" and (p.count or p is likely[0]))
        verb = None if asked == "noun" else next(verbs, None)
        if verb and (asked == "verb" or verb is likely[0] or not (last or head)):
            lemma = query.text.replace(words[head], verb.lemma, 1)
            return replace(_verb_phrase(verb, words, language, head), lemma=lemma)
    if last and first[0].word_class in CONTENT_CLASSES:
        slots[-1] = spellings(last)
        if first[0].word_class == "adjective":
            slots[0] = spellings(first[:1])
        return Target(query.text, tuple(slots), tuple(last), len(words) - 1)
    head = max(range(len(words)), key=lambda i: (is_word(words[i]), len(words[i])))
    return Target(query.text, tuple(slots), tuple(each[head]), head)


def _wanted(
    query: Query, looked_up: LookedUp, likely: list[Paradigm], language: Language
) -> list[Paradigm]:
    """The readings to search for. Each thing asked for narrows them, if any reading agrees."""
    asked, wanted = query.asked, likely
    # "essen" is not "Essen", but "hund" is "Hund".
    lemmas = (p for p in likely if p.lemma == query.text and p.word_class not in ("noun", "name"))
    is_small = language.capital_nouns and any(p.count or p.word_class == "verb" for p in lemmas)
    for narrowed in (
        lambda p: p.lemma == (asked.lemma and fold(asked.lemma)),
        lambda p: p.word_class == asked.word_class != "",
        lambda p: is_small and p.word_class not in ("noun", "name"),
        lambda p: p.gender == asked.gender != "",
        lambda p: _meant(p, looked_up, query.meaning)[0],
    ):
        wanted = list(filter(narrowed, wanted)) or wanted
    return [paradigm for paradigm in wanted if paradigm.lemma == wanted[0].lemma]


def labelled(paradigm: Paradigm, language: Language) -> Reading:
    """The reading with a label, such as "ett får (noun)"."""
    word, word_class = language.with_article(paradigm), paradigm.word_class
    return Reading(*paradigm.key, f"{word} ({word_class})" if word_class else word)


def resolve(query: Query, resources: Resources) -> tuple[Target, tuple[Reading, ...]]:
    """What to search for, and the choices to offer, with the searched one first."""
    target = _asked_reflexive(query, resources)
    if target or len(query.words) > 1:
        target = target or _phrase(query, resources)
        return target, (Reading(target.lemma, label=target.lemma),)
    word = query.words[0]
    looked_up = look_up(word, resources)
    likely = _by_likelihood(word, looked_up, query.meaning)
    wanted = _wanted(query, looked_up, likely, resources.language)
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
        and (paradigm.lemma == word or paradigm.weight(word) > max(1, _RARE_READING * most))
        and is_real(paradigm, resources)
    ]
    choices = tuple(labelled(paradigm, resources.language) for paradigm in (first, *offered))
    return word_target(wanted, resources, looked_up if first.lemma == word else None), choices


def phrase_at(passage: Passage, place: int, verb: Paradigm, resources: Resources) -> Placed | None:
    """A verb with its particle or reflexive, where the language's data or a dictionary has it."""
    if (pronoun := reflexive_of(passage, place)) is not None:
        return _reflexive_target(verb, resources.language), tuple(sorted({pronoun, place}))
    rules = passage.rules
    for between, word in enumerate(passage.folded[place + 1 : place + 1 + MOST_BETWEEN]):
        seconds = rules.reflexives if word in rules.reflexives else rules.particles & {word}
        names = [f"{verb.lemma} {second}" for second in seconds]
        listed = [entry.word.lower() for entry in chain(*resources.entries(names))]
        # "Vad ser du till vänster?" has no "se till", but "tycker inte om" has its phrase.
        is_close = set(passage.classes[place + 1 : place + 1 + between]) <= {"adverb"}
        if is_close and f"{verb.lemma}_{word}" in rules.formulas:
            listed.append(f"{verb.lemma} {word}")
        for name in listed[:1]:
            target = _verb_phrase(verb, name.split(), resources.language)
            if (places := target.find(passage))[:1] == (place,):
                return target, places
    return None


def separable_verbs(passage: Passage, resources: Resources) -> list[Placed]:
    return [
        (resolve(Query.parse(whole, resources.language), resources)[0], (verb, particle))
        for verb, (particle, whole) in separated_verbs(passage).items()
    ]
