"""Sense choice on WordNet's own examples. The example that is asked is hidden from its sense."""

import argparse
import random
import zlib
from dataclasses import replace

import numpy as np
from scipy.special import log_softmax

from cloze_ai.corpus.sentence import Sentence
from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.files.manifest import BUNDLED
from cloze_ai.language.language import Language
from cloze_ai.models.interface import GapModel
from cloze_ai.models.no_model import NoModel
from cloze_ai.models.pack import Pack
from cloze_ai.ranking.gap import Gap
from cloze_ai.ranking.passage import Passage
from cloze_ai.ranking.senses import SenseChooser
from cloze_ai.ranking.weights import SENSES

from .data import DATA
from .solver import least_of

_WORDS = 1200


def questions(language: Language, model: GapModel, *, dev: bool):
    """For each example of a word with several senses: each sense's evidence, and the right one."""
    entries = [
        entry
        for entry in read_dictionary(DATA / "formats/dictionaries/oewn2021-wndb.tar.xz", "en")
        if len(entry.senses) > 1
        and entry.word in language.vocabulary.index
        and zlib.crc32(entry.word.encode()) % 2 == dev
    ]
    for entry in random.Random(1).sample(entries, _WORDS):
        for right, sense in enumerate(entry.senses):
            for example in sense.examples:
                passage = Passage(Sentence(example), language)
                gaps = [
                    i for i in passage.words if entry.word in (passage.lemmas[i], passage.folded[i])
                ]
                if gaps and len(passage.words) > 3:
                    senses = [
                        replace(s, examples=tuple(e for e in s.examples if e != example))
                        for s in entry.senses
                    ]
                    found = SenseChooser(language, model, entry.word, senses).evidence(
                        Gap(passage, (gaps[0],))
                    )
                    yield np.array([[row[name] for name in SENSES] for row in found]), right


def _fitted(asked) -> np.ndarray:
    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, slope = 0.0, np.zeros(len(weights))
        for evidence, right in (question for question in asked if question[1] < len(question[0])):
            logs = log_softmax(evidence @ weights)
            value, slope = value - logs[right], slope + np.exp(logs) @ evidence - evidence[right]
        return value, slope

    return least_of(loss, len(SENSES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dev", action="store_true", help="fit the weights on the other half")
    dev = parser.parse_args().dev
    pack = Pack(BUNDLED / "en")
    asked = list(questions(pack.language, pack.model, dev=dev))
    weights = _fitted(asked) if dev else np.array(list(SENSES.values()))
    print(dict(zip(SENSES, weights.round(2).tolist(), strict=True)))
    chosen = np.mean([(evidence @ weights).argmax() == right for evidence, right in asked])
    first = np.mean([right == 0 for _, right in asked])
    print(f"{len(asked)} examples: first sense {first:.1%}, chosen sense {chosen:.1%}")
    asked = questions(pack.language, NoModel(pack.language), dev=dev)
    print(
        f"With no gap model: {np.mean([(e @ weights).argmax() == right for e, right in asked]):.1%}"
    )


if __name__ == "__main__":
    main()
