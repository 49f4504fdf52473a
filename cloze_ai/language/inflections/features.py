"""What a form is, from Wiktionary's tags, and its name in a learner's terms."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

_KINDS = """
polite negative passive present imperfect preterite past non-past historic perfect pluperfect aorist
future conditional subjunctive subjunctive-i subjunctive-ii imperative hortative interrogative
infinitive infinitive-zu gerund adverbial participle supine comparative superlative"""
"""In the order in which a name has them. The indicative goes without saying."""
_KIND_NAMES = {
    "subjunctive-i": "subjunctive I",
    "subjunctive-ii": "subjunctive II",
    "infinitive-zu": "infinitive with zu",
}
_IMPLIED = {"subjunctive-i": "subjunctive", "subjunctive-ii": "subjunctive", "participle": "gerund"}
_MOODS = frozenset(["indicative", "subjunctive", "imperative"])
_CASES = """
nominative accusative genitive dative instrumental locative prepositional vocative ablative
partitive inessive elative illative adessive allative essive translative abessive comitative"""
_PERSONS = {"first-person": "1", "second-person": "2", "third-person": "3"}
_ORDINALS = {"1": "1st", "2": "2nd", "3": "3rd"}
NON_FINITE = frozenset(["infinitive", "gerund", "participle", "supine"])
_MOST_NAMED = 2
WITH_PRONOUN = "with pronoun"


@dataclass(frozen=True, slots=True)
class Features:
    """One reading of a spelling. What is empty is not marked."""

    kind: str = ""
    """Tense and mood, or degree: "present subjunctive"."""
    person: str = ""
    """1, 2 or 3."""
    definite: str = ""
    case: str = ""
    gender: str = ""
    number: str = ""

    def has(self, word: str) -> bool:
        return word in self.kind.split()

    @property
    def is_finite(self) -> bool:
        return NON_FINITE.isdisjoint(self.kind.split())

    def agrees_with(self, subject: str) -> bool:
        """Whether the form fits a subject such as "3" or "1 plural"."""
        person, _, number = subject.partition(" ")
        return self.person in ("", person) and (not number or self.number in ("", number))


def _those(tags: frozenset[str], wanted: str) -> list[str]:
    return [tag for tag in wanted.split() if tag in tags] or [""]


def _kind(tags: frozenset[str]) -> str:
    tags -= {implied for tag, implied in _IMPLIED.items() if tag in tags}
    if "imperative" in tags:
        tags = tags - {"present"} | ({"polite"} if "formal" in tags else set())
    words = [_KIND_NAMES.get(tag, tag) for tag in _those(tags, _KINDS)]
    if any(tag.startswith("object-") for tag in tags):
        words.append(WITH_PRONOUN)
    return " ".join(words).strip()


@lru_cache(1024)
def features_of(tags: frozenset[str]) -> tuple[Features, ...]:
    """The readings that some tags stand for: several for two moods, none for "diminutive"."""
    readings = []
    for mood in sorted(tags & _MOODS) or [""]:
        kind = _kind(tags - (_MOODS - {mood}))
        person = next((_PERSONS[tag] for tag in _PERSONS if tag in tags), "")
        definite, number = _those(tags, "definite")[0], _those(tags, "singular dual plural")[0]
        for case in [""] if WITH_PRONOUN in kind else _those(tags, _CASES):
            for gender in _those(tags, "masculine feminine neuter"):
                if kind or person or definite or case or number:
                    readings.append(Features(kind, person, definite, case, gender, number))
    return tuple(readings)


def _merged(readings: Iterable[Features], part: str) -> list[Features]:
    """Readings that differ in only one part become one, which has that part's values or none."""
    groups: dict[Features, dict[str, None]] = {}
    for reading in readings:
        groups.setdefault(replace(reading, **{part: ""}), {})[getattr(reading, part)] = None
    merged = []
    for rest, values in groups.items():
        is_named = "" not in values and len(values) <= (1 if part == "number" else _MOST_NAMED)
        merged.append(replace(rest, **{part: " or ".join(values)}) if is_named else rest)
    return merged


def _agreement(reading: Features) -> str:
    persons = " ".join(_ORDINALS.get(word, word) for word in reading.person.split())
    is_command = reading.has("imperative") and not reading.has("or")
    is_named = persons and not (is_command and reading.person == "2")
    person = f"{persons} person" if is_named else ""
    parts = person, reading.definite, reading.case, reading.gender, reading.number
    return " ".join(filter(None, parts))


def name_of(readings: Sequence[Features]) -> str:
    """A name that is true of each reading: of one, of two, or else of what they have in common.

    For example "imperfect, 1st or 3rd person singular".
    """
    parts = "case", "gender", "definite", "person", "number", "kind"
    merged = list(readings)
    for part in parts if len(merged) > 1 else ():
        merged = _merged(merged, part)
    if len(merged) > _MOST_NAMED or Features() in merged:
        differing = (part for part in parts if len({getattr(one, part) for one in merged}) > 1)
        merged = [replace(merged[0], **dict.fromkeys(differing, ""))]
    agreements: dict[str, list[str]] = {}
    for reading in merged:
        agreements.setdefault(reading.kind, []).append(_agreement(reading))
    names = []
    for kind, own in agreements.items():
        # Without its comma, "dative singular, or plural" would seem to name a dative plural.
        are_alike = len({len(agreement.split()) for agreement in own}) == 1
        joint = " or " if are_alike and not any(" or " in one for one in own) else ", or "
        names.append(", ".join(filter(None, (kind, joint.join(own) if all(own) else ""))))
    return "; or ".join(names)
