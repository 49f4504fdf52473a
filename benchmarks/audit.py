"""How well an audit tells fair cards from those that cannot be answered, and how long it takes.

    python -m benchmarks.audit [--dev] [--sets sv,de,en,peelle]
    python -m benchmarks.audit --time 200

Of Peelle and others' (2020) cards, one is fair if two thirds of people gave its word, and cannot
be answered if 2 to 5 in 100 did. The other sets are model-written, in audit_cards/.
"""

import argparse
import random
import time
import zlib
from collections import Counter
from dataclasses import replace
from pathlib import Path

from cloze_ai.language.fronts import Front, read_front
from cloze_ai.suggest import Options
from cloze_ai.suggest.diagnosing import Examination
from cloze_ai.suggest.diagnosis import Diagnosis
from cloze_ai.suggest.resources import Resources, load_resources
from cloze_ai.training.evaluation.norms import read_norms

from .data import DATA
from .installed import with_model
from .languages import _library

_FAIR, _UNANSWERABLE = 2 / 3, (0.02, 0.05)
_EACH = 100
_MODELS = {"sv": ("lstm", "multilingual"), "en": ("lstm", "english")}


def _by_people(*, dev: bool) -> tuple[list[str], list[str]]:
    fair, unanswerable = {}, {}
    norms = list(read_norms(DATA / "en/dev/peelle2020-half.tsv").items())
    for (sentence, word), share in random.Random(1).sample(norms, len(norms)):
        if word.isalpha() and word.islower() and zlib.crc32(sentence.encode()) % 2 == dev:
            card = sentence.replace("_" * sentence.count("_"), f"[{word}]")
            if share >= _FAIR:
                fair[sentence] = card
            elif _UNANSWERABLE[0] <= share <= _UNANSWERABLE[1]:
                unanswerable[sentence] = card
    chosen = list(fair)[:_EACH]
    others = [card for sentence, card in unanswerable.items() if sentence not in chosen]
    return [fair[sentence] for sentence in chosen], others[:_EACH]


def cards_of(code: str, *, dev: bool) -> tuple[list[str], list[str]]:
    """The fair cards and those that cannot be answered, each with its gap in brackets."""
    if code == "peelle":
        return _by_people(dev=dev)
    path = Path(__file__).with_name("audit_cards") / f"{code}-{'dev' if dev else 'test'}.tsv"
    lines = path.read_text("utf-8").splitlines()[1:] if path.exists() else []
    pairs = [line.split("\t") for line in lines]
    return [fair for fair, _ in pairs], [other for _, other in pairs]


def _front(card: str, code: str, definition: str = "") -> Front:
    front = read_front(card.replace("[", "{{c1::").replace("]", "}}"), 1, code, (), definition)
    assert front
    return front


def _diagnosis(front: Front, resources: Resources) -> Diagnosis:
    return Examination(front, resources, Options()).diagnose()


def _baseline(fair: list[float], others: list[float]) -> int:
    """How many are found by the best limit on a value that blames a tenth of the fair cards."""
    limit = sorted(fair)[len(fair) // 10]
    return sum(value < limit for value in others)


def _measure(name: str, *, dev: bool) -> None:
    code = "en" if name == "peelle" else name
    groups = [[_front(card, code) for card in cards] for cards in cards_of(name, dev=dev)]
    if not groups[0]:
        return
    resources = load_resources(_library(code), code)
    log_share = resources.language.frequencies.log_share
    short = _baseline(*([len(front.sentence) for front in group] for group in groups))
    rare = _baseline(*([log_share(front.answer.lower()) for front in group] for group in groups))
    print(f"{name}, {len(groups[0])} of each: short sentences find {short}, rare words {rare}")
    for model in _MODELS.get(code, ("none", "multilingual")):
        mixed = with_model(resources, model)
        fair, others = ([_diagnosis(front, mixed) for front in group] for group in groups)
        found, blamed = (sum(bool(one.findings) for one in group) for group in (others, fair))
        alone = sum(one.is_left_alone for one in (*fair, *others))
        print(f"  {model}: found {found}, blamed {blamed}, left alone {alone}", flush=True)
        for front, one in zip(groups[0], fair, strict=True) if dev else ():
            if one.findings or one.is_left_alone:
                print("     ", front.sentence, one.unjudged or "", *(f.text for f in one.findings))


def _time(count: int) -> None:
    """News sentences, of which every other has a definition. CPU time of one thread."""
    resources = with_model(load_resources(_library("sv"), "sv"), "multilingual")
    lines = (DATA / "sv/dev/news.txt").read_text("utf-8").splitlines()
    fronts = []
    for line in random.Random(1).sample([x for x in lines if 40 < len(x) < 160], count):
        word = max((w for w in line.split() if w.isalpha() and w.islower()), key=len, default="")
        card = line.replace("[", "").replace("]", "").replace(word, f"[{word}]", 1)
        fronts += [_front(card, "sv")] if word else []
    for position in range(0, len(fronts), 2):
        senses = Examination(
            fronts[position], load_resources(_library("sv"), "sv"), Options()
        ).senses()
        fronts[position] = replace(fronts[position], meaning=next(iter(senses), ""))
    start = time.process_time()
    causes = Counter(c for front in fronts for c in _diagnosis(front, resources).causes)
    seconds = time.process_time() - start
    print(f"{len(fronts)} cards in {seconds:.0f} s: {1000 * seconds / len(fronts):.0f} s for 1,000")
    print(*(f"{cause} {n}" for cause, n in causes.most_common()), sep=", ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("--sets", default="sv,de,en,peelle")
    parser.add_argument("--time", type=int, metavar="CARDS")
    arguments = parser.parse_args()
    if arguments.time:
        _time(arguments.time)
        return
    for name in arguments.sets.split(","):
        _measure(name, dev=arguments.dev)


if __name__ == "__main__":
    main()
