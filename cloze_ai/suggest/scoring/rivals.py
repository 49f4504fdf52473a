"""The rivals that are worth showing: real words, of the gap's class and form, that fit it."""

from ...language.homographs import Analysis
from ...language.tags import CONTENT_CLASSES
from .gap import Gap, Guessed
from .weights import LEAST_SHARE


def _is_alike(rival: str, gap: Gap, own: Analysis | None) -> bool:
    """Where the language has no word classes, it need only be listed."""
    passage, place = gap.passage, gap.places[0]
    paradigms = passage.language.paradigms(rival)
    if not (own and own.paradigm.word_class):
        return bool(paradigms) or rival in passage.language.vocabulary.index
    gender = passage.language.rules.gender_after(passage.folded[place - 1])
    alike = sum(
        form.weight
        for paradigm in paradigms
        for form in paradigm.forms
        if (form.spelling, form.name) == (rival, own.form.name or form.name)
        and paradigm.word_class == own.paradigm.word_class
        and gender in ("", paradigm.gender or gender)
    )
    return alike > LEAST_SHARE / 2 * sum(paradigm.weight(rival) for paradigm in paradigms)


def real_rivals(found: Guessed) -> list[str]:
    """One form of each, the likeliest first. A phrase has none."""
    gap, passage, language = found.gap, found.gap.passage, found.gap.passage.language
    is_small = found.analysis and found.analysis.paradigm.word_class not in (*CONTENT_CLASSES, "")
    taken = {*passage.lemmas, *language.rules.sensitive}
    taken |= set() if is_small else language.rules.function_words
    rivals = []
    for rival in found.guess.sure_rivals if len(gap.places) == 1 else ():
        lemma = language.lemma(rival)
        if (
            taken.isdisjoint((rival, lemma))
            and len(rival) > 1
            and not language.is_name(rival)
            and _is_alike(rival, gap, found.analysis)
        ):
            taken.add(lemma)
            rivals.append(rival)
    return rivals
