"""The clause around a verb: where it starts, its subject, and the verb's auxiliaries."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from .cues import Cues

_OPENS_SPEECH, _QUOTES = frozenset(".:!?¿¡"), frozenset('«»"„“”')
_BREAKS = _OPENS_SPEECH | frozenset(",;…()[]—–")
_LONGEST_ABBREVIATION = 3
_REACH_OF_AUXILIARY = 4
"""How far before its participle it may stand, where verbs are not last: "a-t-il fait"."""


@dataclass(frozen=True)
class Clause:
    """The words around a verb, up to punctuation or a conjunction on each side."""

    words: Sequence[str]
    """The sentence's folded tokens."""
    place: int
    cues: Cues
    names: Collection[int] = ()
    verbs: Collection[int] = ()
    hidden: Collection[int] = ()
    """The gap's places, among which a pronoun is the verb's own reflexive."""

    def at(self, place: int) -> str:
        return self.words[place] if 0 <= place < len(self.words) else ""

    def _is_edge(self, place: int) -> bool:
        word, before, cues = self.at(place), self.at(place - 1), self.cues
        if word in _QUOTES:  # not those around a title
            return not before.isalnum()
        if word == "." and self.at(place + 1).isalnum():
            return before.isalpha() and len(before) > _LONGEST_ABBREVIATION
        if not word or word in _BREAKS or word in cues.coordinators:
            return True
        if not cues.verb_last:
            return word in cues.subordinators
        # A comma sets such clauses off, so "größer als" and "das Haus" open none.
        if word in cues.relatives:
            return (self.at(place - 2) if before in cues.prepositions else before) == ","
        return word in cues.subordinators and (not before.isalpha() or before in cues.coordinators)

    @cached_property
    def start(self) -> int:
        return next(i + 1 for i in range(self.place - 1, -2, -1) if self._is_edge(i))

    @cached_property
    def is_verb_last(self) -> bool:
        return self._is_edge(self.place + 1)

    @cached_property
    def _end(self) -> int:
        return next(i for i in range(self.place + 1, len(self.words) + 1) if self._is_edge(i))

    @cached_property
    def first(self) -> int:
        """The place of the verb's first clitic, or else its own."""
        before = range(self.place - 1, -2, -1)
        return next(i + 1 for i in before if self.at(i) not in self.cues.clitics)

    @property
    def opener(self) -> str:
        return self.at(self.start - 1)

    @property
    def follows_please(self) -> bool:
        before = self.first - (2 if self.at(self.first - 1) == "," else 1)
        return self.at(before) in self.cues.before_imperative

    @property
    def is_bare(self) -> bool:
        """Whether nothing that could be a subject stands before the verb."""
        return self.first == self.start or self.follows_please

    @property
    def opens_sentence(self) -> bool:
        is_first = not any(word.isalnum() for word in self.words[: self.start])
        return is_first or self.opener in _OPENS_SPEECH | _QUOTES

    @cached_property
    def is_question(self) -> bool:
        return next((word for word in self.words[self.place :] if word in tuple(".!?")), "") == "?"

    @cached_property
    def _earlier_auxiliaries(self) -> list[int]:
        """Their places. A word that marks a number is none: "sein Vater"."""
        auxiliaries = self.cues.auxiliaries - self.cues.numbers.keys()
        return [i for i in range(self.start, self.place) if self.words[i] in auxiliaries]

    @property
    def is_subordinate(self) -> bool:
        """An auxiliary ahead of the last verbs shows a main clause: "Bis 1925 wurde er gesucht"."""
        cues = self.cues
        if cues.verb_last and any(i < self.place - 1 for i in self._earlier_auxiliaries):
            return False
        return self.opener in cues.subordinators | cues.relatives

    def auxiliaries(self) -> set[str]:
        """The auxiliaries that govern the verb, which then is not finite."""
        cues, place, earlier = self.cues, self.place, self._earlier_auxiliaries
        if not cues.verb_last:
            if self.pronouns and self.at(self.pronouns[0] - 1) != "-":
                return set()
            return {self.words[i] for i in earlier if i >= place - _REACH_OF_AUXILIARY}
        following = place + (2 if self.at(place + 1) in cues.infinitive_markers else 1)
        is_late = following + 1 >= self._end or place > self.start + 1
        if self.at(following) in cues.auxiliaries and is_late:
            return {self.at(following)}
        return set() if self.is_subordinate and self.is_verb_last else set(map(self.at, earlier))

    @cached_property
    def pronouns(self) -> list[int]:
        """The places of the pronouns that may be the verb's subject."""
        cues, place = self.cues, self.place
        if cues.verb_last:
            return [i for i in range(self.start, self._end) if self.words[i] in cues.subjects]
        is_object = self.at(self.first - 2) in cues.prepositions and not cues.needs_subject
        places = [*range(self.first if is_object else self.first - 1, place)]
        if self.at(place + 1) == "-":  # "dit-il" and "parle-t-il", but not "dépêchez-vous!"
            after = place + (4 if self.at(place + 2) == "t" else 2)
            if self.is_question or self.at(after) not in cues.clitics:
                places.append(after)
        elif self.is_question and not cues.needs_subject:
            places.append(place + 1)
        return [i for i in places if self.at(i) in cues.subjects]

    @property
    def has_name_as_subject(self) -> bool:
        place = self.first - 1
        while place in self.names:
            place -= 1
        return place < self.first - 1 and self._is_edge(place)

    def subjects(self) -> list[str]:
        """The persons that the subject may have, as in `Features.agrees_with`."""
        cues, words = self.cues, self.words
        if own := [words[i] for i in self.hidden if words[i] in cues.reflexives]:
            return [cues.reflexives[own[0]]]
        if cues.reflexives.get(self.at(self.place - 1)) == "3":  # "me" could be an object
            return ["3"]
        places = self.pronouns
        is_second_verb = self.is_bare and self.opener in cues.coordinators
        if cues.needs_subject and is_second_verb and not places:
            places = [i for i in range(self.start) if words[i] in cues.subjects]
        sure = [i for i in places if words[i] not in cues.unsure_subjects or i == self.place - 1]
        persons = [cues.subjects[words[i]] for i in sure or places]
        if not sure and (cues.needs_subject or self.has_name_as_subject):
            persons.append("3")
        return persons
