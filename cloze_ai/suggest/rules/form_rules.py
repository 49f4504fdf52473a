"""The faults of a sentence that its words alone show.

The rules follow HitEx (Pilán, Volodina and Borin); a language's data fits them to it.
"""

import re
from collections.abc import Mapping

from ...corpus.damaged_text import has_debris
from ...language.lexicon import choices_of
from ...language.tokens import ends_with_stop, lacks_capital
from ...language.word_order import lacks_finite_verb
from ..problems import Fault
from ..words.passage import Passage
from ..words.target import Places

_QUOTES = re.compile(r'["”“„«»「」『』]')
_LEAST_WORDS = 3
_AFTER_A_VERB = "pronoun", "determiner", "preposition", "particle", "adverb"
_LINKS = frozenset({"preposition", "conjunction", "subjunction"})


def _is_command(passage: Passage) -> bool:
    """Whether the sentence opens with an imperative.

    Tagged text shows few of those, so a verb's dictionary form counts too. One that is mostly
    another word needs a sign after it: "Sätt på radion".
    """
    first, word = passage.first, passage.folded[passage.first]
    forms = choices_of(word, passage.language.lexicon.paradigms(word))
    verbs = {
        paradigm.lemma
        for paradigm, form in forms
        if paradigm.word_class == "verb" and (paradigm.lemma == word or form.name == "imperative")
    }
    if passage.classes[first] == "verb" and passage.lemmas[first] in verbs:
        return True
    return bool(verbs) and passage.classes[first + 1] in _AFTER_A_VERB


def _has_finite_verb(passage: Passage) -> bool:
    vocabulary, rules, language = passage.vocabulary, passage.rules, passage.language
    if not language.is_tagged:
        return not lacks_finite_verb(language, [passage.folded[i] for i in passage.words])
    words = [passage.folded[i] for i in passage.words if not passage.capitals[i]]
    if not vocabulary.finite_verbs.isdisjoint(words):
        return True
    verbs = (word for word in words if vocabulary.usual(word)[1] in ("verb", ""))
    forms = (pair for word in verbs for pair in choices_of(word, language.paradigms(word)))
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
        or _is_lone_clause(passage)
        or ((not _has_finite_verb(passage) or _lacks_subject(passage)) and not _is_command(passage))
    )


def _classes_of(passage: Passage, place: int) -> set[str]:
    """The word classes that tagged text has shown for a token."""
    paradigms = passage.language.lexicon.paradigms(passage.at(place))
    return {paradigm.word_class for paradigm in paradigms if paradigm.count}


def _lacks_noun(passage: Passage, place: int) -> bool:
    """Whether an article has lost its noun: "widen the by a metre"."""
    after = place + 1
    if not passage.language.is_tagged or after not in passage.words or passage.capitals[after]:
        return False
    is_link = passage.classes[after] in _LINKS and _classes_of(passage, after) <= _LINKS
    is_no_noun = is_link or passage.folded[after] in passage.rules.articles
    return is_no_noun and _classes_of(passage, place) == {"determiner"}


def _has_stray_question_mark(passage: Passage) -> bool:
    """Whether one stands for a comma, and neither ends speech nor comes before its verb."""
    if "? " not in passage.text and "?," not in passage.text:
        return False
    if not passage.text[0].isalnum() or "¿" in passage.text:
        return False
    marks = (i for i, token in enumerate(passage.tokens) if token == "?")
    return any(
        passage.at(i + 1) == ","
        or (passage.tokens[i + 1].islower() and passage.classes[i + 1] != "verb")
        for i in marks
        if passage.at(i + 1) and passage.rules.speech_verbs.isdisjoint(passage.folded[i : i + 4])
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
        or _has_stray_question_mark(passage)
        or any(_lacks_noun(passage, i) for i, token in enumerate(tokens) if token in rules.articles)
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


def _opens_leaning(passage: Passage) -> bool:
    """Whether the first one to three words point back, as "However" and "As a result" do."""
    words = passage.folded[passage.first : passage.first + 3]
    return any("_".join(words[:count]) in passage.rules.leaning_openers for count in (1, 2, 3))


def form_faults(passage: Passage, gaps: Places = ()) -> dict[Fault, float]:
    """How much of each fault a sentence has. The words in `gaps` count for none."""
    if not passage.words:
        return {Fault.FRAGMENT: 1}
    rules = passage.rules
    rest = [i for i in passage.words if i not in gaps]
    words = [passage.folded[i] for i in rest]
    lemmas = [passage.lemmas[i] for i in rest]
    rare = [i for i in rest if passage.folded[i] not in passage.vocabulary.index]
    lemmas += (passage.language.lemma(passage.folded[i]) for i in rare)
    about_it = any(passage.lemmas[i] in rules.sensitive for i in gaps)
    faults = {
        Fault.FRAGMENT: _is_fragment(passage),
        Fault.DEBRIS: _has_debris(passage),
        Fault.SPEECH: _is_speech(passage),
        Fault.OPENER: passage.first not in gaps and _opens_leaning(passage),
        Fault.LEANING: len(rules.leaning_words.intersection(words)),
        Fault.OTHER_SCRIPT: passage.language.tokenizer.simplified(passage.text) != passage.text,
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
