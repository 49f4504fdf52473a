"""How good each method's first pick is. `--dev` is for tuning; the test text only for reports."""

import argparse
import random
from collections.abc import Callable
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np

from cloze_ai.corpus.sentence import Sentence
from cloze_ai.language.spacing import join_tokens
from cloze_ai.models.pack import Pack
from cloze_ai.ranking.candidate import Candidate
from cloze_ai.ranking.form_rules import form_faults, stands_alone
from cloze_ai.ranking.given_gap import score_gaps
from cloze_ai.ranking.passage import Passage
from cloze_ai.ranking.ranking import Effort
from cloze_ai.suggest import Options, Suggester
from cloze_ai.suggest.search import Search
from cloze_ai.suggest.stock import Stock

from .data import DATA
from .judge import judge
from .word_sample import Word, bare_library, sample_words

_KNOWN = 2000
_EVERY_HIT = Effort(10**6, 10**6, 10**6, 16)


def _gdex(candidate: Candidate) -> float:
    """A gate for whole, clean sentences; then 10–14 tokens, and few pronouns, names, rare words."""
    faults, tokens = candidate.faults, len(candidate.passage.tokens)
    gate = faults.keys().isdisjoint(("fragment", "debris", "sensitive"))
    marks = sum(faults.get(f, 0) for f in ("pronoun", "name", "more names", "rare word", "opener"))
    return 100 * gate - max(0, 10 - tokens, tokens - 14) / 2 - marks


def _methods(stock: Stock, known: frozenset[str]) -> dict[str, Callable[[Word], Candidate | None]]:
    def best(key: Callable[[Candidate], float]) -> Callable[[Word], Candidate]:
        return lambda word: max(random.Random(1).sample(word.matches, len(word.matches)), key=key)

    def ours(options: Options, effort: Effort | None = None) -> Callable[[Word], Candidate | None]:
        def pick(word: Word) -> Candidate | None:
            search = Search(stock, word.target, replace(options, count=1))
            search.effort = effort or search.effort
            found = search.suggestions()
            return next(
                (m for m in word.matches for s in found if m.passage.text == s.sentence), None
            )

        return pick

    return {
        "Random match": best(lambda c: 0),
        "Shortest": best(lambda c: -len(c.passage.text)),
        "GDEX-style rules": best(_gdex),
        "Fewest unknown words": best(lambda c: -len(c.unknown) - len(c.passage.words) / 1000),
        "PMI alone": best(lambda c: c.pmi),
        "Model alone": best(lambda c: -c.cross_entropy),
        "Cloze AI": ours(Options()),
        "Cloze AI, every hit scored": ours(Options(), _EVERY_HIT),
        "Cloze AI, batch": ours(Options(hurry=True)),
        "Cloze AI, known words": ours(Options(known=known)),
    }


def _row(name: str, picks: list[Candidate | None], language: str) -> list[bool]:
    """A word without a pick counts as not filled."""
    found = [pick for pick in picks if pick]
    gaps = [(c.passage.text, c.passage.gap_spans(c.gaps)) for c in found]
    filled = [verdict.filled for verdict in judge(language, gaps)]
    shares = [
        sum(filled) / len(picks),
        np.mean([stands_alone(c.faults) for c in found]),
        np.mean([any(c.passage.capitals) for c in found]),
        np.mean([not c.unknown for c in found]),
        np.mean([c.guessability for c in found]),
    ]
    words = np.mean([len(c.passage.words) for c in found])
    print(
        f"| {name} | {' | '.join(f'{share:.0%}' for share in shares)} | {words:.1f} |", flush=True
    )
    return filled


def _calibration(judged: dict[Candidate, bool]) -> None:
    print("\n| Guessability | Gaps | Mean | Judge fills |\n|---|---|---|---|")
    for band in range(5):
        inside = [c for c in judged if int(min(c.guessability, 0.999) * 5) == band]
        if inside:
            said, seen = np.mean([(c.guessability, judged[c]) for c in inside], 0)
            print(f"| {band * 20}–{band * 20 + 20}% | {len(inside)} | {said:.0%} | {seen:.0%} |")


def _hitex(pack: Pack) -> None:
    root = ElementTree.parse(DATA / "sv/test/hitex-good-sentences.xml").getroot()
    texts = [join_tokens("".join(s.itertext()).split()) for s in root.iter("item")]
    passed = sum(stands_alone(form_faults(Passage(Sentence(t), pack), pack)) for t in texts)
    print(f"\nHitEx's good sentences that pass the form rules: {passed} of {len(texts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=["sv", "en"])
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("--words", type=int, default=250)
    parser.add_argument("--only", default="", help="the methods whose names start so")
    parser.add_argument("--show", action="store_true", help="print the first picks, to be read")
    given = parser.parse_args()
    library = bare_library(given.language, "dev" if given.dev else "test")
    stock, known = (
        Stock(library, given.language),
        Suggester(library, given.language).commonest(_KNOWN),
    )
    words = sample_words(library, given.language, given.words)
    methods = _methods(stock, known)
    if given.show:
        for word in words:
            pick = methods["Cloze AI"](word)
            print(word.target.lemma, "|", pick and pick.passage.text)
        return
    for word in words:
        search = Search(stock, word.target, Options(known=known))
        for match in word.matches:
            match.unknown = search.candidate(match.passage, match.gaps, "").unknown
        score_gaps(stock.pack, word.matches)
    print(
        f"{len(words)} words, median {np.median([len(w.matches) for w in words]):.0f} sentences\n"
    )
    print("| Method | Filled | Stands alone | Name | No unknown word | Guessability | Words |")
    print("|---" * 7 + "|")
    judged: dict[Candidate, bool] = {}
    for name, method in methods.items():
        if name.startswith(given.only):
            picks = [method(word) for word in words]
            judged |= zip(filter(None, picks), _row(name, picks, given.language), strict=True)
    _calibration(judged)
    if given.language == "sv" and not given.dev:
        _hitex(stock.pack)


if __name__ == "__main__":
    main()
