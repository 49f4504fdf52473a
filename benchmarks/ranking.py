"""How good each method's first pick is. `--dev` is for tuning; the test text only for reports."""

import argparse
import random
from collections.abc import Callable
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np

from cloze_ai.corpus.sentence import Sentence
from cloze_ai.language.language import Language
from cloze_ai.language.readings import word_set
from cloze_ai.language.spacing import join_tokens
from cloze_ai.models.no_model import NoModel
from cloze_ai.suggest import Options, Suggester
from cloze_ai.suggest.gap import GuessedGap, guess_gaps
from cloze_ai.suggest.pipeline import sentences_for
from cloze_ai.suggest.resources import Resources, load_resources
from cloze_ai.suggest.rules.form_rules import form_faults, stands_alone
from cloze_ai.suggest.search import Effort, Search
from cloze_ai.suggest.sentences.level import Level
from cloze_ai.suggest.words.passage import Passage

from .data import DATA
from .judge import judge
from .word_sample import Word, bare_library, sample_words

_KNOWN = 2000
_EVERY_HIT = Effort(skimmed=10**6, checked=10**6, guessed=10**6, judged=16)


def _gdex(found: GuessedGap) -> float:
    """A gate for whole, clean sentences; then 10–14 tokens, and few pronouns, names, rare words."""
    faults, tokens = found.gap.faults, len(found.gap.passage.tokens)
    gate = set(faults).isdisjoint(("fragment", "debris", "sensitive"))
    marks = sum(
        faults.get(f, 0) for f in ("pronoun", "name", "more names", "unknown word", "opener")
    )
    return 100 * gate - max(0, 10 - tokens, tokens - 14) / 2 - marks


Method = Callable[[Word, list[GuessedGap]], GuessedGap | None]


def _methods(resources: Resources, known: frozenset[str]) -> dict[str, Method]:
    def best(key: Callable[[GuessedGap], float]) -> Method:
        return lambda _, tried: max(random.Random(1).sample(tried, len(tried)), key=key)

    def ours(
        options: Options, effort: Effort | None = None, resources: Resources = resources
    ) -> Method:
        def pick(word: Word, tried: list[GuessedGap]) -> GuessedGap | None:
            search = Search.of(resources, word.target, replace(options, count=1))
            found = sentences_for(replace(search, effort=effort or search.effort))
            return next((m for m in tried for s in found if m.gap.passage.text == s.sentence), None)

        return pick

    none = NoModel(resources.language)
    return {
        "Random match": best(lambda c: 0),
        "Shortest": best(lambda c: -len(c.gap.passage.text)),
        "GDEX-style rules": best(_gdex),
        "Fewest unknown words": best(
            lambda c: -len(c.gap.unknown) - len(c.gap.passage.words) / 1000
        ),
        "PMI alone": best(lambda c: c.gap.pmi),
        "Model alone": best(lambda c: -c.guess.cross_entropy),
        "Cloze AI": ours(Options()),
        "Cloze AI, every hit scored": ours(Options(), _EVERY_HIT),
        "Cloze AI, known words": ours(Options(known=known)),
        "Cloze AI, no gap model": ours(
            Options(), None, replace(resources, quick_model=none, best_model=none)
        ),
    }


def _row(name: str, picks: list[GuessedGap | None], language: str, *, judged: bool) -> None:
    """A word without a pick counts as not filled."""
    found = [pick for pick in picks if pick]
    gaps = [(c.gap.passage.text, c.gap.passage.gap_spans(c.gap.places)) for c in found]
    filled = [verdict.filled for verdict in judge(language, gaps)] if judged else []
    shares = [
        sum(filled) / len(picks),
        np.mean([stands_alone(c.gap.faults) for c in found]),
        np.mean([any(c.gap.passage.capitals) for c in found]),
        np.mean([not c.gap.unknown for c in found]),
    ]
    cells = [f"{share:.0%}" for share in shares]
    cells[0] = cells[0] if judged else ""
    words = np.mean([len(c.gap.passage.words) for c in found])
    print(f"| {name} | {' | '.join(cells)} | {words:.1f} |", flush=True)


def _hitex(language: Language) -> None:
    root = ElementTree.parse(DATA / "sv/test/hitex-good-sentences.xml").getroot()
    texts = [join_tokens("".join(s.itertext()).split()) for s in root.iter("item")]
    passed = sum(stands_alone(form_faults(Passage(Sentence(t), language))) for t in texts)
    print(f"\nHitEx's good sentences that pass the form rules: {passed} of {len(texts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=["sv", "en"])
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("--words", type=int, default=250)
    parser.add_argument("--only", default="", help="the name of one method")
    parser.add_argument("--show", action="store_true", help="print the first picks, to be read")
    parser.add_argument("--no-judge", dest="judge", action="store_false", help="far quicker")
    given = parser.parse_args()
    library = bare_library(given.language, "dev" if given.dev else "test")
    resources, known = (
        load_resources(library, given.language),
        Suggester(library, given.language).commonest(_KNOWN),
    )
    words = sample_words(library, given.language, given.words)
    methods = _methods(resources, known)
    tried = [
        guess_gaps(
            resources.best_model,
            [
                replace(g, unknown=tuple(level.hard_words(g.passage, g.places)))
                for g in word.matches
            ],
        )
        for word in words
        for level in [Level(resources.language, word.target, word_set(known))]
    ]
    if given.show:
        for word, pick in zip(words, map(methods["Cloze AI"], words, tried), strict=True):
            print(word.target.lemma, "|", pick and pick.gap.passage.text)
        return
    print(
        f"{len(words)} words, median {np.median([len(w.matches) for w in words]):.0f} sentences\n"
    )
    print("| Method | Filled | Stands alone | Name | No unknown word | Words |")
    print("|---" * 6 + "|")
    for name, method in methods.items():
        if given.only in ("", name):
            _row(name, list(map(method, words, tried)), given.language, judged=given.judge)
    if given.language == "sv" and not given.dev:
        _hitex(resources.language)


if __name__ == "__main__":
    main()
