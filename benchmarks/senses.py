"""Sense choice on WordNet's own examples. The example that is asked is hidden from its sense."""

import argparse
import random
import zlib
from dataclasses import replace

import numpy as np

from cloze_ai.corpus.sentence import Sentence
from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.files.manifest import BUNDLED
from cloze_ai.models.pack import Pack
from cloze_ai.ranking.candidate import Candidate
from cloze_ai.ranking.passage import Passage
from cloze_ai.suggest.senses import WEIGHTS, SenseChooser

from .data import DATA

_WORDS = 1200


def questions(pack: Pack, *, dev: bool):
    """For each example of a word with several senses: each sense's evidence, and the right one."""
    entries = [
        entry
        for entry in read_dictionary(DATA / "formats/dictionaries/oewn2021-wndb.tar.xz", "en")
        if len(entry.senses) > 1
        and entry.word in pack.vocabulary.index
        and zlib.crc32(entry.word.encode()) % 2 == dev
    ]
    for entry in random.Random(1).sample(entries, _WORDS):
        for right, sense in enumerate(entry.senses):
            for example in sense.examples:
                passage = Passage(Sentence(example), pack)
                gaps = [
                    i for i in passage.words if entry.word in (passage.lemmas[i], passage.folded[i])
                ]
                if gaps and len(passage.words) > 3:
                    senses = [
                        replace(s, examples=tuple(e for e in s.examples if e != example))
                        for s in entry.senses
                    ]
                    found = SenseChooser(pack, entry.word, senses).evidence(
                        Candidate(passage, (gaps[0],))
                    )
                    yield np.array([[row[name] for name in WEIGHTS] for row in found]), right


def _fitted(asked) -> np.ndarray:
    weights = np.zeros(len(WEIGHTS))
    for _ in range(8):
        slope, curvature = -weights, np.eye(len(weights))
        for evidence, right in (question for question in asked if question[1] < len(question[0])):
            shares = np.exp(evidence @ weights)
            shares /= shares.sum()
            centred = evidence - shares @ evidence
            slope, curvature = slope + centred[right], curvature + (centred.T * shares) @ centred
        weights = weights + np.linalg.solve(curvature, slope)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dev", action="store_true", help="fit the weights on the other half")
    dev = parser.parse_args().dev
    asked = list(questions(Pack(BUNDLED / "en"), dev=dev))
    weights = _fitted(asked) if dev else np.array(list(WEIGHTS.values()))
    print(dict(zip(WEIGHTS, weights.round(2).tolist(), strict=True)))
    chosen = np.mean([(evidence @ weights).argmax() == right for evidence, right in asked])
    first = np.mean([right == 0 for _, right in asked])
    print(f"{len(asked)} examples: first sense {first:.1%}, chosen sense {chosen:.1%}")


if __name__ == "__main__":
    main()
