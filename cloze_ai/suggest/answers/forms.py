"""Naming a word's form without a sentence, and putting another word in the same form."""

from ...language.inflections.features import name_of
from ...language.inflections.tables import inflect
from ...language.lexicon import Form, Paradigm
from ..word_forms import WordForms
from .verdicts import shared_start

_MOST_NAMES = 2
_STRAY_SHARE = 0.1


def form_name(spelling: str, word: WordForms) -> str:
    """What a folded spelling of a word may be, such as "plural". Empty if nothing names it."""
    language = word.resources.language
    named = [form for form in word.paradigm.forms if form.spelling == spelling and form.name]
    if named and (language.is_tagged or language.is_segmented):
        least = _STRAY_SHARE * max(form.weight for form in named)
        likely = sorted((form for form in named if form.weight >= least), key=lambda f: -f.weight)
        return " or ".join(form.name for form in likely[:_MOST_NAMES])
    readings = word.readings({spelling})
    return name_of(readings) if readings else ""


def in_form_of(model: Form, word: Paradigm, other: Paradigm, code: str) -> str:
    """Another word in the form that `word` has in `model`: by name, by table, or else by rhyme."""
    if named := [form for form in other.forms if form.name == model.name != ""]:
        return max(named, key=lambda form: form.count).spelling
    if model.spelling == word.lemma:
        return other.lemma
    tags = [
        own for form, own in inflect(word.lemma, word.word_class, code) if form == model.spelling
    ]
    for form, own in inflect(other.lemma, word.word_class, code) if tags else ():
        if own == tags[0]:
            return form

    def rhyme(form: Form) -> tuple[int, int]:
        return shared_start(form.spelling[::-1], model.spelling[::-1]), -len(form.spelling)

    return max(other.forms, key=rhyme, default=Form(other.lemma)).spelling
