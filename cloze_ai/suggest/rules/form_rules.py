"""What keeps a sentence from standing alone on a card, whichever word is the gap.

The rules follow HitEx (Pilán, Volodina and Borin); a language's data fits them to it.
"""

import re
from collections.abc import Mapping
from itertools import filterfalse

from ...corpus.damaged_text import has_debris
from ...language.tokens import ends_with_stop, lacks_capital
from ..problems import Fault
from ..words.passage import Passage
from ..words.patterns import is_one_verb, may_be_reflexive
from .phrase_rules import in_formula, is_other_phrase

_QUOTES = re.compile(r'["”“„«»「」『』]')
_LEAST_WORDS = 3


def _has_finite_verb(passage: Passage, positions: list[int]) -> bool:
    vocabulary, rules = passage.language.vocabulary, passage.language.rules
    words = [passage.folded[i] for i in positions if not passage.capitals[i]]
    if not vocabulary.finite_verbs or not vocabulary.finite_verbs.isdisjoint(words):
        return True
    return any(rules.uncontracted(word) != word for word in words) or any(
        rules.is_finite(paradigm.word_class, form.name)
        for word in words
        if word not in vocabulary.index
        for paradigm in passage.language.lexicon.paradigms(word)
        for form in paradigm.forms
        if form.spelling == word
    )


def _is_lone_clause(passage: Passage) -> bool:
    """Whether the only verb is that of a subordinate clause: "Eftersom det regnade"."""
    verbs = passage.language.vocabulary.finite_verbs
    return (
        passage.folded[passage.first] in passage.language.rules.clause_openers
        and passage.text[-1] != "?"
        and sum(word in verbs for word in passage.folded) < 2
        and "," not in passage.tokens
        and len(passage.words) < 7
    )


def _lacks_subject(passage: Passage) -> bool:
    """Whether the sentence opens with its verb, like a headline: "Vann loppet i går".."""
    first, word = passage.first, passage.folded[passage.first]
    if passage.classes[first] != "verb" or "?" in passage.text:
        return False
    names = {
        form.name
        for paradigm in passage.language.lexicon.paradigms(word)[:1]
        for form in paradigm.forms
        if form.spelling == word and form.weight > 0.02 * paradigm.weight(word)
    }
    is_finite = bool(names) and names.issubset(passage.language.rules.headline_forms)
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
        or not _has_finite_verb(passage, passage.words)
        or _is_lone_clause(passage)
        or _lacks_subject(passage)
    )


def _has_lost_letters(passage: Passage) -> bool:
    """Whether two words lack their accented letters. One may be a name or a rare word."""
    if not passage.text.isascii():
        return False
    return len(passage.language.vocabulary.mutilated.intersection(passage.tokens)) > 1


def _has_debris(passage: Passage) -> bool:
    words, rules = passage.folded, passage.language.rules
    shouted = sum(len(token) > 3 for token in filter(str.isupper, passage.tokens))
    return (
        has_debris(passage.text, spaced_signs=rules.spaced_signs)
        or shouted > 1
        or _has_lost_letters(passage)
        or any(f" {stray} " in passage.text for stray in rules.stray_words)
        or any(
            word in rules.never_last
            and words[i + 1] in (".", ",", word)
            and passage.tokens[i].islower()
            for i, word in enumerate(words[:-1])
        )
    )


def _is_speech(passage: Passage) -> bool:
    words, verbs = passage.folded, passage.language.rules.speech_verbs
    if words[0] in "-\"'":
        return True
    commas = (i for i, word in enumerate(words) if word == ",")
    return any(
        not verbs.isdisjoint(words[i + 1 : i + 3]) or (words[i + 1 :] and words[-2] in verbs)
        for i in commas
    )


def _runs(words: list[str], start: int) -> set[str]:
    """The one, two and three words from a position on, joined as the word lists join them."""
    return {"_".join(words[start : start + length]) for length in (1, 2, 3)}


def form_faults(passage: Passage, gaps: tuple[int, ...] = ()) -> dict[Fault, float]:
    """How much of each fault a sentence has. The words in `gaps` count for none."""
    if not passage.words:
        return {Fault.FRAGMENT: 1}
    rules, opener = passage.language.rules, passage.first
    rest = [i for i in passage.words if i not in gaps]
    words = [passage.folded[i] for i in rest]
    lemmas = [passage.lemmas[i] for i in rest]
    rare = [i for i in rest if passage.folded[i] not in passage.language.vocabulary.index]
    lemmas += (passage.language.lemma(passage.folded[i]) for i in rare)
    odd = list(filterfalse(str.isalpha, words))
    about_it = any(passage.lemmas[i] in rules.sensitive for i in gaps)
    is_phrase = len(gaps) > 1 and not is_one_verb(passage, gaps)
    faults = {
        Fault.FRAGMENT: _is_fragment(passage),
        Fault.DEBRIS: _has_debris(passage),
        Fault.SPEECH: _is_speech(passage),
        Fault.OPENER: opener not in gaps
        and not rules.leaning_openers.isdisjoint(_runs(passage.folded, opener)),
        Fault.LEANING: len(rules.leaning_words.intersection(words)),
        Fault.FORMULA: len(gaps) == 1 and in_formula(passage, gaps[0]),
        Fault.OTHER_PHRASE: is_phrase and is_other_phrase(passage, gaps),
        Fault.SPLIT: gaps[-1] - gaps[0] + 1 - len(gaps) if is_phrase else 0,
        Fault.REFLEXIVE: len(gaps) == 1 and may_be_reflexive(passage, gaps[0]),
        Fault.OTHER_SCRIPT: passage.language.tokenizer.simplified(passage.text) != passage.text,
        Fault.ABBREVIATION: sum("." in word and word[0].isalpha() for word in odd),
        Fault.PRONOUN: not rules.pronouns.isdisjoint(words),
        Fault.SENSITIVE: not about_it and not rules.sensitive.isdisjoint(words + lemmas),
        Fault.NAME: min(1, len(passage.names.difference(gaps))),
        Fault.MORE_NAMES: max(0, len(passage.names.difference(gaps)) - 1),
        Fault.NUMBER: sum(word[0].isdigit() for word in odd),
        Fault.ASIDE: sum(map(passage.folded.count, '(:;-/"（：；')) / 2,
        Fault.RARE_WORD: sum(passage.folded[i].isalpha() for i in rare if i not in passage.names),
        Fault.LONG: max(0, len(passage.words) - 12) + 2 * max(0, len(passage.words) - 19),
        Fault.SHORT: max(0, 6 - len(passage.words)),
    }
    return {fault: float(amount) for fault, amount in faults.items() if amount}


def stands_alone(faults: Mapping[Fault, float]) -> bool:
    return set(faults).isdisjoint((Fault.FRAGMENT, Fault.DEBRIS, Fault.OPENER))
