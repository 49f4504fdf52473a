"""Eng (2018): his five experiments with window models, on an easy corpus and a hard one."""

import random
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from ...corpus.readers import read_corpus
from ...errors import ClozeError
from ...files.documents import bare_name
from ...language.building.dataset import build_dataset
from ...language.tokens import is_word, model_form, tokenize
from ...language.vocabulary import SPECIAL_WORDS
from ...models.pack import Pack
from ..evaluation.held_out import is_content_word
from ..gap_plots import ScoredGap, add_easiest, add_loss_by_length, add_text_plots
from ..hardware import Hardware, hardware
from ..learner import Learner
from ..networks import ARCHITECTURES
from ..page import Page
from ..recipe import Recipe

_VOCABULARY = 10_000
_VALIDATION = 0.3
_DROPOUTS = (0.2, 0.4, 0.6, 0.8)
_WINDOW = ARCHITECTURES["window-bilstm"].window
_SCORED_SENTENCES = 1500
_LEAST_EXAMPLES = 500


@dataclass(frozen=True)
class _Run:
    curve: list[tuple[float, float]]
    """Epochs, and the validation loss."""
    training_loss: float
    gaps: list[ScoredGap]

    @property
    def row(self) -> tuple[str, ...]:
        epoch, loss = min(self.curve, key=lambda point: point[1])
        return f"{loss:.3f}", f"{epoch:.0f}", f"{self.training_loss:.3f}"


def _words(text: str) -> list[str]:
    return [model_form(token) for token in tokenize(text) if is_word(token)]


def _vocabulary(texts: Sequence[str]) -> list[str]:
    counts = Counter(word for text in texts for word in _words(text))
    return [*SPECIAL_WORDS, *(word for word, _ in counts.most_common(_VOCABULARY))]


class _Laboratory:
    def __init__(
        self, pack: Pack, recipe: Recipe, on: Hardware, folder: Path, say: Callable[[str], None]
    ) -> None:
        self._recipe, self._on, self._folder, self._say = recipe, on, folder, say
        self._is_target = cache(lambda word: is_content_word(word, pack))

    def examples(self, texts: Sequence[str]) -> list[int]:
        return [sum(map(self._is_target, _words(text))) for text in texts]

    def run(self, texts: list[str], words: list[str], architecture: str, dropout: float) -> _Run:
        self._say(f"Training {architecture}, dropout {dropout}, on {len(texts):,} sentences")
        recipe = replace(self._recipe, architecture=architecture, dropout=dropout)
        known, split = set(words), int(_VALIDATION * len(texts))

        def is_example(tokens: list[str], gap: int) -> bool:
            window = tokens[max(0, gap - _WINDOW) : gap + _WINDOW + 1]
            whole = known.issuperset(map(model_form, window))
            return whole and self._is_target(model_form(tokens[gap]))

        data = build_dataset([(texts[split:], 1)], first_words=words, punctuation=False)
        targets = np.array([word in known and self._is_target(word) for word in data.words])
        learner = Learner(recipe, data, [], {}, size=len(words), targets=targets)
        held_out = texts[:split][:_SCORED_SENTENCES]
        learner.dev = learner.dev_set(held_out, is_example)
        key = repr((texts, words, architecture, dropout, recipe.epochs, recipe.seed))
        folder = self._folder / f"{zlib.crc32(key.encode()):08x}"
        folder.mkdir(parents=True, exist_ok=True)
        history = learner.fit(self._on, folder, None, lambda history: None)
        losses = iter(learner.dev.cross_entropies(learner.network).tolist())
        return _Run(
            [(check["tokens"] / len(data.ids), check["dev_loss"]) for check in history.checks],
            learner.dev_set(texts[split:][:_SCORED_SENTENCES], is_example).loss(learner.network),
            [ScoredGap(t, gap, next(losses)) for t, gaps in learner.dev.sentences for gap in gaps],
        )


def _shuffled(path: Path, most: int) -> list[str]:
    texts = list(dict.fromkeys(sentence.text for sentence in read_corpus(path)))
    return random.Random(1).sample(texts, min(most, len(texts)))


def _compare(page: Page, title: str, runs: dict[str, _Run]) -> None:
    page.heading(title)
    page.table(
        ("Model", "Least validation loss", "At epoch", "Training loss then"),
        [(name, *run.row) for name, run in runs.items()],
    )
    page.lines("Epoch", "Validation loss, nats", {name: run.curve for name, run in runs.items()})


def run_eng(
    pack: Pack, recipe: Recipe, sentences: int, folder: Path, say: Callable[[str], None]
) -> Page:
    """`recipe.files` are the easy corpus and the hard one. `pack` gives the word classes."""
    easy, hard = (_shuffled(path, sentences) for path in recipe.files)
    names = [
        f"{bare_name(p)} ({kind})" for p, kind in zip(recipe.files, ("easy", "hard"), strict=True)
    ]
    page = Page(f"Eng's experiments, {recipe.epochs} epochs")
    with hardware() as on:
        laboratory = _Laboratory(pack, recipe, on, folder, say)
        totals = [np.cumsum([0, *laboratory.examples(texts)]) for texts in (easy, hard)]
        for path, total in zip(recipe.files, totals, strict=True):
            if total[-1] < _LEAST_EXAMPLES:
                raise ClozeError(f"{path}: too little text: {_LEAST_EXAMPLES} content words needed")
        words = _vocabulary(easy)
        kinds = {"LSTM": "window-lstm", "BiLSTM": "window-bilstm"}
        runs = {name: laboratory.run(easy, words, kind, 0.1) for name, kind in kinds.items()}
        _compare(page, "1. LSTM against BiLSTM", runs)
        sweep = {f"Dropout {d}": laboratory.run(easy, words, "window-bilstm", d) for d in _DROPOUTS}
        _compare(page, "2. Dropout", sweep)
        page.heading("3. Cross-entropy by sentence length")
        add_loss_by_length(page, {names[0]: runs["BiLSTM"].gaps})

        equal = min(total[-1] for total in totals)
        samples = {
            name: texts[: total.searchsorted(equal)]
            for name, texts, total in zip(names, (easy, hard), totals, strict=True)
        }
        shared = _vocabulary([text for texts in samples.values() for text in texts])
        pair = {
            name: laboratory.run(t, shared, "window-bilstm", 0.2) for name, t in samples.items()
        }
        _compare(page, f"4. Two corpora, with one vocabulary and {equal:,} examples each", pair)
    add_text_plots(page, pack, samples)
    page.heading("5. The best predictions")
    add_easiest(page, runs["BiLSTM"].gaps)
    return page
