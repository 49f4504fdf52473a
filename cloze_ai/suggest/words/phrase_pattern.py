"""Finding a phrase in a sentence, where its words may inflect, stand apart or change places."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...language.tokens import fold
from .passage import Passage
from .target import Places, Target
from .verb_parts import (
    IMPERATIVE,
    MOST_BETWEEN,
    clause_of,
    is_auxiliary,
    pronoun_in_phrase,
    separated_verbs,
)

_NEVER_BETWEEN = "verb", "preposition", "particle", "subjunction", "conjunction"
_LINKS = "preposition", "particle", "subjunction"
_GOES_WITH = 2.0
"""The bits of PMI at which an adverb makes a phrase of its own with a verb."""


def is_link(passage: Passage, place: int) -> bool:
    """Whether a token is a preposition or a particle, or the "to" of an infinitive."""
    word_class = passage.classes[place]
    return word_class in _LINKS if word_class else passage.folded[place] in passage.rules.separable


def _is_nominal(passage: Passage, place: int) -> bool:
    return passage.classes[place] in ("noun", "pronoun") or place in passage.names


def has_object(passage: Passage, preposition: int) -> bool:
    """Whether a preposition governs what follows, as in "go on holiday" but not "go on now"."""
    after = preposition + 1
    if passage.folded[preposition] in passage.rules.particles:  # "up the hill", not "up last year"
        return passage.at(after) in passage.rules.articles
    is_word = after in passage.words
    if not passage.rules.phrases_split:  # such a language leaves no preposition without one
        return is_word
    return is_word and passage.classes[after] not in ("adverb", "conjunction", "preposition")


def follows_article(passage: Passage, place: int) -> bool:
    before = passage.folded[place - 1] if place else ""
    is_article = passage.rules.articles.get(before, ("",))[0] == "noun"
    return is_article and before not in passage.rules.auxiliaries  # "la echo de menos"


def _is_joined_on(passage: Passage, place: int) -> bool:
    """Whether a token is the hyphen or the pronoun of "as-tu"."""
    pairs = (passage.folded[i : i + 2] for i in (place, place - 1))
    return any(pair[0] == "-" and pair[-1] in passage.rules.hyphenated_words for pair in pairs)


def _is_light(passage: Passage, place: int) -> bool:
    """Whether a token can follow a verb where no object can: "echo mucho de menos"."""
    rules, word = passage.rules, passage.folded[place]
    if word in rules.articles:  # "tengo una pluma" is not "tener pluma"
        return False
    if passage.classes[place] == "pronoun" or _is_joined_on(passage, place):
        return True
    is_unknown = not passage.classes[place] and word not in rules.function_words
    return is_unknown or word in rules.auxiliaries


def _stands_as_noun(passage: Passage, place: int) -> bool:
    """Whether an article shows a word to be no verb: "a sad look on her face"."""
    if not passage.language.is_tagged:  # "das" and "le" are pronouns too
        return follows_article(passage, place) and passage.classes[place] == "noun"
    is_described = place > 0 and passage.classes[place - 1] == "adjective"
    return follows_article(passage, place - 1 if is_described else place)


def _is_subject(passage: Passage, verb: int, nominals: Sequence[int]) -> bool:
    """Whether the words after a verb can be its subject: "i går hittade barnen på en saga"."""
    rules, words, finite = passage.rules, passage.folded, passage.vocabulary.finite_verbs
    if words[verb] not in finite:
        return False
    has_subject = verb > 0 and passage.classes[verb - 1] == "pronoun"
    return not any(
        words[i] in rules.reflexives
        or rules.gender_after(words[i])
        or (passage.classes[i] == "noun" and (has_subject or passage.lemmas[i] == words[i]))
        for i in nominals
    )


def _is_own_reflexive(passage: Passage, pronoun: int, verb: int) -> bool:
    """Whether a pronoun is the subject's own. In "Jag gör dig glad" it is not."""
    subjects = set(passage.rules.subjects.get(passage.folded[pronoun], "").split())
    if not subjects or not subjects.isdisjoint(passage.folded[:pronoun]):
        return True
    return IMPERATIVE in subjects and not any(_is_nominal(passage, i) for i in range(verb))


@dataclass(frozen=True)
class Phrase(Target):
    """A target of several words. `parts` are those of its verb, if that is separable."""

    is_verbal: bool = False
    """Whether the head is a verb, which can stand apart from the other words."""
    has_pronoun: bool = False
    """Whether the verb has a reflexive pronoun without a fixed place, and so without a slot."""
    is_exclamation: bool = False
    """Whether the phrase opens a clause and ends it, as the greeting "nos vemos" does."""
    after_placeholder: frozenset[int] = frozenset()
    """The slots before which any few words can stand: "mind" in "make up one's mind"."""

    def matches(self, passage: Passage) -> Iterator[Places]:
        is_free = self.is_verbal and passage.rules.separable
        firsts = self.slots[self.head].union(*self.parts[:1]) if is_free else self.slots[0]
        for start in [i for i, word in enumerate(passage.folded) if word in firsts]:
            places = self._in_clause(passage, start) if is_free else self._in_order(passage, start)
            if not places or any(passage.tokens[i] in self.capitals for i in places):
                continue  # "a new world" is not "the New World"
            if self.is_exclamation and {places[0] - 1, places[-1] + 1} & {*passage.words}:
                continue
            if complete := self._with_pronoun(passage, places):
                yield complete

    @property
    def capitals(self) -> set[str]:
        """The folded words that the dictionary writes with a capital."""
        return {fold(word) for word in self.written.split() if word[0].isupper() and len(word) > 1}

    def head_among(self, passage: Passage, places: Places) -> int:
        spellings = self.slots[self.head].union(*self.parts[:1])
        return next((n for n, i in enumerate(places) if passage.folded[i] in spellings), 0)

    def _with_pronoun(self, passage: Passage, places: Places) -> Places:
        if not self.is_verbal:
            return places
        verb = places[self.head_among(passage, places)]
        if _stands_as_noun(passage, verb):
            return ()
        if self.has_pronoun:
            pronoun = pronoun_in_phrase(passage, verb, self.slots[self.head])
            return () if pronoun is None else tuple(sorted({pronoun, *places}))
        pronouns = (i for i in places if passage.folded[i] in passage.rules.reflexives)
        return places if all(_is_own_reflexive(passage, i, verb) for i in pronouns) else ()

    def _run(self, passage: Passage, start: int, slots: Sequence[int]) -> Places:
        """The places of some slots, in their order, where the first stands at `start`."""
        places = [start]
        for slot in slots[1:]:
            is_open = slot in self.after_placeholder
            reach = MOST_BETWEEN if is_open or self._follows_verb(passage, slot) else 0
            for i in range(places[-1] + 1, min(places[-1] + 2 + reach, len(passage.tokens))):
                if passage.folded[i] in self.slots[slot]:
                    tags = passage.sentence.tags[i : i + 1]
                    if any(
                        t.word_class == "particle" and t.head not in (-1, *places) for t in tags
                    ):
                        return ()  # another verb's particle
                    places.append(i)
                    break
                is_barrier = passage.classes[i] in _NEVER_BETWEEN and not is_auxiliary(passage, i)
                if (is_barrier or i not in passage.words) and not _is_joined_on(passage, i):
                    return ()
            else:
                return ()
        return tuple(places)

    def _follows_verb(self, passage: Passage, slot: int) -> bool:
        """Whether a slot is the first after the verb, or after the verb and its pronoun."""
        if not self.is_verbal or slot <= self.head:
            return False
        return all(one == passage.rules.reflexives for one in self.slots[self.head + 1 : slot])

    def _in_order(self, passage: Passage, start: int) -> Places:
        places = self._run(passage, start, range(len(self.slots)))
        for slot in range(1, len(places)):
            between = range(places[slot - 1] + 1, places[slot])
            is_split = between and slot not in self.after_placeholder
            if is_split and not self._may_split(passage, places, between):
                return ()
        return places

    def _may_split(self, passage: Passage, places: Places, between: range) -> bool:
        """Whether some words can stand after the verb: adverbs, and its subject or its object."""
        rules, classes, verb = passage.rules, passage.classes, places[self.head]
        if any(passage.folded[i] in rules.particles for i in between):
            return False
        adverbs = [i for i in between if classes[i] == "adverb"]
        is_small = is_link(passage, between.stop) or classes[between.stop] == "pronoun"
        if is_small and between.stop == places[-1]:
            partners = passage.language.pmi.partners(self.readings[0].lemma)
            if any(partners.get(passage.lemmas[i], 0) > _GOES_WITH for i in adverbs):
                return False  # "tycka synd om" is not "tycka om"
        if not (others := [i for i in between if i not in adverbs]):
            return True
        if rules.only_subjects_split:
            return _is_subject(passage, verb, others)
        if not rules.phrases_split:
            return all(_is_light(passage, i) for i in others)
        if classes[between.stop] == "noun" or follows_article(passage, between.stop):
            return False  # "take his place", "have a good time"
        if not is_link(passage, last := places[-1]):
            return classes[last : last + 2] != ["adjective", "noun"]  # "do a very good job"
        # "put a book on the table" is not "put on", nor "follow Mary out of it" "follow out"
        is_pronoun = all(classes[i] == "pronoun" for i in others)
        goes_on = last + 1 in passage.words and (
            is_link(passage, last + 1) or _is_nominal(passage, last + 1)
        )
        return not has_object(passage, last) and (is_pronoun or not goes_on)

    def _in_clause(self, passage: Passage, verb: int) -> Places:
        """The places in a language whose verb stands first, second or last in its clause."""
        word, is_split = passage.folded[verb], bool(self.parts)
        particle = separated_verbs(passage).get(verb, ())[:1]
        if particle:
            is_this_verb = is_split and passage.folded[particle[0]] in self.parts[1]
        else:
            is_this_verb = word in self.slots[self.head] and not passage.capitals[verb]
        rest = [slot for slot in range(len(self.slots)) if slot != self.head]
        for start in clause_of(passage, verb) if is_this_verb else ():
            if passage.folded[start] in self.slots[rest[0]] and start not in particle:
                places = self._run(passage, start, rest)
                if places and verb not in places and _belongs_to(passage, places, verb):
                    return tuple(sorted({verb, *particle, *places}))
        return ()


def is_verbal(target: Target) -> bool:
    return isinstance(target, Phrase) and target.is_verbal


def _belongs_to(passage: Passage, rest: Places, verb: int) -> bool:
    """Whether the other words of a phrase go with this verb of their clause, and with no other."""
    classes, first, last = passage.classes, rest[0], rest[-1]
    others = (i for i in clause_of(passage, verb) if classes[i] == "verb" and i not in rest)
    full_verbs = [i for i in others if not is_auxiliary(passage, i)]
    if is_auxiliary(passage, verb) and any(i > last > verb for i in full_verbs):
        return False  # "hat Angst bekommen" is not "Angst haben"
    if any(min(verb, first) < i < max(verb, last) for i in full_verbs):
        return False
    if is_link(passage, last):
        return True
    if classes[first] == "noun" and follows_article(passage, first):
        return False
    after = range(last + 1, verb) if last < verb else range(last + 1, last + 2)
    return not any(i in passage.words and classes[i] in ("noun", "adjective") for i in after)
