"""The meaning of each gap, and what it does to the gap's score."""

from collections.abc import Sequence
from functools import cached_property

from ...dictionary.glosses import glosses, phrase_key
from ...language.lexicon import Paradigm
from ..scoring.gap import Guessed
from ..search import Search
from ..words.resolving import fixed_slots, spellings
from ..words.target import Target
from .entries import Said, of_target, set_phrases
from .synonyms import said_of_rivals, with_rivals_weighed
from .word_senses import Meaning, Senses


def paradigm_of(found: Guessed, target: Target) -> Paradigm:
    return found.analysis.paradigm if found.analysis else target.readings[0]


class Definer:
    """For one search. It asks the dictionaries once."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._senses: dict[tuple[str, ...], Senses] = {}

    @cached_property
    def _listed(self) -> list[Said]:
        return of_target(self._search)

    @property
    def is_unlisted(self) -> bool:
        """Whether there are dictionaries, and none of them has the word."""
        if not self._search.resources.dictionaries:
            return False
        return not any(self.senses(own).is_listed for own in self._search.target.readings)

    @cached_property
    def _phrases(self) -> list[tuple[Target, set[str]]]:
        """The longer phrases that the word is part of, each with its glosses."""
        target, language = self._search.target, self._search.language
        rules, found = language.rules, []
        for entry in set_phrases(self._search):
            words = phrase_key(entry.word.replace("-", " "), rules).split()
            slots = fixed_slots(words, language)
            verbs = [p for p in language.paradigms(words[0]) if p.key[:2] == (words[0], "verb")]
            slots[0] |= spellings(verbs)
            if len(words) > len(target.slots):
                said = glosses(", ".join(", ".join((s.gloss, *s.synonyms)) for s in entry.senses))
                found.append((Target(entry.word, tuple(slots), target.readings), said))
        return found

    def senses(self, reading: Paradigm) -> Senses:
        key = reading.key if len(self._search.target.slots) == 1 else ()
        if key not in self._senses:
            self._senses[key] = Senses(self._search, reading, self._listed)
        return self._senses[key]

    def _in_set_phrase(self, found: Guessed, meaning: Meaning) -> bool:
        """One that means something else than the card says."""
        sense, gap = meaning.sense, found.gap
        own = glosses(", ".join((sense.gloss, *sense.synonyms))) if sense else set()
        words = {word for item in own for word in item.split()}
        return not gap.written_for and any(
            words.isdisjoint(" ".join(said).split())
            and set(phrase.find(gap.passage)) > {*gap.places}
            for phrase, said in self._phrases
        )

    def weighed(self, gaps: Sequence[Guessed], *, quick: bool = False) -> dict[Guessed, Meaning]:
        """Each with the faults that its meaning brings. Quick does without the sentence model."""
        target, meanings = self._search.target, dict[Guessed, Meaning]()
        for reading in dict.fromkeys(paradigm_of(found, target) for found in gaps):
            own = [found for found in gaps if paradigm_of(found, target) == reading]
            found = self.senses(reading).of(own, None if quick else self._search.resources.meanings)
            meanings |= dict(zip(own, found, strict=True))
        return {
            one.with_faults(
                {
                    "other sense": meanings[one].astray,
                    "unsure sense": meanings[one].unsure + meanings[one].hedged / 2,
                    "rare sense": meanings[one].rare,
                    "undefined": not meanings[one].definition and any(self._listed),
                    "idiom": self._in_set_phrase(one, meanings[one]),
                }
            ): meanings[one]
            for one in gaps
        }

    def defined(self, finalists: Sequence[Guessed]) -> dict[Guessed, Meaning]:
        """The same, once the definition has weighed the rivals too."""
        search, meanings = self._search, self.weighed(finalists)
        has_rivals = finalists and len(search.target.slots) == 1 and any(self._listed)
        said = said_of_rivals(finalists, search) if has_rivals else {}
        return {
            with_rivals_weighed(found, own.sense, said, search)
            if said and own.sense
            else found: own
            for found, own in meanings.items()
        }
