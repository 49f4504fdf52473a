"""The answers that a learner is likely to type, for a note to store and a phone to judge by."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice

from ...dictionary.entry import Entry
from ...language.language import Language
from ...language.readings import Reading
from ...language.tokens import fold, is_hangul, is_unspaced
from ...models.no_model import NoModel
from ..search import Search
from ..values import Options, Suggestion
from ..words.target import Target
from .gap_word import GapWord, Question
from .meaning import Meaning
from .neighbours import real_neighbours
from .verdicts import SHORTEST_WITH_TYPOS, Answers, Judgement, Verdict, answer_key

_MOST_FORMS, _MOST_CANDIDATES, _MOST_SYNONYMS, _MOST_EXPLAINED = 10, 14, 8, 3


def _entries_by_word(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    by_word = defaultdict(list)
    for entry in entries:
        by_word[fold(entry.word)].append(entry)
    return by_word


@lru_cache(2)
def _common_synonyms(meaning: Meaning, target: Target, language: Language) -> list[str]:
    """Their lemmas. They are kept, as the sentences of a card ask for them in turn."""
    entries = _entries_by_word(meaning.glossed_alike)
    others = sorted({*entries, *meaning.listed} - {target.lemma, *target.spellings})
    others.sort(key=lambda lemma: -language.frequencies.log_share(lemma))
    near = (
        w
        for w in others[:_MOST_CANDIDATES]
        if w in meaning.listed or meaning.is_shared_by(entries[w])
    )
    return list(near)


def _synonyms(word: GapWord) -> dict[str, str]:
    """The commonest synonyms' lemmas, each with the spelling that the gap wants."""
    lemmas = _common_synonyms(word.meaning, word.target, word.language)
    spelt = ((lemma, spelling) for lemma in lemmas if (spelling := _inflected(word, lemma)))
    return dict(islice(spelt, _MOST_SYNONYMS))


def _inflected(word: GapWord, lemma: str) -> str:
    """A synonym as the gap wants it. Nothing if it is of another class."""
    head, space, rest = lemma.partition(" ")
    paradigms = [one for one in word.language.paradigms(head) if one.lemma == head]
    if not paradigms or (rest and word.paradigm.word_class != "verb"):
        return lemma
    seen = [one for one in paradigms if one.is_no_slip] or paradigms
    own = (one for one in seen if Reading("", one.word_class).allows(word.paradigm.word_class, ""))
    return next((word.inflected(one) + space + rest for one in own), "")


def fitting_synonyms(word: GapWord) -> list[str]:
    """The synonyms of one word in the gap's form, the likeliest first."""
    spellings = [spelling for spelling in _synonyms(word).values() if " " not in spelling]
    return sorted(spellings, key=word.odds_of, reverse=True)


def _own_forms(word: GapWord, neighbours: Sequence[str]) -> dict[str, Judgement]:
    """The commonest other forms of the card's word, and those that look like the answer."""
    own, by_count = word.paradigm, sorted(word.paradigm.forms, key=lambda form: -form.count)
    common = dict.fromkeys([own.lemma, *(form.spelling for form in by_count)])
    known = {word.target.lemma: Judgement(Verdict.FORM)}
    for spelling in {*list(common)[:_MOST_FORMS], *common.keys() & neighbours}:
        judgement = Judgement(Verdict.FORM, word.name_of([spelling]))
        known[word.with_head(spelling)] = judgement
        if word.target.sound and len(word.target.slots) == 1:
            sound = word.sound_of(spelling)
            is_right = answer_key(sound) == answer_key(word.kana or word.wanted)
            known[spelling] = known[sound] = Judgement(Verdict.RIGHT) if is_right else judgement
    return known | ({word.kana: Judgement(Verdict.RIGHT)} if word.kana else {})


def _meant(word: GapWord, others: Iterable[str]) -> dict[str, Judgement]:
    """What some other words mean, and the common synonyms."""
    language, known = word.language, {}
    lemmas = {one: language.lemma(one) for one in others}
    entries = _entries_by_word(chain(*word.resources.entries(set(lemmas.values()))))
    for spelling, lemma in lemmas.items():
        if word.meaning.is_shared_by(entries[lemma]):
            known[spelling] = Judgement(Verdict.SYNONYM)
        else:
            known[spelling] = Judgement(Verdict.WRONG, word.meaning.in_brief(entries[lemma]))
    for lemma, spelling in _synonyms(word).items():
        known[lemma] = Judgement(Verdict.SYNONYM, language.written(spelling))
        known[spelling] = Judgement(Verdict.SYNONYM)
    return known


def likely_answers(word: GapWord, rivals: Sequence[str] = (), *, quick: bool = False) -> Answers:
    """Other forms and the real words a slip away; unless `quick`, synonyms and `rivals` too."""
    language, key = word.language, answer_key(word.wanted)
    is_spelt = key.isalpha() and not (is_unspaced(key) or is_hangul(key))
    has_neighbours = is_spelt and language.is_listed(key) and len(key) >= SHORTEST_WITH_TYPOS
    neighbours = real_neighbours(key, language, quick=quick) if has_neighbours else []
    forms = _own_forms(word, neighbours)
    known = dict.fromkeys(neighbours, Judgement(Verdict.WRONG))
    if not quick:
        common = [w for w in neighbours if w not in forms and w in language.vocabulary.index]
        known |= _meant(word, [*map(fold, rivals), *common[:_MOST_EXPLAINED]])
    by_key = {answer_key(text): verdict for text, verdict in sorted((known | forms).items())}
    by_key = {one: by_key[one] for one in by_key if one not in ("", key)}
    return Answers(word.wanted, word.wanted_form, by_key, has_neighbours)


def answers_later(search: Search) -> Callable[..., Answers]:
    """`likely_answers` for a search's suggestions. Only one that is written to a note needs them.

    It keeps no model, as those hold on to all that they have read.
    """
    none, target = NoModel(search.language), search.target
    resources = replace(search.resources, quick_model=none, best_model=none, meanings=None)

    def answers(one: Suggestion, *, quick: bool = False) -> Answers:
        word = GapWord(Question.of(one), resources, target)
        if not quick:
            word.meaning = _meaning(meaning_of, word.paradigm.word_class, one.definition or "")
        return likely_answers(word, one.rivals, quick=quick)

    def meaning_of(word_class: str, definition: str) -> Meaning:
        return Meaning(Search.of(resources, target, Options()), word_class, definition)

    return answers


@lru_cache(2)
def _meaning(make: Callable[[str, str], Meaning], word_class: str, definition: str) -> Meaning:
    """A card's sentences share their meaning, and a batch cannot keep every card's."""
    return make(word_class, definition)
