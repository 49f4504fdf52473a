"""Which readings of a verb form its clause allows. Where the clause does not tell, all stay."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from .cues import Cues
from .features import Features

_BREAKS = frozenset('.,;:!?¿¡…()[]«»"„“”—–')
_OPENS_SPEECH = frozenset('.:!?¿¡«"„“—–') | {""}
_LONGEST_ADDRESS = 3
"""The tokens that may stand before a request: "Por favor,"."""
_REACH_OF_AUXILIARY = 4
"""How far before its participle it may stand, where verbs are not last: "a-t-il fait"."""


def narrowed(readings: list[Features], fits: Callable[[Features], object]) -> list[Features]:
    """The readings that fit, or all if none does."""
    return list(filter(fits, readings)) or readings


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

    def _at(self, place: int) -> str:
        return self.words[place] if 0 <= place < len(self.words) else ""

    def _is_edge(self, place: int) -> bool:
        word, cues = self._at(place), self.cues
        if not word or word in _BREAKS or word in cues.coordinators:
            return True
        if not cues.verb_last:
            return word in cues.subordinators
        # A comma sets such clauses off, so "größer als" and "das Haus" open none.
        before = self._at(place - (2 if self._at(place - 1) in cues.prepositions else 1))
        if word in cues.relatives:
            return before == ","
        return word in cues.subordinators and (not before.isalpha() or before in cues.coordinators)

    @cached_property
    def _start(self) -> int:
        return next(i + 1 for i in range(self.place - 1, -2, -1) if self._is_edge(i))

    @cached_property
    def _end(self) -> int:
        return next(i for i in range(self.place + 1, len(self.words) + 1) if self._is_edge(i))

    @cached_property
    def _first(self) -> int:
        """The place of the verb's first clitic, or else its own."""
        before = range(self.place - 1, -2, -1)
        return next(i + 1 for i in before if self._at(i) not in self.cues.clitics)

    @property
    def _opener(self) -> str:
        return self._at(self._start - 1)

    @property
    def _is_bare(self) -> bool:
        """Whether nothing that could be a subject stands before the verb."""
        return (
            self._first == self._start or self._at(self._first - 1) in self.cues.before_imperative
        )

    @cached_property
    def _pronouns(self) -> list[int]:
        """The places of the pronouns that may be the verb's subject."""
        cues, place = self.cues, self.place
        if cues.verb_last:
            places = [*range(self._start, self._end)]
        else:
            is_object = self._at(self._first - 2) in cues.prepositions and not cues.needs_subject
            places = [*range(self._first - (0 if is_object else 1), place)]
            if self._at(place + 1) == "-":  # "dit-il", "parle-t-il"; but "dépêchez-vous!"
                after = place + (4 if self._at(place + 2) == "t" else 2)
                places += (
                    [after] if self._is_question or self._at(after) not in cues.clitics else []
                )
            elif self._is_question and not cues.needs_subject:
                places.append(place + 1)
        return [i for i in places if self._at(i) in cues.subjects]

    @cached_property
    def _is_question(self) -> bool:
        return next((word for word in self.words[self.place :] if word in tuple(".!?")), "") == "?"

    def _has_name_before(self) -> bool:
        place = self._first - 1
        while place in self.names:
            place -= 1
        return place < self._first - 1 and self._is_edge(place)

    def _subjects(self) -> list[str]:
        """The persons that the subject may have, as in `Features.agrees_with`."""
        cues, words = self.cues, self.words
        own = [words[i] for i in self.hidden if words[i] in cues.reflexives]
        if own:
            return [cues.reflexives[own[0]]]
        if cues.reflexives.get(self._at(self.place - 1)) == "3":  # "me" could be an object
            return ["3"]
        places = self._pronouns
        is_second_verb = self._is_bare and self._opener in cues.coordinators
        if cues.needs_subject and is_second_verb and not places:
            places = [i for i in range(self._start) if words[i] in cues.subjects]
        sure = [i for i in places if words[i] not in cues.unsure_subjects or i == self.place - 1]
        persons = [cues.subjects[words[i]] for i in sure or places]
        if not sure and (cues.needs_subject or self._has_name_before()):
            persons.append("3")
        return persons

    def _by_finiteness(self, readings: list[Features]) -> list[Features]:
        cues, place = self.cues, self.place
        if self._at(place - 1) in cues.infinitive_markers:
            return narrowed(readings, lambda reading: reading.has("infinitive"))
        if auxiliaries := self._auxiliaries():
            readings = narrowed(readings, lambda reading: not reading.is_finite)
            if auxiliaries.isdisjoint(cues.before_infinitive) and cues.before_participle:
                return narrowed(readings, lambda reading: reading.has("participle"))
            if auxiliaries.isdisjoint(cues.before_participle) and cues.before_infinitive:
                return narrowed(readings, lambda reading: reading.has("infinitive"))
            return readings
        if cues.verb_last:
            is_open = place + 1 == self._end and not self._is_subordinate()
            if is_open and any(i in self.verbs for i in range(self._start, place)):
                return narrowed(readings, lambda reading: not reading.is_finite)
            is_open = is_open and not cues.auxiliaries.isdisjoint(self.words[:place])
        else:
            is_open = self._at(place + 1) in cues.prepositions and self._first == place
            is_open = is_open or any(reading.has("infinitive") for reading in readings)
        if is_open and not self._pronouns and not self._has_name_before():
            return readings
        return narrowed(readings, lambda reading: reading.is_finite)

    def _is_subordinate(self) -> bool:
        is_direct = self.cues.verb_last and self._at(self._start) in self.cues.auxiliaries
        return self._opener in self.cues.subordinators | self.cues.relatives and not is_direct

    def _auxiliaries(self) -> set[str]:
        """The auxiliaries that govern the verb, which then is not finite."""
        cues, place = self.cues, self.place
        if not cues.verb_last:
            near = self.words[max(self._start, place - _REACH_OF_AUXILIARY) : place]
            is_subject = self._pronouns and self._at(self._pronouns[0] - 1) != "-"
            return set() if is_subject else {*near} & cues.auxiliaries
        following = self._at(place + (2 if self._at(place + 1) in cues.infinitive_markers else 1))
        if following in cues.auxiliaries and (place + 2 >= self._end or place > self._start + 1):
            return {following}
        if self._is_subordinate() and place + 1 == self._end:
            return set()
        return {*self.words[self._start : place]} & cues.auxiliaries

    def _may_command(self, reading: Features) -> bool:
        """Whether the reading is an imperative that can stand here, at its clause's start."""
        cues, is_polite = self.cues, reading.has("polite")
        if not (reading.has("imperative") and self._is_bare):
            return False
        if self._is_question or self._is_subordinate():
            return False
        if cues.after_polite_imperative and is_polite:
            return self._at(self.place + 1) in cues.after_polite_imperative and self._opener != ","
        if cues.needs_subject:
            return not self._pronouns
        has_clitic = self._first < self.place  # "no pegues", but "pégalo"
        return is_polite or reading.person != "2" or has_clitic == reading.has("negative")

    def _by_command(self, readings: list[Features]) -> list[Features]:
        """A sentence opens with no subjunctive, and only with a subject if it needs one."""
        cues, words = self.cues, self.words
        commands = list(filter(self._may_command, readings))
        others = [reading for reading in readings if not reading.has("imperative")]
        statements = [reading for reading in others if not reading.has("subjunctive")]
        if commands and (self._opener in _OPENS_SPEECH or self._first > self._start):
            return commands if cues.needs_subject else statements + commands
        opens_as_request = 0 in self.verbs or words[0] in cues.subordinators | cues.clitics
        is_request = opens_as_request or "!" in words or self._start <= _LONGEST_ADDRESS
        if any(one.person == "3" for one in statements):
            commands = commands if is_request and self.place + 1 not in self.names else []
        return others + commands or readings

    def _by_mood(self, readings: list[Features], lemma: str) -> list[Features]:
        """Less the subjunctives that are spelt as another form, unless something calls for one.

        Even then "present" is name enough where the indicative and the subjunctive are alike.
        """
        plain = [r for r in readings if not r.has("subjunctive") and not r.has("imperative")]
        before = {self._opener, *self.words[self._start : self._start + 1]}
        is_called_for = (
            lemma in self.cues.often_subjunctive or before & self.cues.before_subjunctive
        )
        twins = {(f"{one.kind} subjunctive", one.person, one.number) for one in plain}
        twins |= {("subjunctive I", one.person, one.number) for one in plain}

        def stays(one: Features) -> bool:
            return bool(is_called_for) and (one.kind, one.person, one.number) not in twins

        return [r for r in readings if not (plain and r.has("subjunctive")) or stays(r)]

    def allowed(self, readings: list[Features], lemma: str) -> list[Features]:
        """Those of the verb's readings that the clause allows, and at least one."""
        if len(readings) < 2 or not self.cues.subjects:
            return readings
        readings = self._by_command(self._by_finiteness(readings))
        commands = [reading for reading in readings if reading.has("imperative")]
        stated = [reading for reading in readings if reading not in commands]
        subjects = self._subjects()
        agreeing = [one for one in stated if any(map(one.agrees_with, subjects))]
        if not agreeing and self.cues.needs_subject:  # "ce qui vous chante"
            agreeing = [one for one in stated if one.person == "3" or not commands]
            agreeing = narrowed(agreeing, lambda reading: reading.person == "3")
        elif not agreeing:
            agreeing = stated
        return self._by_mood(agreeing + commands, lemma)
