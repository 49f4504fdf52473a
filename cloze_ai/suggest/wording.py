"""What is said about a ranked sentence, in a learner's words."""

import math
from dataclasses import replace

from ..dictionary.entry import Entry
from ..language.language import Language
from ..language.lexicon import Paradigm
from ..language.tags import CONTENT_CLASSES
from ..language.tokens import fold, has_han
from .doubts import doubts
from .problems import REMARKS, Fault, Remark, Trait
from .scoring.gap import Gap, Guessed
from .scoring.rivals import real_rivals
from .scoring.score import guessability, score
from .scoring.weights import FAULTS, POOR_GUESSABILITY, SYNONYM_HINT_SHARE
from .search import Search
from .senses.definitions import paradigm_of
from .senses.masking import safe_glosses
from .senses.word_senses import Meaning
from .values import Suggestion
from .words.resolving import labelled
from .words.target import Target

_WORTH_SAYING = 0.28
_LIKELY_FORM, _SURE_FORM = 0.7, 0.98
"""Where two forms are spelt alike, the learner needs no name, and a wrong one misleads."""
_STRONG_CLUE = 3.0
_MOST_CLUES, _MOST_RIVALS, _MOST_INFLECTIONS = 3, 4, 4
_LEAST_SYNONYMS = 0.01


def _clues(gap: Gap) -> list[int]:
    strongest = sorted(gap.clues, key=gap.clues.__getitem__, reverse=True)
    return sorted(i for i in strongest[:_MOST_CLUES] if gap.clues[i] >= _STRONG_CLUE)


def _hint(found: Guessed) -> str:
    answer, own = (
        found.gap.passage.tokens[found.gap.places[0]],
        math.exp(-found.guess.cross_entropy),
    )
    is_needed = found.synonyms > max(_LEAST_SYNONYMS, SYNONYM_HINT_SHARE * own)
    return f"{answer[0]}…" if is_needed and len(answer) > 2 and not has_han(answer[0]) else ""


def _remarks(found: Guessed, like_above: bool) -> tuple[Remark, ...]:
    clues = tuple(found.gap.passage.tokens[i] for i in _clues(found.gap))
    if guessability(found) < POOR_GUESSABILITY:
        remarks = [Remark(Trait.HARD_TO_GUESS)]
    else:
        remarks = [Remark(Trait.CLUES, clues) if clues else Remark(Trait.USUAL_PLACE)]
    if _hint(found):
        remarks.append(Remark(Trait.SYNONYM_FITS))
    costs = {f: FAULTS[f] * found.gap.faults.get(f, 0) for f in REMARKS if isinstance(f, Fault)}
    worst = sorted(costs, key=costs.__getitem__, reverse=True)[:2]
    remarks += [Remark(fault) for fault in worst if costs[fault] > _WORTH_SAYING]
    if like_above:
        remarks.append(Remark(Trait.LIKE_ONE_ABOVE))
    return tuple(remarks)


def _inflections(paradigm: Paradigm, language: Language) -> list[str]:
    """Only forms that tagged text has shown."""
    found = (
        next((f.spelling for f in paradigm.forms if f.name == name and f.count), "")
        for name in language.rules.shown_forms.get(paradigm.word_class, ())
    )
    return [spelling for spelling in dict.fromkeys(found) if spelling]


def _grammar(found: Guessed, target: Target, paradigm: Paradigm, meaning: Meaning) -> str:
    """`notes/identity.py` reads the class and gender back from this line of an untagged note."""
    language, single = found.gap.passage.language, len(target.slots) == 1
    entry = meaning.entry if single else None
    article = language.article(paradigm) if single else ""
    inflections = list(entry.inflections if entry else ()) or (
        _inflections(paradigm, language) if single else []
    )
    if language.is_counted and len(inflections) > _MOST_INFLECTIONS:  # a whole table, unsorted
        used = (f.spelling for f in paradigm.forms if f.count and f.spelling != paradigm.lemma)
        listed = {fold(form): form for form in inflections}
        inflections = [listed[spelling] for spelling in used if spelling in listed]
    is_told = article and language.rules.gender_after(article) == paradigm.gender
    gender = paradigm.gender if single and not is_told else ""
    parts = (
        language.with_article(paradigm) if article else "",
        f"{gender} {paradigm.word_class}".strip() if single else "phrase",
        ", ".join(inflections[: 0 if language.is_segmented else _MOST_INFLECTIONS]),
        _sounds(found, target, entry),
    )
    return " · ".join(filter(None, parts))


def _sounds(found: Guessed, target: Target, entry: Entry | None) -> str:
    """The word's reading, and that of its form in the gap: "たべる, 食べた: たべた"."""
    passage, stated = found.gap.passage, entry.pronunciation if entry else ""
    cutter, span = passage.language.cutter, passage.gap_spans(found.gap.places)[0]
    answer, read = passage.text[slice(*span)], cutter.sound(passage.text, span)
    if not read or not has_han(answer):
        return stated
    if answer == target.lemma:
        return read if passage.sentence.tags else stated or read
    return f"{stated or cutter.sound(target.lemma)} · {answer} {read}"


def _form(found: Guessed, target: Target) -> str:
    analysis = found.analysis
    if not analysis or analysis.paradigm.word_class not in CONTENT_CLASSES:
        return ""
    word_class = analysis.paradigm.word_class + " phrase" * (len(target.slots) > 1)
    word_class = "reflexive " * target.reflexive + word_class
    passage, after = found.gap.passage, found.gap.places[-1] + 1
    if analysis.form.name in passage.language.rules.adverb_forms and word_class == "adjective":
        word_class += " or adverb" * (passage.classes[after : after + 1] != ["noun"])
    names = {f.name for f in analysis.paradigm.forms if f.spelling == analysis.form.spelling} - {""}
    sure = analysis.form.name and analysis.share > (_SURE_FORM if len(names) > 1 else _LIKELY_FORM)
    return f"{word_class}, {analysis.form.name}" if sure else word_class


def _rivals(found: Guessed, target: Target, language: Language) -> tuple[str, ...]:
    shown = (rival for rival in real_rivals(found) if rival not in target.slots[0])
    return tuple(language.written(rival) for rival in shown)[:_MOST_RIVALS]


def _with_own_words(meaning: Meaning, search: Search) -> Meaning:
    """The learner's translation stands in for a missing definition, unless it gives the answer."""
    if meaning.definition and not meaning.is_of_part:
        return meaning
    safe = ", ".join(safe_glosses(search.meaning, search.target.readings[0].lemma, search.language))
    return replace(meaning, definition=safe, is_of_part=False) if safe else meaning


def suggestion(found: Guessed, final_score: float, meaning: Meaning, search: Search) -> Suggestion:
    target, meaning = search.target, _with_own_words(meaning, search)
    gap, passage, paradigm = found.gap, found.gap.passage, paradigm_of(found, target)
    language, origin = passage.language, passage.sentence.origin
    is_word = len(target.slots) == 1 and not target.reflexive
    label = labelled(paradigm, language).label if is_word else target.lemma
    warnings = doubts(found, meaning, search.meaning)
    return Suggestion(
        sentence=passage.text,
        gaps=passage.gap_spans(gap.places),
        word=language.written(target.lemma, paradigm.word_class if is_word else "phrase"),
        cross_entropy=round(found.guess.cross_entropy, 3),
        pmi=round(gap.pmi, 2),
        score=round(final_score, 3),
        guessability=round(guessability(found), 3),
        rivals=_rivals(found, target, language),
        definition=meaning.definition or None,
        other_senses=meaning.others,
        form=_form(found, target),
        hint=_hint(found),
        grammar=_grammar(found, target, paradigm, meaning),
        translation=passage.sentence.translation,
        source=origin.credit(gap.source),
        url=origin.url,
        remarks=_remarks(found, like_above=score(found) - final_score > 1.5),
        clues=tuple(passage.spans[i] for i in _clues(gap)),
        unknown=tuple(passage.spans[i] for i in gap.unknown),
        reading=replace(target.reading(paradigm), label=label),
        concerns=warnings,
    )
