"""How often a first card's front holds the sense that the sentence's hidden translation shows."""

import argparse
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cloze_ai.suggest import Options, Suggestion
from cloze_ai.suggest.pipeline import sentences_for
from cloze_ai.suggest.resources import Resources, load_resources
from cloze_ai.suggest.senses.definer import Definer
from cloze_ai.suggest.senses.translations import GlossMatcher

from .installed import with_model
from .sense_questions import search_for
from .translated_library import (
    CODES,
    common_words,
    hidden_translations,
    searching,
    translated_library,
)


@dataclass(frozen=True)
class Verdict:
    card: Suggestion
    shown: set[str]
    """The ids of the senses whose glosses stand in the translation."""
    first_listed: str


def verdicts(resources: Resources, count: int, *, dev: bool) -> Iterator[Verdict]:
    """The first cards of so many words that have several senses and a sentence."""
    translations = hidden_translations(resources.language.code)
    words = common_words(resources, dev=dev)
    for reading in random.Random(2).sample(words, len(words)):
        search = replace(search_for(reading, resources), options=Options(1, sound_first=True))
        definer = Definer(search)
        chooser = definer.chooser()
        cards = sentences_for(search, definer) if len(chooser.word.senses) > 1 else []
        ids = {sense.id for sense in chooser.word.senses}
        if cards and cards[0].sentence in translations and cards[0].sense_ids <= ids:
            matcher = GlossMatcher([one.sense.gloss for one in chooser.word.listed])
            holds = matcher.shown(translations[cards[0].sentence])
            shown = {s.id for s in chooser.word.senses if any(holds[i] for i in s.members)}
            yield Verdict(cards[0], shown, chooser.word.senses[0].id)
            if (count := count - 1) == 0:
                return


def row(every: list[Verdict]) -> list[str]:
    labelled = [one for one in every if one.shown]
    shares = (
        [one.first_listed in one.shown for one in labelled],
        [not one.shown.isdisjoint(one.card.sense_ids) for one in labelled],
        [len(one.card.sense_ids) > 1 for one in every],
        [one.card.is_doubtful for one in every],
    )
    return [f"{len(every)}", f"{len(labelled)}", *(f"{sum(s) / len(s):.1%}" for s in shares)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", default=CODES)
    parser.add_argument("--words", type=int, default=300)
    parser.add_argument("--quick", action="store_true", help="with no download")
    parser.add_argument("--dev", action="store_true", help="the words to tune on, and no NTREX")
    parser.add_argument("--news", action="store_true", help="sentences of NTREX alone")
    parser.add_argument("--no-pairs", action="store_true", help="with no translated corpus")
    given = parser.parse_args()
    print("| Language | Cards | Labelled | First listed sense | Front | Several | Doubtful |")
    for code in given.codes:
        names = ["everyday"] if given.dev else ["news"] if given.news else ["everyday", "news"]
        resources = searching(load_resources(translated_library(code), code), *names)
        if given.no_pairs:
            resources = replace(resources, all_corpora=())
        resources = with_model(resources, "lstm" if given.quick else "multilingual")
        every = list(verdicts(resources, given.words, dev=given.dev))
        print("|", " | ".join([code, *row(every)]), "|", flush=True)


if __name__ == "__main__":
    main()
