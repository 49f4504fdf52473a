"""The one entry point: a word or a sentence in, ranked suggestions out."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import TYPE_CHECKING

from ..files.damage import despite_damage
from ..files.progress import Progress, no_progress
from ..language.codes import language_code
from ..language.fields import ends_as_sentence, first_line, is_sentence
from ..language.fronts import Front
from ..language.readings import Reading, Words
from ..language.tokens import normalize
from ..library import Library
from . import own_sentence
from .answers.contrast import excluding
from .answers.gap_word import GapWord, Question
from .answers.judge import judge
from .answers.verdicts import Answers, Judgement
from .diagnosing import Examination
from .mining.next_words import next_words
from .notices import Advice, Notice
from .pipeline import suggest_word
from .resources import Resources, load_resources
from .values import Credit, Options, Result, Suggestion
from .words import known
from .words.known import is_worth_a_card
from .words.query import LONGEST_FIELD, MOST_TOKENS, Query
from .words.resolving import resolve

if TYPE_CHECKING:
    from ..library.texts import Text
    from .mining.new_words import Mined, NewWord

_DEFAULTS = Options()
_SAME_LINE = 0.8
"""A film's line keeps its clip through an edit that leaves this share of it."""


class Suggester:
    """Searches one language of a library, as it is then. Cheap to make, and safe in any thread."""

    def __init__(self, library: Library, language: str, *, pack: Path | None = None) -> None:
        self._library, self._language, self._pack = library, language_code(language), pack

    def _resources(self, options: Options = _DEFAULTS) -> Resources:
        return load_resources(
            self._library, self._language, self._pack, options.corpus, quick_only=options.hurry
        )

    def warm_up(self) -> None:
        """Load the language and the quick model now, so that the first search does not."""
        self._resources()

    def has_pretrained_model(self) -> bool:
        """Whether a search is slower and better without `Options.hurry`."""
        return self._resources().has_two_models

    def has_corpus(self, name: str) -> bool:
        return bool(name and self._library.named(name, self._language))

    def problems(self) -> list[str]:
        """A message on each file that searches have found damaged. The advice has them too."""
        return self._library.problems(self._language)

    @despite_damage
    def suggest(
        self,
        query: str,
        options: Options = _DEFAULTS,
        *,
        meaning: str = "",
        reading: Reading | None = None,
    ) -> Result:
        """The best sentences for a word or raw field. `meaning`, a translation, chooses the sense.

        A sentence gets a suggestion for each word that can be its gap, unless a `reading` is given.
        One without its full stop is first looked for as a phrase.
        """
        resources = self._resources(options)
        asked = Query.parse(query, resources.language, meaning, reading)
        is_own = not reading and is_sentence(query[:LONGEST_FIELD])
        if is_own and (ends_as_sentence(first_line(query)) or not asked.is_searchable):
            return own_sentence.suggest_sentence(query, resources, options)
        if not asked.is_searchable:
            advice = (Notice(Advice.NOT_A_WORD, count=MOST_TOKENS),)
            return Result(query, asked.text, (), (), advice)
        result = suggest_word(asked, resources, options)
        if (
            not reading
            and result.advises(Advice.NOT_FOUND)
            and (is_own or own_sentence.is_unpunctuated_sentence(asked, resources.language))
        ):
            return own_sentence.suggest_sentence(query, resources, options)
        return result

    @despite_damage
    def regap(self, suggestion: Suggestion, sentence: str) -> Suggestion | None:
        """The suggestion after its sentence was edited; None if the word is gone from it."""
        if normalize(sentence) == suggestion.sentence:
            return suggestion
        resources = self._resources()
        asked = Query.parse(suggestion.word, resources.language, "", suggestion.reading)
        if not (edited := own_sentence.gap_for(asked, sentence, resources)):
            return None
        kept = ("sense_ids", "word", "reading", "other_senses", "grammar", "source", "url")
        edited = edited.with_definition(suggestion.definition)
        is_own_line = suggestion.is_own_line and edited.sentence == suggestion.sentence
        edited = replace(edited, in_place_of=suggestion.in_place_of, is_own_line=is_own_line)
        if SequenceMatcher(None, edited.sentence, suggestion.sentence).ratio() > _SAME_LINE:
            edited = replace(edited, clip=suggestion.clip)
        return replace(edited, **{name: getattr(suggestion, name) for name in kept})

    @despite_damage
    def judge(self, question: Question, typed: str) -> tuple[Judgement, str]:
        """The verdict on an answer that was typed into a card's gap, and that verdict in words."""
        word = GapWord(question, self._resources())
        judgement = judge(word, typed)
        return judgement, Answers(word.wanted, word.wanted_form).remark(typed, judgement)

    def excluding(self, ones: Iterable[Suggestion], rival: Suggestion) -> Iterator[Suggestion]:
        """Those of a word's suggestions whose gap does not take the rival's word."""
        return excluding(ones, rival, self._resources())

    def examine(
        self, front: Front, options: Options, word: str = "", reading: Reading | None = None
    ) -> Examination:
        """A card that exists, to be diagnosed. `word` and `reading` are those of its note."""
        return Examination(front, self._resources(), options, word, reading)

    @despite_damage
    def credits(self, sentence: str) -> list[Credit]:
        """The translation and source of this sentence, from each corpus that holds it."""
        return self._resources(Options(hurry=True)).credits(sentence)

    @despite_damage
    def next_words(self, options: Options, progress: Progress = no_progress) -> list[Result]:
        """Frequent words of the corpora that the learner lacks and that have a good sentence."""
        return next_words(self._resources(replace(options, hurry=True)), options, progress)

    @despite_damage
    def readings(
        self, query: str, *, meaning: str = "", reading: Reading | None = None
    ) -> tuple[Reading, ...]:
        """The readings that a search's suggestions can have, the likeliest first."""
        resources = self._resources()
        asked = Query.parse(query, resources.language, meaning, reading)
        if not asked.is_searchable:
            return (Reading(asked.text),)
        target = resolve(asked, resources)[0]
        return tuple(dict.fromkeys(map(target.reading, target.readings)))

    def known_words(self, fields: Iterable[str | Reading]) -> Words:
        """`Options.known` for some words or raw fields. "ett får" does not make the verb known."""
        return known.words_in_fields(fields, self._resources().language)

    def known_lemmas(self, fields: Iterable[str]) -> frozenset[str]:
        """`Options.blocked` for some words or raw fields."""
        return known.lemmas_in_fields(fields, self._resources().language)

    def commonest(self, count: int) -> frozenset[str]:
        """The language's commonest lemmas, names left out."""
        return frozenset(known.commonest(count, self._resources().language))

    def samples(self, start: int, end: int, count: int) -> list[str]:
        """Some words from that stretch of the commonest, to ask the learner about."""
        language = self._resources().language
        usual = map(language.vocabulary.usual, known.commonest(end, language)[start:])
        words = [language.written(*word) for word in usual if is_worth_a_card(*word, language)]
        return words[:: max(1, len(words) // count)][:count]

    @despite_damage
    def mine(
        self,
        text: "Text",
        options: Options = _DEFAULTS,
        done: Container[str] = (),
        progress: Progress = no_progress,
        *,
        handled: Words | None = None,
    ) -> "Mined":
        """The new words of a text. `done` holds the keys of an e-reader's look-ups to leave out.

        For look-ups, the `handled` words take the place of the known ones, which may be a guess.
        """
        from .mining.new_words import mine  # it brings the readers

        resources = self._resources(replace(options, hurry=True))
        return mine(text, resources, options, done, progress, handled)

    @despite_damage
    def suggest_new(self, word: "NewWord", options: Options = _DEFAULTS) -> Result:
        """The best sentences for a mined word, from its own text and from the library."""
        from .mining.new_words import suggest_new

        return suggest_new(word, self._resources(options), options)
