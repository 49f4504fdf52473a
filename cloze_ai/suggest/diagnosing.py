"""Finding what is wrong with a cloze card that exists, whoever made it."""

import math
from dataclasses import replace
from functools import cached_property
from itertools import chain

from ..corpus.sentence import Sentence
from ..language.fronts import Front, is_in_language
from ..language.readings import Reading
from ..language.tokens import folded_words, has_han
from ..models.no_model import NoModel
from .answers.gap_word import GapWord, Question, places_in
from .answers.likely import fitting_synonyms
from .diagnosis import Cause, Diagnosis, Finding, Unjudged
from .gap import GuessedGap, guess_gaps
from .given_gap import gap_at
from .resources import Resources
from .scoring.homographs import identify
from .scoring.rivals import rivals_to_show
from .scoring.score import guessability
from .search import Search
from .senses.asked_meaning import AskedMeaning
from .senses.definer import Definer
from .senses.gloss_overlap import meaning_overlap
from .sentences.level import Level
from .unguessable import is_unguessable
from .values import Options
from .words.passage import Passage

# Set on `python -m benchmarks.audit --dev`.
_SYNONYM_SHARE, _SYNONYM_LEAD = 0.15, math.log(3)
"""A synonym is blamed if the model gives it this probability, and so much more than the answer."""
# Not fitted.
_LEECH_SYNONYM_LEAD = -math.log(4)
"""A leech is evidence in itself, so its synonym needs only this."""
_HARD_WORDS, _MOST_WORDS, _ENOUGH_COUNTED = 2.0, 35, 5000
"""The summed hardness and the length that are too much, and the words that tell what is rare."""
_MOST_HIDDEN, _FEWEST_SHOWN, _LONGEST = 5, 1, 1000
_MOST_NAMED = 3


class Examination:
    """One front, read by the best model. `word` and `reading` are what its note says it asks."""

    def __init__(
        self,
        front: Front,
        resources: Resources,
        options: Options,
        word: str = "",
        reading: Reading | None = None,
    ) -> None:
        self._front, self._resources, self._options = front, resources, options
        self._question = Question(front.sentence, front.gaps, word, front.meaning, reading=reading)
        sentence = Sentence(front.sentence[:_LONGEST], translation=front.translation)
        self._passage = Passage(sentence, resources.language)
        self._places = places_in(self._passage, front.gaps)

    def diagnose(self, *, is_leech: bool = False) -> Diagnosis:
        front, language = self._front, self._resources.language
        if not (self._question.word or is_in_language(front.sentence, language.code)):
            return Diagnosis(unjudged=Unjudged.OTHER_LANGUAGE)
        if not self._hides_words():
            return Diagnosis(unjudged=Unjudged.NO_WORD)
        guessed, search = self.read()
        has_model = not isinstance(self._resources.best_model, NoModel)
        findings = [self._other_sense(guessed, search)]
        if has_model:
            # Where nothing leads to the meaning, a synonym is only one of many words that fit.
            unguessable = None if front.has_clue else self._hard_to_guess(guessed, is_leech)
            findings.append(unguessable or self._synonyms(guessed, is_leech))
        findings.append(self._hard_sentence(search))
        if has_model and is_leech and not any(findings):
            findings.append(Finding(Cause.HARD_WORD))
        diagnosis = Diagnosis(
            tuple(filter(None, findings)),
            round(guessability(guessed), 3) if has_model else None,
            None if has_model else Unjudged.NO_MODEL,
        )
        if not search:
            return diagnosis
        paradigm = guessed.analysis.paradigm if guessed.analysis else search.target.readings[0]
        return replace(diagnosis, word=search.target.name, reading=search.target.reading(paradigm))

    def senses(self) -> tuple[str, ...]:
        """The definition that a new card of this sentence would get, then the word's others."""
        guessed, search = self.read()
        if not (search and (definition := Definer(search).define([guessed])[0].definition)):
            return ()
        return tuple(filter(None, (definition.text, *definition.other_texts)))

    def first_letter(self) -> str:
        """A hint such as "f…". Nothing if the front has one, or if it would be half the answer."""
        if not self._hides_words() or self._is_spelt_out:
            return ""
        spelt = self._word.kana or self._front.answer
        return (
            f"{spelt[0]}…"
            if len(spelt) > 2 and spelt[0].isalpha() and not has_han(spelt[0])
            else ""
        )

    def _hides_words(self) -> bool:
        """Whether the card asks for a word in a sentence, and not for a fact or an ending."""
        passage, places = self._passage, self._places
        if not 0 < len(places) <= min(_MOST_HIDDEN, len(passage.words) - _FEWEST_SHOWN):
            return False
        if len(self._front.sentence) > _LONGEST:
            return False
        if self._question.word:
            return True
        if all(i in passage.names or passage.tokens[i][0].isdigit() for i in places):
            return False
        hidden = {i for start, end in self._front.gaps for i in range(start, end)}
        return passage.language.is_segmented or all(
            hidden.issuperset(range(*passage.spans[i])) for i in places
        )

    @cached_property
    def _word(self) -> GapWord:
        return GapWord(self._question, self._resources)

    @property
    def _is_spelt_out(self) -> bool:
        """Whether the front tells the word from its synonyms: by a letter, a lemma or a choice."""
        front, shown = self._front, folded_words(self._front.meaning)
        return bool(front.letters) or front.is_choice or self._word.target.lemma in shown

    def read(self) -> tuple[GuessedGap, Search | None]:
        """The model's guess, and a search for the word or phrase that the gaps hold, if they do."""
        text, starter = self._passage.text, self._resources.starter
        words = [self._passage.folded[self._places[0]]]
        is_starter = bool(starter and text in starter.sentences_with(words))
        gap = replace(gap_at(self._passage, self._places), is_starter=is_starter)
        (guessed,) = guess_gaps(self._resources.best_model, [gap])
        target = self._word.target
        if self._places not in target.matches(self._passage):
            return guessed, None
        search = Search.of(self._resources, target, self._options)
        return identify(guessed, target, least=0) or guessed, search

    def _hard_to_guess(self, guessed: GuessedGap, is_leech: bool) -> Finding | None:
        if not is_unguessable(self._front, guessed, self._resources, is_leech=is_leech):
            return None
        letters = self._front.letters
        rivals = [rival for rival in rivals_to_show(guessed) if rival.startswith(letters)]
        written = map(self._resources.language.written, rivals[:_MOST_NAMED])
        return Finding(Cause.HARD_TO_GUESS, tuple(written))

    def _synonyms(self, guessed: GuessedGap, is_leech: bool) -> Finding | None:
        """A finding if the model would rather have a synonym, and no letter rules that out."""
        likeliest = {word for word, p in guessed.guess.rivals[0].items() if p > _SYNONYM_SHARE}
        if self._is_spelt_out or len(self._places) > 1 or not (is_leech or likeliest):
            return None
        listed = [word for word in fitting_synonyms(self._word) if is_leech or word in likeliest]
        if not (tried := listed[:_MOST_NAMED]):
            return None
        answer, model = self._passage.folded[self._places[0]], self._resources.best_model
        own, *fits = model.fits(guessed.gap.blank, [answer, *tried])
        lead = _LEECH_SYNONYM_LEAD if is_leech else _SYNONYM_LEAD
        likely = (word for word, fit in zip(tried, fits, strict=True) if fit - own > lead)
        words = tuple(map(self._resources.language.written, likely))
        return Finding(Cause.SYNONYM_FITS, words) if words else None

    def _other_sense(self, guessed: GuessedGap, search: Search | None) -> Finding | None:
        """A finding if the front names senses of the word, and the sentence surely has none."""
        if not (search and self._front.meaning):
            return None
        definer = Definer(search)
        word = definer.chooser(guessed.analysis.paradigm if guessed.analysis else None).word
        named: set[str] = set()
        for meaning in self._front.meaning.split("; "):
            asked = AskedMeaning.among(word.senses, word.listed, replace(search, meaning=meaning))
            if asked.unlisted or not asked.positions:
                return None
            named.update(word.senses[position].id for position in asked.positions)
        if phrase := self._idiom(search):
            return Finding(Cause.OTHER_SENSE, (phrase,))
        if len(named) == len(word.senses):
            return None
        definition = definer.define([guessed])[0].definition
        if not definition or definition.is_unsure or named & definition.sense_ids:
            return None
        return Finding(Cause.OTHER_SENSE, (definition.text,))

    def _idiom(self, search: Search) -> str:
        """The longer entry that owns the gap of one of our cards, unless it keeps the meaning.

        Another's card may well gloss one word of a phrase on purpose.
        """
        cover = search.longer.cover(self._passage, self._places) if self._question.word else None
        if not (cover and cover.is_sure):
            return ""
        entries = chain(*self._resources.entries([cover.phrase.name]))
        overlaps = (meaning_overlap(self._front.meaning, s) for e in entries for s in e.senses)
        return "" if any(overlaps) else cover.phrase.name

    def _hard_sentence(self, search: Search | None) -> Finding | None:
        passage, language = self._passage, self._resources.language
        knows_rarity = len(language.vocabulary.words) >= _ENOUGH_COUNTED
        if search and (search.known or knows_rarity) and not self._front.translation:
            hard = Level(language, search.target, search.known).hard_words(passage, self._places)
            if sum(hard.values()) > _HARD_WORDS:
                hardest = sorted(sorted(hard, key=hard.__getitem__)[-_MOST_NAMED:])
                return Finding(Cause.HARD_SENTENCE, tuple(passage.tokens[i] for i in hardest))
        return Finding(Cause.HARD_SENTENCE) if len(passage.words) > _MOST_WORDS else None
