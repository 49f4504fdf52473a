"""Fits the sense network, and writes its weights. Each figure is of words that it has not seen.

NLTK is the `corpora` folder of NLTK's data, for SemCor. With --ablate, each kind of evidence is
left out in turn.
"""

import argparse
import json
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from cloze_ai.suggest.resources import Resources, load_resources
from cloze_ai.suggest.senses.network import WEIGHTS, SenseNetwork

from .installed import with_model
from .learner_library import MODEL, learner_library
from .sense_fitting import fitted, scores
from .sense_questions import Question, from_picks, from_semcor, from_translations
from .translated_library import CODES, translated_library

_OF_TRANSLATED_CORPORA = "share_of_uses", "uses", "used_beside", "used_with"
_WORDS = {"lstm": 2000, "pretrained": 800}
"""Of each language. SemCor has half as many."""


def _resources(code: str, model: str, *, translated: bool) -> Resources:
    """Without the starter, whose sentences and senses need no choosing."""
    library = translated_library(code) if translated else learner_library(code)
    resources = load_resources(library, code)
    files = tuple(one for one in resources.dictionaries if one is not resources.starter)
    name = MODEL.get(code, "multilingual") if model == "pretrained" else model
    return with_model(replace(resources, starter=None, dictionaries=files), name)


def _is_among(question: Question, salt: str) -> bool:
    """True for two words in five."""
    return zlib.crc32((question.word + salt).encode()) % 5 < 2


def _without_corpora(question: Question) -> Question:
    kept = {k: v for k, v in question.evidence.items() if k not in _OF_TRANSLATED_CORPORA}
    return replace(question, evidence=kept)


def _sets(nltk: Path) -> Iterator[tuple[str, list[Question]]]:
    for model, count in _WORDS.items():
        for code in CODES:
            pairs = list(from_translations(_resources(code, model, translated=True), count))
            yield f"{code} pairs, {model}", [q for q in pairs if not _is_among(q, "bare")]
            bare = [_without_corpora(q) for q in pairs if _is_among(q, "bare")]
            yield f"{code} pairs with no translated corpus, {model}", bare
        for code in MODEL:
            yield (
                f"{code} picks, {model}",
                list(from_picks(_resources(code, model, translated=False))),
            )
        english = _resources("en", model, translated=False)
        yield f"SemCor, {model}", list(from_semcor(english, nltk, count // 2))


def _write(network: SenseNetwork) -> None:
    arrays = {name: array for name, array in vars(network).items() if name != "kinds"}
    stored = {"kinds": network.kinds} | {
        n: a.astype(float).round(3).tolist() for n, a in arrays.items()
    }
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in stored.items())
    WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nltk", type=Path, metavar="NLTK")
    parser.add_argument("--ablate", action="store_true")
    given = parser.parse_args()
    sets = dict(_sets(given.nltk))
    every = [question for questions in sets.values() for question in questions]
    kinds = sorted({kind for question in every for kind in question.evidence})
    seen = [question for question in every if not _is_among(question, "held")]
    held = [question for question in every if _is_among(question, "held")]
    network = fitted(seen, kinds)
    for name, questions in (*sets.items(), ("all", every)):
        own = scores(network, [question for question in questions if _is_among(question, "held")])
        print(name, *(f"{column} {value:.3g}" for column, value in own.items()), sep=" | ")
    for kind in kinds if given.ablate else ():
        without = fitted(seen, [other for other in kinds if other != kind])
        print(f"Loss without {kind}: {scores(without, held)['loss']:.3f}")
    print(f"Writing the weights fitted on all {len(every):,} gaps")
    _write(fitted(every, kinds))


if __name__ == "__main__":
    main()
