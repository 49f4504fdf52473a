"""Which word a spelling stands for in a sentence.

Three things tell: how common each reading is, its neighbours, and the words that a gap model
would put in its place. After "ett" those are neuter nouns, so "får" there is the sheep.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .contexts import Choice, choices_of
from .language import Language
from .lexicon import Form, Paradigm
from .rules import Rules
from .tags import CONTENT_CLASSES, Tagged, form_name, gender

# Chosen on Talbanken's development set: `python -m benchmarks.homographs --dev`.
KIND_POWER, FORM_POWER = 0.5, 0.2
AFTER_ITS_ARTICLE = 10.0
_OTHER_GENDER = 0.05
_CAPITAL = "noun", "name"


@dataclass(frozen=True, slots=True)
class Analysis:
    paradigm: Paradigm
    form: Form
    share: float


def _by_neighbours(
    language: Language, words: Sequence[str], place: int, choices: Sequence[Choice]
) -> list[float]:
    """How many times likelier the neighbours make each choice."""
    if language.neighbours:
        odds = language.neighbours.odds(words, place, [p.word_class for p, _ in choices])
        marks = language.rules.gender_markers.items()
        gender = next((name for name, text in marks if words[place - 1] in text.split()), "")
        fits = (not gender or p.gender in ("", *gender.split()) for p, _ in choices)
        return [odd if fit else odd * _OTHER_GENDER for odd, fit in zip(odds, fits, strict=True)]
    if not language.contexts:
        return [1.0] * len(choices)
    scores = np.exp(language.contexts.scores(language.surroundings(words, place), choices))
    small = [i for i, (p, _) in enumerate(choices) if p.word_class not in CONTENT_CLASSES]
    if len(small) > 1:  # the model was not trained to tell small words apart
        scores[small] = np.average(scores[small], weights=[choices[i][1].weight for i in small])
    return list(scores.tolist())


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
    odds = _by_neighbours(language, words, place, choices)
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
    of_word = {
        key: sum(a.share for a in options if a.paradigm.key == key)
        for key in {analysis.paradigm.key for analysis in options}
    }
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
    wanted = (
        tag.lemma,
        tag.word_class,
        gender(tag.word_class, tag.features),
        form_name(tag.word_class, tag.features, rules),
    )
    for i, value in enumerate(wanted):
        options = [a for a in options if (*a.paradigm.key, a.form.name)[i] == value] or options
    return _as_shares(options)
