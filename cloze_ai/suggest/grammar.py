"""The form that a card's front asks for, and the grammar line on its back."""

from ..dictionary.entry import Entry
from ..language.language import Language
from ..language.lexicon import Paradigm
from ..language.tags import CONTENT_CLASSES
from ..language.tokens import fold
from .gap import Gap, GuessedGap
from .sounds import pronunciation
from .words.target import Target

_MOST_INFLECTIONS = 4
_LIKELY_FORM, _SURE_FORM = 0.7, 0.98
"""Where two forms are spelt alike, the learner needs no name, and a wrong one misleads."""


def wanted_form(guessed: GuessedGap, target: Target) -> str:
    """The word class and, where that is sure, the form that the gap wants."""
    analysis, passage = guessed.analysis, guessed.gap.passage
    if not analysis or analysis.paradigm.word_class not in CONTENT_CLASSES:
        return ""
    form, label = analysis.form, analysis.paradigm.word_class
    if len(target.slots) > 1:
        label += " phrase"
    if target.is_reflexive:
        label = f"reflexive {label}"
    after = guessed.gap.places[-1] + 1
    may_be_adverb = label == "adjective" and form.name in passage.language.rules.adverb_forms
    if may_be_adverb and passage.classes[after : after + 1] != ["noun"]:
        label += " or adverb"
    names = {f.name for f in analysis.paradigm.forms if f.spelling == form.spelling} - {""}
    is_sure = form.name and analysis.share > (_SURE_FORM if len(names) > 1 else _LIKELY_FORM)
    return f"{label}, {form.name}" if is_sure else label


def _inflections(paradigm: Paradigm, entry: Entry | None, language: Language) -> list[str]:
    """The dictionary's principal forms, or else those that text has shown."""
    if language.is_segmented:
        return []
    attested = [form for form in paradigm.forms if form.count]
    if not (entry and entry.inflections):
        names = language.rules.shown_forms.get(paradigm.word_class, ())
        spellings = (next((f.spelling for f in attested if f.name == name), "") for name in names)
        return [spelling for spelling in dict.fromkeys(spellings) if spelling]
    if len(entry.inflections) > _MOST_INFLECTIONS and not language.is_tagged:  # a whole table
        listed = {fold(form): form for form in entry.inflections if fold(form) != paradigm.lemma}
        return [listed[form.spelling] for form in attested if form.spelling in listed]
    return list(entry.inflections)


def grammar_line(gap: Gap, target: Target, paradigm: Paradigm, entry: Entry | None) -> str:
    """The back's line, in which `notes/identity.py` reads an untagged note's class and gender."""
    language = gap.passage.language
    if len(target.slots) > 1:
        return " · ".join(filter(None, ("phrase", pronunciation(gap, target, None))))
    article = language.article(paradigm)
    shows_gender = article and language.rules.gender_after(article) == paradigm.gender
    parts = (
        language.with_article(paradigm) if article else "",
        paradigm.word_class if shows_gender else f"{paradigm.gender} {paradigm.word_class}".strip(),
        ", ".join(_inflections(paradigm, entry, language)[:_MOST_INFLECTIONS]),
        pronunciation(gap, target, entry),
    )
    return " · ".join(filter(None, parts))
