"""What keeps a sentence from standing alone on a card, whichever word is the gap.

The rules follow HitEx (Pilán, Volodina and Borin); a language's data fits them to it.
"""

import re
from collections.abc import Mapping
from itertools import filterfalse

from ...language.tokens import CLOSERS, ENDS, LOWER, UPPER, lacks_capital
from ..words.passage import Passage
from ..words.patterns import is_one_verb, may_be_reflexive
from .phrase_rules import in_formula, is_other_phrase

_DEBRIS = re.compile(
    rf"""[|*=<>_#@^~{{}}\[\]\\•©\ufffd\x80-\x9f] | [ÃÂ][\x80-\xbf€–…] | â€    # markup, bad encoding
    | www\. | https?: | &\w+;
    | \ [.,;:!?)] | \(\ ?[,)] | [,;:][,;.] | \.\. | … | "" | \ /\            # holes
    | [{LOWER}]{{2}}[.!?,][{UPPER}] | [^\W\d_]\?[^\W\d_]                  # lost spaces and signs
    | [{LOWER}]{{2}}[.!?][-–]\  | \b[{LOWER}]{{4,}}\d                     # two run together
    | [{LOWER}]{{3}}[{UPPER}]{{4}} | \b[{LOWER}]{{4,}}[{UPPER}][{LOWER}]
    | ^\d+[,.):]\  | [a-z]\.\d | \d\.?[{UPPER}][{LOWER}]{{3}}            # numbering, footnotes
    | (?:\d[\d.,:–-]*\W+){{3}}\d                                          # a table's row
    """,
    re.VERBOSE,
)
_ONLY_WORDS = re.compile(rf"[^\W\d_ÃÂ][{LOWER}]*+(?:,? [^\W\d_ÃÂ][{LOWER}]*+)*+[.!?]")
"""Most sentences are, and need no search for debris."""
_END = re.compile(rf"(?:[{ENDS}]|[\u0370-\u03ff];)$")  # a Greek question ends in ";"
_QUOTES = re.compile(r'["”“„«»「」『』]')
_SPACED_SIGN = re.compile(" (?=[;:!?»])")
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
    """Such as "Eftersom det regnade.", whose only verb belongs to the subordinate clause."""
    verbs = passage.language.vocabulary.finite_verbs
    return (
        passage.folded[passage.first] in passage.language.rules.clause_openers
        and passage.text[-1] != "?"
        and sum(word in verbs for word in passage.folded) < 2
        and "," not in passage.tokens
        and len(passage.words) < 7
    )


def _lacks_subject(passage: Passage) -> bool:
    """As a headline does: "Vann loppet med tre sekunder"."""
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
        or not _END.search(text.rstrip(CLOSERS + " ")[-2:])
        or text.count("(") != text.count(")")
        or len(_QUOTES.findall(text)) % 2 == 1
        or not _has_finite_verb(passage, passage.words)
        or _is_lone_clause(passage)
        or _lacks_subject(passage)
    )


def _has_lost_letters(passage: Passage) -> bool:
    """One such word may be a name or a rare word. Two tell of a wrong encoding."""
    if not passage.text.isascii():
        return False
    return len(passage.language.vocabulary.mutilated.intersection(passage.tokens)) > 1


def _has_debris(passage: Passage) -> bool:
    words, never_last = passage.folded, passage.language.rules.never_last
    shouted = sum(len(token) > 3 for token in filter(str.isupper, passage.tokens))
    text = passage.text
    text = _SPACED_SIGN.sub("", text) if passage.language.rules.spaced_signs else text
    return (
        (not _ONLY_WORDS.fullmatch(text) and bool(_DEBRIS.search(text)))
        or shouted > 1
        or _has_lost_letters(passage)
        or any(f" {stray} " in passage.text for stray in passage.language.rules.stray_words)
        or any(
            word in never_last and words[i + 1] in (".", ",", word) and passage.tokens[i].islower()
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


def form_faults(passage: Passage, gaps: tuple[int, ...] = ()) -> dict[str, float]:
    """How much of each fault there is. The words in `gaps` are never one."""
    if not passage.words:
        return {"fragment": 1}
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
        "fragment": _is_fragment(passage),
        "debris": _has_debris(passage),
        "speech": _is_speech(passage),
        "opener": opener not in gaps
        and not rules.leaning_openers.isdisjoint(_runs(passage.folded, opener)),
        "leaning": len(rules.leaning_words.intersection(words)),
        "formula": len(gaps) == 1 and in_formula(passage, gaps[0]),
        "other phrase": is_phrase and is_other_phrase(passage, gaps),
        "split": gaps[-1] - gaps[0] + 1 - len(gaps) if is_phrase else 0,
        "reflexive": len(gaps) == 1 and may_be_reflexive(passage, gaps[0]),
        "other script": passage.language.tokenizer.simplified(passage.text) != passage.text,
        "abbreviation": sum("." in word and word[0].isalpha() for word in odd),
        "pronoun": not rules.pronouns.isdisjoint(words),
        "sensitive": not about_it and not rules.sensitive.isdisjoint(words + lemmas),
        "name": min(1, len(passage.names.difference(gaps))),
        "more names": max(0, len(passage.names.difference(gaps)) - 1),
        "number": sum(word[0].isdigit() for word in odd),
        "aside": sum(map(passage.folded.count, '(:;-/"（：；')) / 2,
        "rare word": sum(passage.folded[i].isalpha() for i in rare if i not in passage.names),
        "long": max(0, len(passage.words) - 12) + 2 * max(0, len(passage.words) - 19),
        "short": max(0, 6 - len(passage.words)),
    }
    return {fault: float(amount) for fault, amount in faults.items() if amount}


def stands_alone(faults: Mapping[str, float]) -> bool:
    return set(faults).isdisjoint(("fragment", "debris", "opener"))
