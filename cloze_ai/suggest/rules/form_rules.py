"""The faults that the words alone show: of the sentence, and of the phrase around its gap.

The rules follow HitEx (Pilán, Volodina and Borin); a language's data fits them to it.
"""

import re
from collections.abc import Mapping

from ...corpus.damaged_text import has_debris
from ...language.lexicon import choices_of
from ...language.tags import form_name
from ...language.tokens import ends_with_stop, lacks_capital
from ..problems import Fault
from ..words.passage import Passage
from ..words.target import Places
from ..words.verb_parts import is_one_verb, may_be_reflexive, reflexive_of

_QUOTES = re.compile(r'["”“„«»「」『』]')
_LEAST_WORDS = 3
_GOES_WITH = 2.0
"""The bits of PMI at which a word goes with a verb."""


def _has_finite_verb(passage: Passage) -> bool:
    vocabulary, rules, lexicon = passage.vocabulary, passage.rules, passage.language.lexicon
    words = [passage.folded[i] for i in passage.words if not passage.capitals[i]]
    if not vocabulary.finite_verbs or not vocabulary.finite_verbs.isdisjoint(words):
        return True
    rare = (word for word in words if word not in vocabulary.index)
    forms = (pair for word in rare for pair in choices_of(word, lexicon.paradigms(word)))
    is_contracted = any(rules.uncontracted(word) != word for word in words)
    return is_contracted or any(rules.is_finite(p.word_class, form.name) for p, form in forms)


def _is_lone_clause(passage: Passage) -> bool:
    """Whether the only verb is that of a subordinate clause: "Eftersom det regnade"."""
    return (
        passage.folded[passage.first] in passage.rules.clause_openers
        and passage.text[-1] != "?"
        and sum(word in passage.vocabulary.finite_verbs for word in passage.folded) < 2
        and "," not in passage.tokens
        and len(passage.words) < 7
    )


def _lacks_subject(passage: Passage) -> bool:
    """Whether the sentence opens with its verb, like a headline: "Vann loppet i går"."""
    first, word = passage.first, passage.folded[passage.first]
    if passage.classes[first] != "verb" or "?" in passage.text:
        return False
    forms = choices_of(word, passage.language.lexicon.paradigms(word)[:1])
    names = {form.name for paradigm, form in forms if form.weight > 0.02 * paradigm.weight(word)}
    is_finite = bool(names) and names.issubset(passage.rules.headline_forms)
    return is_finite and passage.classes[first + 1] != "pronoun"


def _is_fragment(passage: Passage) -> bool:
    text = passage.text
    return (
        len(passage.words) < _LEAST_WORDS
        or lacks_capital(passage.tokens[passage.first])
        or not (text[0].isalnum() or text[0] in "\"”“„«»'‘-–—¿¡「『《")
        or not ends_with_stop(text)
        or text.count("(") != text.count(")")
        or len(_QUOTES.findall(text)) % 2 == 1
        or not _has_finite_verb(passage)
        or _is_lone_clause(passage)
        or _lacks_subject(passage)
    )


def _has_debris(passage: Passage) -> bool:
    words, tokens, rules = passage.folded, passage.tokens, passage.rules
    open_ended = (i for i, word in enumerate(words) if word in rules.never_last)
    shouted = sum(len(token) > 3 for token in filter(str.isupper, tokens))
    # One word without its accented letters may be a name or a rare word.
    mutilated = passage.vocabulary.mutilated if passage.text.isascii() else frozenset()
    return (
        has_debris(passage.text, spaced_signs=rules.spaced_signs)
        or shouted > 1
        or len(mutilated.intersection(tokens)) > 1
        or any(f" {stray} " in passage.text for stray in rules.stray_words)
        or any(
            tokens[i].islower() and passage.at(i + 1) in (".", ",", words[i]) for i in open_ended
        )
    )


def _is_speech(passage: Passage) -> bool:
    words, verbs = passage.folded, passage.rules.speech_verbs
    commas = (i for i, word in enumerate(words) if word == ",")
    return words[0] in "-\"'" or any(
        not verbs.isdisjoint(words[i + 1 : i + 3]) or (words[i + 1 :] and words[-2] in verbs)
        for i in commas
    )


def _in_compound(passage: Passage, gap: int) -> bool:
    """Whether a token is part of a compound, as 誕生 is in 誕生日, and 書き in 書き直す."""
    before, word_class, after = ["", *passage.classes, ""][gap : gap + 3]
    if word_class == "verb":
        is_stem = form_name("verb", passage.sentence.tags[gap].features, passage.rules) == "stem"
        return is_stem and after in ("verb", "auxiliary", "noun", "suffix")
    has_suffix = after == "suffix" and passage.folded[gap + 1] not in passage.rules.function_words
    return word_class == "noun" and (before == "name" or has_suffix)


def _runs(passage: Passage, place: int) -> set[str]:
    """The runs of up to three tokens that include a place, joined as the word lists join them."""
    words, starts = passage.folded, range(max(0, place - 2), place + 1)
    return {"_".join(words[start:end]) for start in starts for end in range(place + 1, start + 4)}


def _has_particle(passage: Passage, verb: int, places: slice) -> bool:
    """Whether one of some tokens makes a phrase with a verb."""
    rules, lemma, words = passage.rules, passage.lemmas[verb], passage.folded[places]
    return any(word in rules.particles or f"{lemma}_{word}" in rules.formulas for word in words)


def _in_formula(passage: Passage, gap: int) -> bool:
    """Whether a word is in a set phrase that changes its meaning: "på grund av", "skjuta upp"."""
    rules = passage.rules
    if rules.formulas & _runs(passage, gap):
        return True
    if passage.sentence.tags and passage.language.is_segmented:
        return _in_compound(passage, gap)
    may_be_verb = passage.classes[gap] == "verb" or rules.reflexive_place == "before"
    if may_be_verb and reflexive_of(passage, gap) not in (None, gap):
        return True
    if passage.classes[gap] != "verb":
        return False
    reach = 2 if passage.classes[gap + 1 : gap + 2] in (["pronoun"], ["adverb"]) else 1
    return _has_particle(passage, gap, slice(gap + 1, gap + 1 + reach))


def _nominals(passage: Passage, places: range) -> list[int]:
    return [i for i in places if passage.classes[i] in ("noun", "pronoun") or i in passage.names]


def _has_object_inside(passage: Passage, gaps: Places) -> bool:
    """Whether an object stands in a phrase. A subject needs a finite verb, and is no "en bil"."""
    rules, words, classes = passage.rules, passage.folded, passage.classes
    between = range(gaps[0] + 1, gaps[1])
    if _nominals(passage, between) and words[gaps[0]] not in passage.vocabulary.finite_verbs:
        return True
    after_subject = gaps[0] > 0 and classes[gaps[0] - 1] == "pronoun"
    return any(
        words[i] in rules.reflexives
        or rules.gender_after(words[i])
        or (classes[i] == "noun" and (after_subject or passage.lemmas[i] == passage.tokens[i]))
        for i in between
    )


def _is_split_by_more(passage: Passage, gaps: Places) -> bool:
    """Whether the words inside a phrase make another: "tycka synd om" is not "tycka om"."""
    rules, classes, lemmas = passage.rules, passage.classes, passage.lemmas
    verb, between = lemmas[gaps[0]], range(gaps[0] + 1, gaps[1])
    is_bare = any(classes[i] == "noun" and lemmas[i] == passage.tokens[i] for i in between[:1])
    # An adverb that goes with the verb makes one, unlike "inte": "hålla tillgodo med".
    partners = passage.language.pmi.partners(verb)
    adverbs = (lemmas[i] for i in between if classes[i] not in ("noun", "pronoun", "determiner"))
    return (
        (is_bare and rules.bare_noun_makes_phrase)
        or (rules.only_subjects_split and _has_object_inside(passage, gaps))
        or _has_particle(passage, gaps[0], slice(gaps[0] + 1, gaps[1]))
        or any(partners.get(adverb, 0) > _GOES_WITH for adverb in adverbs)
    )


def _is_other_phrase(passage: Passage, gaps: Places) -> bool:
    """Whether the gaps are part of another phrase, or of a longer one: "ge sig iväg"."""
    rules, words, last = passage.rules, passage.folded, gaps[-1]
    if words[last] in rules.reflexives and passage.at(last + 1) in rules.particles:
        return True
    subjects = {word for i in gaps for word in rules.subjects.get(words[i], "").split()}
    if subjects and subjects.isdisjoint(words[:last]) and _nominals(passage, range(gaps[0])):
        return True  # the pronoun is not the subject's own: "Jag gör dig glad" is not "göra sig"
    return _is_split_by_more(passage, gaps)


def form_faults(passage: Passage, gaps: Places = ()) -> dict[Fault, float]:
    """How much of each fault a sentence has. The words in `gaps` count for none."""
    if not passage.words:
        return {Fault.FRAGMENT: 1}
    rules, opener = passage.rules, passage.first
    rest = [i for i in passage.words if i not in gaps]
    words = [passage.folded[i] for i in rest]
    lemmas = [passage.lemmas[i] for i in rest]
    rare = [i for i in rest if passage.folded[i] not in passage.vocabulary.index]
    lemmas += (passage.language.lemma(passage.folded[i]) for i in rare)
    about_it = any(passage.lemmas[i] in rules.sensitive for i in gaps)
    is_phrase = len(gaps) > 1 and not (len(gaps) == 2 and is_one_verb(passage, *gaps))
    faults = {
        Fault.FRAGMENT: _is_fragment(passage),
        Fault.DEBRIS: _has_debris(passage),
        Fault.SPEECH: _is_speech(passage),
        Fault.OPENER: opener not in gaps and bool(rules.leaning_openers & _runs(passage, opener)),
        Fault.LEANING: len(rules.leaning_words.intersection(words)),
        Fault.FORMULA: len(gaps) == 1 and _in_formula(passage, gaps[0]),
        Fault.OTHER_PHRASE: is_phrase and _is_other_phrase(passage, gaps),
        Fault.SPLIT: gaps[-1] - gaps[0] + 1 - len(gaps) if is_phrase else 0,
        Fault.REFLEXIVE: len(gaps) == 1 and may_be_reflexive(passage, gaps[0]),
        Fault.OTHER_SCRIPT: passage.language.tokenizer.simplified(passage.text) != passage.text,
        Fault.ABBREVIATION: sum("." in word and word[0].isalpha() for word in words),
        Fault.PRONOUN: not rules.pronouns.isdisjoint(words),
        Fault.SENSITIVE: not about_it and not rules.sensitive.isdisjoint(words + lemmas),
        Fault.NAME: min(1, len(passage.names.difference(gaps))),
        Fault.MORE_NAMES: max(0, len(passage.names.difference(gaps)) - 1),
        Fault.NUMBER: sum(word[0].isdigit() for word in words),
        Fault.ASIDE: sum(map(passage.folded.count, '(:;-/"（：；')) / 2,
        Fault.LONG: max(0, len(passage.words) - 12) + 2 * max(0, len(passage.words) - 19),
        Fault.SHORT: max(0, 6 - len(passage.words)),
    }
    return {fault: float(amount) for fault, amount in faults.items() if amount}


def stands_alone(faults: Mapping[Fault, float]) -> bool:
    return set(faults).isdisjoint((Fault.FRAGMENT, Fault.DEBRIS, Fault.OPENER))
