"""The faults of a gap that may stand in a phrase, where no dictionary settles it."""

from ...language.tags import form_name
from ..problems import Fault
from ..search import Search
from ..words.passage import Passage
from ..words.target import Places
from ..words.verb_parts import may_be_reflexive, reflexive_of


def _in_compound(passage: Passage, gap: int) -> bool:
    """Whether a token is part of a compound, as 誕生 is in 誕生日, and 書き in 書き直す."""
    before, word_class, after = ["", *passage.classes, ""][gap : gap + 3]
    if word_class == "verb":
        is_stem = form_name("verb", passage.sentence.tags[gap].features, passage.rules) == "stem"
        return is_stem and after in ("verb", "auxiliary", "noun", "suffix")
    has_suffix = after == "suffix" and passage.folded[gap + 1] not in passage.rules.function_words
    return word_class == "noun" and (before == "name" or has_suffix)


def _has_another_part(passage: Passage, gap: int) -> bool:
    """Whether a word has a particle or a reflexive pronoun, which may change its meaning."""
    rules = passage.rules
    if passage.sentence.tags and passage.language.is_segmented:
        return _in_compound(passage, gap)
    may_be_verb = passage.classes[gap] == "verb" or rules.reflexive_place == "before"
    if may_be_verb and reflexive_of(passage, gap) not in (None, gap):
        return True
    reach = 2 if passage.classes[gap + 1 : gap + 2] in (["pronoun"], ["adverb"]) else 1
    after = passage.folded[gap + 1 : gap + 1 + reach]
    return passage.classes[gap] == "verb" and not rules.particles.isdisjoint(after)


def phrase_faults(passage: Passage, gap: Places, search: Search) -> dict[Fault, float]:
    """How much of each such fault a gap has."""
    rules, last = passage.rules, gap[-1]
    is_covered = search.longer.cover(passage, gap) is not None
    if len(search.target.slots) > 1:
        # "ge sig iväg" is not "ge sig"
        has_particle = (
            passage.folded[last] in rules.reflexives and passage.at(last + 1) in rules.particles
        )
        faults = {
            Fault.OTHER_PHRASE: is_covered
            or has_particle
            or search.longer.may_be_chance(passage, gap),
            Fault.SPLIT: 0 if rules.separable else last - gap[0] + 1 - len(gap),
        }
    else:
        faults = {
            Fault.FORMULA: is_covered or (len(gap) == 1 and _has_another_part(passage, last)),
            Fault.OTHER_PHRASE: passage.folded[last] in search.longer.deponent_forms,
            Fault.REFLEXIVE: len(gap) == 1 and may_be_reflexive(passage, last),
        }
    return {fault: float(amount) for fault, amount in faults.items() if amount}
