"""How a batch scales: python -m benchmarks.batch LIBRARY [--words N]

LIBRARY is a library's folder. The words are a seeded sample of the Kelly list, held as a deck
holds them.
"""

import argparse
import csv
import itertools
import random
import resource
import sys
import time
from pathlib import Path

from anki.collection import AddNoteRequest, Collection
from anki.decks import DeckId

DECK = "Words"


def kelly_fields(count: int) -> list[str]:
    from .data import DATA

    with (DATA / "sv" / "lists" / "kelly.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.reader(file, delimiter="\t") if row[0].isdigit()]
    random.Random(0).shuffle(rows)
    return [
        f"{row[5]}&nbsp;<b>{row[6]}</b><br>[sound:{number}.mp3]"
        for number, row in zip(range(count), itertools.cycle(rows))
    ]


def add_deck(col: Collection, fields: list[str]) -> DeckId:
    deck, basic = col.decks.id(DECK), col.models.by_name("Basic")
    assert deck and basic
    requests = [AddNoteRequest(col.new_note(basic), deck) for _ in fields]
    for request, field in zip(requests, fields, strict=True):
        request.note["Front"] = field
    col.add_notes(requests)
    return deck


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


class Clock:
    def __init__(self) -> None:
        self._wall, self._cpu = time.perf_counter(), time.process_time()

    def __str__(self) -> str:
        wall, cpu = time.perf_counter() - self._wall, time.process_time() - self._cpu
        return f"{wall:.1f} s ({cpu:.1f} s of CPU)"


def headless(home: Path, words: int, known_notes: int) -> None:
    """The preview's time and memory include loading numpy, onnxruntime and the pack."""
    from cloze_ai.cards.plan import PlanRules
    from cloze_ai.cards.wording import summary
    from cloze_ai.library import Library
    from cloze_ai.notes.apkg import scratch_collection
    from cloze_ai.notes.known import known_words
    from cloze_ai.notes.plans import new_plan, write_plan
    from cloze_ai.notes.settings import Settings
    from cloze_ai.notes.sources import COMMON_WORDS, WordSource

    with scratch_collection(Settings()) as col:
        add_deck(col, kelly_fields(words))
        before, clock = peak_megabytes(), Clock()
        from cloze_ai.suggest import Suggester

        suggester = Suggester(Library(home), "sv")
        wanted = WordSource(f"deck:{DECK}").words(col, suggester.commonest(COMMON_WORDS), "")
        batch = new_plan(col, wanted, suggester, Settings(), PlanRules())
        batch.run()
        print(f"Preview of {summary(batch)}: {clock}, {peak_megabytes() - before:.0f} MB of growth")
        clock = Clock()
        written = write_plan(col, batch, batch.drafts(), Settings())
        print(f"Adding {written.count:,} cards: {clock}")

    with scratch_collection(Settings()) as col:
        add_deck(col, kelly_fields(known_notes))
        col.sched.set_due_date(col.find_cards(""), "30!")
        clock = Clock()
        known = known_words(col, Settings(known_decks=(DECK,)), suggester) or ()
        print(f"{len(known):,} known words from {known_notes:,} notes: {clock}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("--words", type=int, default=1000)
    parser.add_argument("--known-notes", type=int, default=40_000)
    arguments = parser.parse_args()
    headless(arguments.library, arguments.words, arguments.known_notes)
