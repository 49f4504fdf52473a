"""How often the right sense is chosen. `--fit` writes chooser.json from the development sets."""

import argparse
import json
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy.special import logsumexp, softmax

from cloze_ai.suggest.resources import load_resources
from cloze_ai.suggest.senses.evidence import TABLES, WITH_MODEL, tables

from .installed import with_model
from .learner_library import MODEL, learner_library
from .sense_questions import Question, picks, wordnet, written
from .solver import least_of

_KINDS = {"sv": "glosses", "en": "definitions"}
_SCALE = 5
"""Of the sentence model's likenesses, which differ little, so that the prior spares them."""
_LIKENESSES = "usual", "sentence", "word", "like_rivals", "example", "word_in_example"


def _fitted(questions: Iterable[Question]) -> dict[str, float]:
    asked = [q for q in questions if any(q.right) and not all(q.right)]
    names = list(asked[0].evidence)
    scales = np.array([_SCALE if name in _LIKENESSES else 1 for name in names])
    rows = [np.array([q.evidence[name] for name in names]).T * scales for q in asked]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, slope = 0.0, np.zeros(len(names))
        for own, question in zip(rows, asked, strict=True):
            scores, right = own @ weights, question.right
            value += logsumexp(scores) - logsumexp(scores[right])
            slope += softmax(scores) @ own - softmax(scores[right]) @ own[right]
        return value, slope

    fitted = (least_of(loss, len(names)) * scales).round(2).tolist()
    return {name: weight for name, weight in zip(names, fitted, strict=True) if weight}


def _report(name: str, questions: Sequence[Question], weights: Mapping[str, float]) -> None:
    def is_right(question: Question) -> bool:
        scores = sum(weights.get(name, 0) * own for name, own in question.evidence.items())
        return question.right[np.argmax(scores)]

    first, chosen = np.mean([(q.right[0], is_right(q)) for q in questions], 0)
    print(f"| {name} | {len(questions)} | {first:.1%} | {chosen:.1%} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--language", choices=list(_KINDS))
    given = parser.parse_args()
    fit, fitted, codes = given.fit, dict(tables()), [given.language] if given.language else _KINDS
    print("| Set | Sentences | First sense | Chosen |\n|---|---|---|---|")
    for code, model in [(own, name) for own in codes for name in ("lstm", MODEL[own])]:
        resources = with_model(load_resources(learner_library(code), code), model)
        own = (
            wordnet(resources, dev=fit)
            if code == "en"
            else written(resources, "dev" if fit else "test")
        )
        sets = {"examples": list(own)} | ({"picks": list(picks(resources))} if fit else {})
        table = _KINDS[code] + WITH_MODEL * bool(resources.meanings)
        # Real picks are fewer than the examples, but they show which senses are common.
        weighed = sets["examples"] + sets.get("picks", []) * (1 + (code == "en"))
        fitted[table] = _fitted(weighed) if fit else tables()[table]
        for name, questions in sets.items():
            _report(f"{code} {name}, {model}", questions, fitted[table])
    if fit:
        TABLES.write_text(json.dumps(fitted, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
