"""The word in a card's gap, and what another word is to it: a form, a synonym, or neither."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ...corpus.sentence import Sentence
from ...errors import ClozeError
from ...language.lexicon import Form, Paradigm
from ...language.readings import Reading
from ...language.tokens import Span, fold, has_han
from ...models.interface import Blank
from ..gap import Gap, guess_gaps
from ..resources import Resources
from ..scoring.homographs import read_in_context
from ..search import Search
from ..senses.definer import Definer
from ..sounds import sound_of_gap
from ..values import Options, Suggestion
from ..word_forms import WordForms
from ..words.look_up import look_up
from ..words.passage import Passage
from ..words.query import Query
from ..words.resolving import resolve, separable_verbs, word_target
from ..words.spoken_target import as_read_in
from ..words.target import Target
from ..words.word_sounds import form_sound, has_kana_readings
from .forms import form_name, in_form_of
from .meaning import Meaning
from .verdicts import joined_answer


@dataclass(frozen=True)
class Question:
    """A card's front. The library supplies what is left empty."""

    sentence: str
    gaps: tuple[Span, ...]
    word: str = ""
    definition: str = ""
    form: str = ""
    """As a front shows it: "noun, definite plural"."""
    reading: Reading | None = None

    @classmethod
    def of(cls, one: Suggestion) -> "Question":
        return cls(one.sentence, one.gaps, one.word, one.definition or "", one.form, one.reading)


def places_in(passage: Passage, gaps: Sequence[Span]) -> tuple[int, ...]:
    """The positions of the words that the gaps hide."""
    spans = passage.spans
    return tuple(
        i for i in passage.words if any(spans[i][0] < d and c < spans[i][1] for c, d in gaps)
    )


class GapWord:
    """The word of a question, with its form and its meaning there."""

    def __init__(self, question: Question, resources: Resources, target: Target | None = None):
        self.question, self.resources, self.language = question, resources, resources.language
        self.passage = Passage(Sentence(question.sentence), self.language)
        self.gap = Gap(self.passage, places_in(self.passage, question.gaps))
        if not self.gap.places:
            raise ClozeError("the gap holds no word")
        self.wanted = joined_answer([question.sentence[start:end] for start, end in question.gaps])
        self.target = target or as_read_in(self._target(), self.passage, self.gap.places, resources)

    def _target(self) -> Target:
        """The card's word if the gap still holds that, and else what the sentence makes of it."""
        question, resources, places = self.question, self.resources, self.gap.places
        asked = Query.parse(question.word, self.language, "", question.reading)
        if asked.is_searchable:
            target = resolve(asked, resources)[0]
            if places in target.matches(self.passage):
                return target
        if len(places) > 1:
            return self._phrase()
        words = look_up(self.passage.folded[places[0]], resources).attested
        (guessed,) = guess_gaps(resources.quick_model, [self.gap], quick=True)
        analyses = read_in_context(guessed, 0, words)
        return word_target([analyses[0].paradigm if analyses else words[0]], resources)

    def _phrase(self) -> Target:
        """The separable verb or the entry that the gaps hold a form of, or else their words."""
        for target, places in separable_verbs(self.passage, self.resources):
            if places == self.gap.places:
                return target
        first, *rest = (self.passage.folded[place] for place in self.gap.places)
        uninflected = (" ".join([one.lemma, *rest]) for one in self.language.paradigms(first))
        listed = (name for name in uninflected if any(self.resources.entries([name])))
        return resolve(Query.parse(next(listed, self.wanted), self.language), self.resources)[0]

    @cached_property
    def _head(self) -> int:
        places = self.gap.places
        return places[min(self.target.head_among(self.passage, places), len(places) - 1)]

    @cached_property
    def _analysis(self) -> tuple[Paradigm, Form]:
        analyses = self.passage.analyses(self._head, self.target.readings, {})
        shown = [a for a in analyses if self.question.form.endswith(f", {a.form.name}")]
        if best := next(iter(shown or analyses), None):
            return best.paradigm, best.form
        return self.target.readings[0], Form(self.passage.folded[self._head])

    @property
    def paradigm(self) -> Paradigm:
        return self._analysis[0]

    @cached_property
    def _forms(self) -> WordForms:
        return WordForms(self.paradigm, self.resources)

    @property
    def wanted_form(self) -> str:
        """The name of the form in the gap, by the front if that gives one."""
        shown = self.question.form.partition(", ")[2]
        return shown or form_name(self._analysis[1].spelling, self._forms)

    @cached_property
    def kana(self) -> str:
        """How a Japanese gap is read."""
        is_read = has_kana_readings(self.language) and has_han(self.wanted)
        return sound_of_gap(self.gap, self.target, None) if is_read else ""

    def sound_of(self, spelling: str) -> str:
        """How a form of a Japanese word is read, in whichever of its spellings."""
        target = self.target
        lemmas = (one for one in (target.lemma, *target.spellings) if one[0] == spelling[0])
        lemma = next(lemmas, target.lemma)
        return form_sound(lemma, target.sound, spelling, self.language.tokenizer)

    def name_of(self, words: Sequence[str]) -> str:
        """The name of the form that one of some folded words has."""
        return next(filter(None, (form_name(word, self._forms) for word in words)), "")

    def with_head(self, spelling: str) -> str:
        """The answer with another form of its head word."""
        folded = self.passage.folded
        if self.language.is_segmented and len(self.target.slots) == 1:
            return spelling
        if self.target.is_separable and len(self.gap.places) > 1:
            spelling = spelling.removeprefix(folded[self.gap.places[-1]])
        return " ".join(spelling if i == self._head else folded[i] for i in self.gap.places)

    def inflected(self, other: Paradigm) -> str:
        """Another word in the form that the gap wants."""
        return in_form_of(self._analysis[1], self.paradigm, other, self.language.code)

    @cached_property
    def meaning(self) -> Meaning:
        search = Search.of(self.resources, self.target, Options())
        if not (definition := self.question.definition):
            guessed = guess_gaps(self.resources.quick_model, [self.gap], quick=True)
            chosen = Definer(search).define(guessed)[0].definition
            definition = chosen.text if chosen else ""
        return Meaning(search, self.paradigm.word_class, definition)

    def filled_with(self, answer: str) -> Blank:
        """The sentence with another answer in its first gap, and without any later gaps."""
        text, ((start, end), *later) = self.question.sentence, sorted(self.question.gaps)
        for later_start, later_end in reversed(later):
            text = text[:later_start].rstrip() + text[later_end:]
        answer = answer[:1].upper() + answer[1:] if text[start].isupper() else answer
        return Blank(text[:start] + answer + text[end:], ((start, start + len(answer)),))

    def odds_of(self, spelling: str) -> float:
        """The quick model's log-odds of a folded word against the answer, allowing for rarity."""
        words, log_share = (
            [fold(self.wanted).split()[0], spelling],
            self.language.frequencies.log_share,
        )
        own, other = self.resources.quick_model.fits(self.gap.blank, words)
        return other - own + max(0, log_share(words[0]) - log_share(spelling))

    def likeness(self, typed: str) -> float | None:
        """How alike the sentence model, if there is one, finds a word and the answer in the gap."""
        if not self.resources.meanings:
            return None
        blanks = [Blank(self.question.sentence, self.question.gaps), self.filled_with(typed)]
        own, other = self.resources.meanings.vectors(blanks)[:, 1]
        return float(own @ other)
