"""Which word a spelling stands for in a sentence.

Three things tell: how common each reading is, its neighbours, and the words that a gap model
would put in its place. After "ett" those are neuter nouns, so "får" there is the sheep.
"""

from collections.abc import Mapping, Sequence
from operator import mul
from typing import NamedTuple

from .language import Language
from .lexicon import Form, Paradigm, choices_of
from .rules import Rules
from .tags import CONTENT_CLASSES, Tagged, form_name, gender
from .word_order import word_order_odds

# Chosen on Talbanken's development set: `python -m benchmarks.homographs --dev`.
KIND_POWER, FORM_POWER = 0.5, 0.2
AFTER_ITS_ARTICLE = 10.0
_CAPITAL = "noun", "name"


class Analysis(NamedTuple):
    paradigm: Paradigm
    form: Form
    share: float


def analyses(
    language: Language,
    words: Sequence[str],
    place: int,
    paradigms: Sequence[Paradigm],
    rivals: Mapping[str, float],
) -> list[Analysis]:
    """What the folded token at `place` may be, the likeliest first. `rivals` are a gap model's."""
    choices = choices_of(words[place], paradigms)
    if len(choices) < 2:
        return [Analysis(*choice, 1) for choice in choices]
    lifts = language.tag_lifts(rivals)
    marks = language.rules.articles.get(words[place - 1]) if place else None
    odds = [1.0] * len(choices)
    if language.neighbours:
        odds = language.neighbours.odds(words, place, choices, language.rules)
        odds = list(map(mul, odds, word_order_odds(language, words, place, choices)))
    elif language.contexts:
        odds = language.contexts.odds(words, place, choices)
    options = []
    for (paradigm, form), by_neighbours in zip(choices, odds, strict=True):
        tag = paradigm.tag(form)
        lift = lifts.get(tag.rpartition("|")[0], 1) ** KIND_POWER * lifts.get(tag, 1) ** FORM_POWER
        if marks == paradigm.key[1:] and form.name == language.rules.base_forms.get(marks[0]):
            lift *= AFTER_ITS_ARTICLE
        options.append(Analysis(paradigm, form, form.weight * by_neighbours * lift))
    return _as_shares(options)


def _as_shares(options: list[Analysis]) -> list[Analysis]:
    """The analyses with shares that sum to one, in order. The forms of one word rank together."""
    total = sum(analysis.share for analysis in options)
    keys = {analysis.paradigm.key for analysis in options}
    of_word = {key: sum(a.share for a in options if a.paradigm.key == key) for key in keys}
    ordered = sorted(options, key=lambda a: (-of_word[a.paradigm.key], -a.share))
    return [Analysis(a.paradigm, a.form, a.share / total) for a in ordered]


def as_written(options: list[Analysis], *, is_capital: bool) -> list[Analysis]:
    """The analyses that fit a word's case, where nouns have capitals: "Essen" is not "essen"."""
    classes = ((a, a.paradigm.word_class) for a in options)
    return _as_shares([a for a, kind in classes if not kind or is_capital == (kind in _CAPITAL)])


def as_tagged(options: list[Analysis], tag: Tagged, rules: Rules) -> list[Analysis]:
    """The analyses that agree with a corpus's own tags, or all if none does."""
    if tag.word_class not in CONTENT_CLASSES and not rules.segmenter:
        return options
    name = form_name(tag.word_class, tag.features, rules)
    wanted = tag.lemma, tag.word_class, gender(tag.word_class, tag.features), name
    for i, value in enumerate(wanted):
        options = [a for a in options if (*a.paradigm.key, a.form.name)[i] == value] or options
    return _as_shares(options)
