"""How true a dictionary is that is joined through English.

One side is English Wiktionary's real Swedish translations. The data has no second language, so on
the other side each English word translates itself, in a random 65% of its senses: Ukrainian's
glossary has about that share of the size of Swedish's. Folkets lexikon judges the result, for the
5,000 commonest Swedish spellings. Half of the words are for tuning (`--dev`).
"""

import gzip
import re
import zlib
from collections import defaultdict
from dataclasses import replace

import click

from cloze_ai.dictionary.bridged import bridged
from cloze_ai.dictionary.entry import Entry, Sense
from cloze_ai.dictionary.glosses import all_glosses, glosses
from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.files.manifest import BUNDLED
from cloze_ai.language.vocabulary import Vocabulary

from .data import DATA

_FOLDER = DATA / "formats/dictionaries"
_SENSE = re.compile(r"darkblue\](.*?)\[/c\].*?<(n|v|adj|adv)>.*?\[i\]\((.*)\)\[/i\]\n\t\[m1\](.*)")
_MARKUP = re.compile(r" ?\[p\].*?\[/p\]| ?\\\[.*?\\\]|\[/?\w+\]")


def _into_swedish() -> list[Entry]:
    senses = defaultdict(list)
    with gzip.open(_FOLDER / "wiktionary-en-sv-twoway.dsl.dz", "rt", encoding="utf-16-le") as file:
        for word, word_class, label, gloss in _SENSE.findall(file.read()):
            senses[word, word_class].append(Sense(label, _MARKUP.sub("", gloss).strip()))
    return [Entry(word, tuple(own), word_class) for (word, word_class), own in senses.items()]


def _percentile(text: str) -> int:
    return zlib.crc32(text.encode()) % 100


def _into_itself(entry: Entry) -> Entry:
    kept = (sense for sense in entry.senses if _percentile(entry.word + sense.definition) < 65)
    return replace(entry, senses=tuple(replace(sense, gloss=entry.word) for sense in kept))


@click.command()
@click.option("--dev", is_flag=True)
def main(dev: bool) -> None:
    common = set(Vocabulary(BUNDLED / "sv/vocabulary.tsv").words[:5000])
    true = defaultdict(set)
    for entry in read_dictionary(_FOLDER / "folkets-sv-en.dsl.xz", "sv"):
        if entry.word in common and (_percentile(entry.word) < 50) == dev:
            true[entry.word] |= all_glosses(entry.senses)
    swedish = _into_swedish()
    verdicts = [
        [not true[entry.word].isdisjoint(glosses(sense.gloss)) for sense in entry.senses]
        for entry in bridged(swedish, map(_into_itself, swedish))
        if entry.word in true
    ]
    first, later = [own[0] for own in verdicts], [one for own in verdicts for one in own[1:]]
    click.echo(f"{len(first)} entries; Folkets has the first sense of {sum(first)}")
    click.echo(f"{len(later)} later senses; Folkets has {sum(later)}")


if __name__ == "__main__":
    main()
