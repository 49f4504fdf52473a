"""Whether a gap's words are really part of another phrase."""

from ...language.tags import form_name
from ..words.passage import Passage
from ..words.patterns import reflexive_of

_GOES_WITH = 2.0
"""In bits of PMI."""


def _in_compound(passage: Passage, gap: int) -> bool:
    """Whether a token is part of a compound, as 誕生 is in 誕生日, and 書き in 書き直す."""
    before, word_class, after = ["", *passage.classes, ""][gap : gap + 3]
    if word_class == "verb":
        tag = passage.sentence.tags[gap]
        is_stem = form_name(word_class, tag.features, passage.language.rules) == "stem"
        return is_stem and after in ("verb", "auxiliary", "noun", "suffix")
    small = passage.language.rules.function_words
    has_suffix = after == "suffix" and passage.folded[gap + 1] not in small
    return word_class == "noun" and (before == "name" or has_suffix)


def in_formula(passage: Passage, gap: int) -> bool:
    """Whether a word is in a set phrase that changes its meaning: "på grund av", "skjuta upp"."""
    rules, words = passage.language.rules, passage.folded
    runs = (
        "_".join(words[start:end])
        for start in range(max(0, gap - 2), gap + 1)
        for end in range(gap + 1, start + 4)
    )
    if not rules.formulas.isdisjoint(runs):
        return True
    if passage.sentence.tags and passage.language.is_segmented:
        return _in_compound(passage, gap)
    may_be_verb = passage.classes[gap] == "verb" or rules.reflexive_place == "before"
    if may_be_verb and reflexive_of(passage, gap) not in (None, gap):
        return True
    if passage.classes[gap] != "verb":
        return False
    between = passage.classes[gap + 1 : gap + 2] in (["pronoun"], ["adverb"])
    return any(
        word in rules.particles or f"{passage.lemmas[gap]}_{word}" in rules.formulas
        for word in words[gap + 1 : gap + 2 + between]
    )


def _has_object_inside(passage: Passage, gaps: tuple[int, ...]) -> bool:
    """Whether an object stands in a phrase. A subject needs a finite verb, and is no "en bil"."""
    rules, between = passage.language.rules, range(gaps[0] + 1, gaps[1])
    nouns = [i for i in between if passage.classes[i] in ("noun", "pronoun") or i in passage.names]
    if nouns and passage.folded[gaps[0]] not in passage.language.vocabulary.finite_verbs:
        return True
    after_subject = gaps[0] > 0 and passage.classes[gaps[0] - 1] == "pronoun"
    return any(
        passage.folded[i] in rules.reflexives
        or rules.gender_after(passage.folded[i])
        or (
            i in nouns
            and (after_subject or passage.lemmas[i] == passage.tokens[i])
            and passage.classes[i] == "noun"
        )
        for i in between
    )


def _is_split_by_more(passage: Passage, gaps: tuple[int, ...]) -> bool:
    """Whether the words inside a phrase make another: "tycka synd om" is not "tycka om"."""
    rules, verb = passage.language.rules, passage.lemmas[gaps[0]]
    between = range(gaps[0] + 1, gaps[1])
    if rules.only_subjects_split and _has_object_inside(passage, gaps):
        return True
    has_bare_noun = any(
        passage.classes[i] == "noun" and passage.lemmas[i] == passage.tokens[i] for i in between[:1]
    )
    # An adverb that goes with the verb makes one, unlike "inte": "hålla tillgodo med".
    partners = passage.language.pmi.partners(verb)
    return (has_bare_noun and rules.bare_noun_makes_phrase) or any(
        f"{verb}_{passage.folded[i]}" in rules.formulas
        or passage.folded[i] in rules.particles
        or (
            passage.classes[i] not in ("noun", "pronoun", "determiner")
            and partners.get(passage.lemmas[i], 0) > _GOES_WITH
        )
        for i in between
    )


def _is_plain_object(passage: Passage, gaps: tuple[int, ...]) -> bool:
    """Whether a pronoun is not the subject's own: "Jag gör dig glad" is not "göra sig"."""
    subjects = passage.language.rules.subjects
    needed = {word for i in gaps for word in subjects.get(passage.folded[i], "").split()}
    before = range(gaps[0])
    has_subject = any(
        passage.classes[i] in ("noun", "pronoun") or i in passage.names for i in before
    )
    return bool(needed) and has_subject and needed.isdisjoint(passage.folded[: gaps[-1]])


def is_other_phrase(passage: Passage, gaps: tuple[int, ...]) -> bool:
    """Whether the gaps are part of another phrase, or of a longer one: "ge sig iväg"."""
    rules, after = passage.language.rules, passage.folded[gaps[-1] + 1 : gaps[-1] + 2]
    goes_on = passage.folded[gaps[-1]] in rules.reflexives and not rules.particles.isdisjoint(after)
    return goes_on or _is_plain_object(passage, gaps) or _is_split_by_more(passage, gaps)
