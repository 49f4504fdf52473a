"""The words that a spelling can be a form of, by the lexicon and the learner's dictionaries."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from ...dictionary.entry import Entry
from ...language.language import Language, compounds
from ...language.lexicon import Form, Paradigm
from ...language.tags import CONTENT_CLASSES
from ...language.tokens import fold
from ..resources import Resources, entry_fits
from ..senses.gloss_overlap import meaning_overlap
from .regular_forms import with_regular_forms, with_turkish_forms

_OFTEN, _OWN_SHARE = 5, 0.25
BOUND_CLASSES = "name", "prefix", "suffix", "auxiliary"
"""The word classes that a learner seldom asks for."""


def is_real(word: Paradigm, resources: Resources) -> bool:
    """Whether a text or a dictionary has a word. simplemma lists some that do not exist.

    A word with a class must have been seen in that class. For one without, its lemma is enough.
    """
    if word.count or (not word.word_class and word.lemma in resources.language.vocabulary.index):
        return True
    entries = list(chain(*resources.entries([word.lemma])))
    if word.word_class:
        return any(entry.word_class and entry_fits(entry, word) for entry in entries)
    return bool(entries) or resources.has(word.lemma)


@dataclass(frozen=True)
class LookedUp:
    paradigms: tuple[Paradigm, ...]
    """At least one, from `look_up`."""
    entries: tuple[Entry, ...]
    resources: Resources

    def entries_of(self, paradigm: Paradigm) -> list[Entry]:
        lemma = paradigm.lemma
        return [e for e in self.entries if fold(e.word) == lemma and entry_fits(e, paradigm)]

    @property
    def attested(self) -> list[Paradigm]:
        """The real words, or all if none is."""
        words = list(self.paradigms)
        return [p for p in words if len(words) > 1 and is_real(p, self.resources)] or words


def _with_entry(paradigms: list[Paradigm], entry: Entry, language: Language) -> list[Paradigm]:
    """The paradigms with an entry's inflections, which join their word or make a new one."""
    lemma = fold(entry.word)
    inflections = (fold(form) for form in entry.inflections if len(language.tokens(form)) == 1)
    forms = [Form(spelling) for spelling in dict.fromkeys([lemma, *inflections])]
    for i, paradigm in enumerate(paradigms):
        if paradigm.lemma == lemma and entry_fits(entry, paradigm):
            if not paradigm.word_class:
                paradigm = replace(paradigm, word_class=entry.word_class, gender=entry.gender)
            return [*paradigms[:i], paradigm.with_forms(forms), *paradigms[i + 1 :]]
    if entry.word_class in CONTENT_CLASSES or not any(p.lemma == lemma for p in paradigms):
        return [*paradigms, Paradigm(lemma, entry.word_class, entry.gender, tuple(forms))]
    return paradigms


def _without_slips(words: LookedUp) -> list[Paradigm]:
    """The paradigms, where a gender that is a tagger's slip ("en äpple") joins the right one."""

    def has_sure_gender(paradigm: Paradigm) -> bool:
        return paradigm.is_no_slip or any(entry.gender for entry in words.entries_of(paradigm))

    kept: list[Paradigm] = []
    for paradigm in sorted(words.paradigms, key=lambda p: (not has_sure_gender(p), -p.count)):
        twin = next((i for i, p in enumerate(kept) if p.key[:2] == paradigm.key[:2]), None)
        if twin is None or (paradigm.gender and has_sure_gender(paradigm)):
            kept.append(paradigm)
        else:
            kept[twin] = kept[twin].with_forms(paradigm.forms)
    return kept


def _by_last_part(word: str, resources: Resources) -> Paradigm | None:
    """A compound that no list has inflects as its last part does, if that gives a real word."""
    for compound in compounds(word, resources.language):
        first = word.removesuffix(compound.last)
        for last in resources.language.paradigms(compound.last):
            if len(compound.last) > 2 and last.word_class in CONTENT_CLASSES and last.count:
                forms = tuple(Form(first + form.spelling, form.name) for form in last.forms)
                guess = Paradigm(first + last.lemma, last.word_class, last.gender, forms)
                is_known = guess.lemma == word or is_real(Paradigm(guess.lemma), resources)
                return guess if is_known else None
    return None


def _with_real_lemma(paradigm: Paradigm, word: str, resources: Resources) -> Paradigm:
    """The paradigm, with the word itself as its lemma where the lexicon's may be made up."""
    rules, lemma = resources.language.rules, paradigm.lemma
    is_name = resources.language.is_name(word)
    is_doubted = lemma != word and (is_name or (rules.doubt_lemmas and not paradigm.times(lemma)))
    is_mended = lemma.endswith(tuple(rules.misspelt_endings.values()))
    if not is_doubted or is_mended or is_real(Paradigm(lemma), resources):
        return paradigm
    return Paradigm(word, forms=(Form(word),)) if is_name else replace(paradigm, lemma=word)


def _without_particles(paradigm: Paradigm, word: str, language: Language) -> Paradigm:
    """The paradigm less the forms that are nearly always a particle: the 가 of 가다."""
    particles = language.rules.function_words
    if not language.is_segmented or paradigm.lemma in particles:
        return paradigm
    forms = (f for f in paradigm.forms if f.spelling == word or f.spelling not in particles)
    return replace(paradigm, forms=tuple(forms))


def is_dictionary_form(word: str, paradigm: Paradigm, alike: Sequence[Paradigm]) -> bool:
    """Whether tagged text shows the spelling to be this word's lemma, among those it can be."""
    times = paradigm.times(word) if paradigm.lemma == word else 0
    total = sum(other.weight(word) for other in alike)
    inflects = paradigm.count > times + 1
    return times > 0 and (inflects or times > min(_OFTEN, _OWN_SHARE * total))


def look_up(word: str, resources: Resources, *, all_forms: bool = True) -> LookedUp:
    """The words that a folded spelling can be a form of, with their entries.

    Without `all_forms` a word lacks those that stand under another lemma or are only guessed. A
    search needs them, but they are slow to find.
    """
    language = resources.language
    words = list(language.whole_paradigms(word) if all_forms else language.paradigms(word))
    # The counting has been through the dictionaries' inflections, and has sorted them out.
    is_settled = not language.is_tagged and any(paradigm.count for paradigm in words)
    words = words or language.guessed_paradigms(word)
    lemmas = {word, *(p.lemma for p in words)}
    lemmas.update(() if is_settled else map(fold, resources.headwords(word)))
    entries = tuple(entry for entry in chain(*resources.entries(lemmas)) if " " not in entry.word)
    if language.code == "tr":
        words = with_turkish_forms(word, words, resources)
    if is_settled:
        words = [_without_particles(paradigm, word, language) for paradigm in words]
        return LookedUp(tuple(words), entries, resources)
    words = [_with_real_lemma(paradigm, word, resources) for paradigm in words]
    for entry in sorted(entries, key=lambda entry: not entry.word_class):
        if entry.word_class or not words or any(p.lemma == fold(entry.word) for p in words):
            words = _with_entry(words, entry, language)
    words = _without_slips(LookedUp(tuple(p for p in words if p.weight(word)), entries, resources))
    if all(len(paradigm.forms) == 1 and not paradigm.count for paradigm in words):
        compound = _by_last_part(word, resources)
        if compound and (not words or compound.lemma == word):
            agrees = all(p.word_class in ("", compound.word_class) for p in words)
            words = [compound] if agrees else words
    if all_forms and language.is_tagged and not language.is_segmented:
        words = with_regular_forms(word, words, entries, resources)
    return LookedUp(tuple(words) or (Paradigm(word, forms=(Form(word),)),), entries, resources)


def has_meaning(paradigm: Paradigm, looked_up: LookedUp, meaning: str) -> tuple[bool, bool]:
    """Whether the learner's translation is the reading's: by an entry of its class, and by any."""
    entries = looked_up.entries_of(paradigm)
    classes = [e.word_class for e in entries if any(meaning_overlap(meaning, s) for s in e.senses)]
    return any(classes), bool(classes)


def by_likelihood(word: str, looked_up: LookedUp, meaning: str = "") -> list[Paradigm]:
    """A query's readings, the likeliest first. A learner types a lemma, so "får" is the sheep."""
    total = sum(paradigm.weight(word) for paradigm in looked_up.paradigms)
    most = max(paradigm.count for paradigm in looked_up.paradigms)
    is_tagged = looked_up.resources.language.is_tagged

    def likelihood(paradigm: Paradigm) -> tuple[float, ...]:
        share = paradigm.weight(word) / total
        entries = looked_up.entries_of(paradigm)
        listed = any(entry.word_class for entry in entries)
        is_headword = listed or not most or (bool(entries) and share > 0.25)
        # "till" is the preposition, whatever nouns share its spelling.
        small_word = paradigm.word_class not in (*CONTENT_CLASSES, *BOUND_CLASSES) and share > 0.5
        shown = is_dictionary_form(word, paradigm, looked_up.paradigms)
        # Where no tagger slips, other forms vouch for a lemma that the text lacks.
        inflects = not is_tagged and paradigm.count > paradigm.times(word)
        typed = paradigm.lemma == word and (is_headword or shown or inflects)
        meant = has_meaning(paradigm, looked_up, meaning)
        is_free = paradigm.word_class not in BOUND_CLASSES or share > 0.9
        return *meant, is_free, typed, small_word, paradigm.count + listed, len(paradigm.forms)

    return sorted(looked_up.paradigms, key=likelihood, reverse=True)
