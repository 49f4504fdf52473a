"""Which readings of a verb form its clause allows. Where the clause does not tell, all stay."""

from collections.abc import Callable

from .clause import Clause
from .features import Features

_LONGEST_ADDRESS = 3
"""The tokens that may stand before a request: "Señor Pérez,"."""


def narrowed(readings: list[Features], fits: Callable[[Features], object]) -> list[Features]:
    """The readings that fit, or all if none does."""
    return list(filter(fits, readings)) or readings


def _after_auxiliaries(readings: list[Features], clause: Clause) -> list[Features]:
    cues, auxiliaries = clause.cues, clause.auxiliaries()
    non_finite = [reading for reading in readings if not reading.is_finite]
    if not non_finite:  # where verbs stand last this is sure, so a participle is not listed
        return [] if cues.verb_last and clause.at(clause.place + 1) in auxiliaries else readings
    if cues.before_participle and auxiliaries.isdisjoint(cues.before_infinitive):
        return narrowed(non_finite, lambda reading: reading.has("participle"))
    if cues.before_infinitive and auxiliaries.isdisjoint(cues.before_participle):
        return narrowed(non_finite, lambda reading: reading.has("infinitive"))
    return non_finite


def _by_finiteness(readings: list[Features], clause: Clause) -> list[Features]:
    cues, place = clause.cues, clause.place
    if clause.at(place - 1) in cues.infinitive_markers:
        return narrowed(readings, lambda reading: reading.has("infinitive"))
    if clause.auxiliaries():
        return _after_auxiliaries(readings, clause)
    if cues.verb_last:
        ends_main_clause = clause.is_verb_last and not clause.is_subordinate
        if ends_main_clause and any(i in clause.verbs for i in range(clause.start, place)):
            return narrowed(readings, lambda reading: not reading.is_finite)
        may_be_either = ends_main_clause and not cues.auxiliaries.isdisjoint(clause.words[:place])
    elif cues.needs_subject:  # "un livre écrit par"
        may_be_either = clause.at(place + 1) in cues.prepositions and clause.first == place
    else:
        may_be_either = not clause.is_bare or any(one.has("infinitive") for one in readings)
    if may_be_either and not clause.pronouns and not clause.has_name_as_subject:
        return readings
    return narrowed(readings, lambda reading: reading.is_finite)


def _may_command(reading: Features, clause: Clause) -> bool:
    """Whether the reading is an imperative that can stand here, at its clause's start."""
    cues, is_polite = clause.cues, reading.has("polite")
    if not (reading.has("imperative") and clause.is_bare):
        return False
    if clause.is_question or clause.is_subordinate:
        return False
    if cues.after_polite_imperative and is_polite:
        return clause.at(clause.place + 1) in cues.after_polite_imperative and clause.opener != ","
    if cues.needs_subject:
        return not clause.pronouns
    has_clitic = clause.first < clause.place  # "no pegues", but "pégalo"
    return is_polite or reading.person != "2" or has_clitic == reading.has("negative")


def _by_command(readings: list[Features], clause: Clause) -> list[Features]:
    """A sentence opens with no subjunctive, and with no bare verb if it needs a subject."""
    cues, words = clause.cues, clause.words
    commands = [reading for reading in readings if _may_command(reading, clause)]
    others = [reading for reading in readings if not reading.has("imperative")]
    statements = [reading for reading in others if not reading.has("subjunctive")]
    if commands and (clause.opens_sentence or clause.follows_please):
        return commands if cues.needs_subject else statements + commands
    opens_as_request = 0 in clause.verbs or words[0] in cues.subordinators | cues.clitics
    is_request = opens_as_request or "!" in words or clause.start <= _LONGEST_ADDRESS
    is_narrative = not is_request or clause.place + 1 in clause.names
    if is_narrative and any(reading.person == "3" for reading in statements):
        commands = []
    return others + commands or readings


def _by_subject(readings: list[Features], clause: Clause) -> list[Features]:
    subjects = clause.subjects()
    commands = [reading for reading in readings if reading.has("imperative")]
    stated = [reading for reading in readings if reading not in commands]
    if agreeing := [one for one in stated if any(map(one.agrees_with, subjects))]:
        return agreeing + commands
    if not clause.cues.needs_subject:
        return readings
    third = [reading for reading in stated if reading.person == "3"]  # "ce qui vous chante"
    return third + commands or readings


def _by_mood(readings: list[Features], clause: Clause, lemma: str) -> list[Features]:
    """Less the subjunctives that are spelt as another form, unless something calls for one.

    Even then "present" is name enough where the indicative and the subjunctive are alike.
    """
    cues = clause.cues
    plain = [one for one in readings if not one.has("subjunctive") and not one.has("imperative")]
    openers = {clause.opener, clause.at(clause.start)}
    is_called_for = lemma in cues.often_subjunctive or bool(openers & cues.before_subjunctive)
    twins = {(f"{one.kind} subjunctive", one.person, one.number) for one in plain}
    twins |= {("subjunctive I", one.person, one.number) for one in plain}

    def stays(one: Features) -> bool:
        return is_called_for and (one.kind, one.person, one.number) not in twins

    return [one for one in readings if not (plain and one.has("subjunctive")) or stays(one)]


def allowed_in_clause(readings: list[Features], clause: Clause, lemma: str) -> list[Features]:
    """Those of a verb's readings that its clause allows."""
    if len(readings) < 2 or not clause.cues.subjects:
        return readings
    readings = _by_command(_by_finiteness(readings, clause), clause)
    return _by_mood(_by_subject(readings, clause), clause, lemma)
