"""Eng (2018): his five experiments with window models, on an easy corpus and a hard one."""

import random
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from ...corpus.readers import read_corpus
from ...errors import ClozeError
from ...files.archives import bare_name
from ...language.building.dataset import build_dataset
from ...language.tokens import is_word, model_form
from ...language.vocabulary import SPECIAL_WORDS
from ...messages import tr, tr_n
from ...models.pack import Pack
from ..dev_set import DevSet
from ..evaluation.held_out import is_content_word
from ..fit import Trainer
from ..hardware import Hardware, best_hardware
from ..page import ReportPage, ScoredGap, add_easiest, add_loss_by_length, add_text_plots
from ..recipe import ARCHITECTURES, Announce, Recipe
from ..run import TrainingRun

_VOCABULARY = 10_000
_VALIDATION = 0.3
_DROPOUTS = (0.2, 0.4, 0.6, 0.8)
_BILSTM = "window-bilstm"
_WINDOW = ARCHITECTURES[_BILSTM].window
_SCORED_SENTENCES = 1500
_LEAST_EXAMPLES = 500


@dataclass(frozen=True)
class _Result:
    curve: list[tuple[float, float]]
    """The validation loss by epoch."""
    training_loss: float
    gaps: list[ScoredGap]


class _Laboratory:
    def __init__(
        self, pack: Pack, recipe: Recipe, hardware: Hardware, folder: Path, announce: Announce
    ) -> None:
        self._recipe, self._hardware, self._folder = recipe, hardware, folder
        self._announce, self._tokenize = announce, recipe.tokenizer.tokens
        self._is_target = cache(lambda word: is_content_word(word, pack))

    def _words(self, text: str) -> list[str]:
        return [model_form(token) for token in self._tokenize(text) if is_word(token)]

    def vocabulary(self, texts: Sequence[str]) -> list[str]:
        counts = Counter(word for text in texts for word in self._words(text))
        return [*SPECIAL_WORDS, *(word for word, _ in counts.most_common(_VOCABULARY))]

    def example_counts(self, texts: Sequence[str]) -> list[int]:
        return [sum(map(self._is_target, self._words(text))) for text in texts]

    def run(
        self, texts: list[str], words: list[str], dropout: float, model: str = _BILSTM
    ) -> _Result:
        self._announce(
            tr_n(
                "Training {model}, dropout {dropout}, on {count} sentence",
                "Training {model}, dropout {dropout}, on {count} sentences",
                len(texts),
                model=model,
                dropout=dropout,
            )
        )
        recipe = replace(self._recipe, architecture=model, dropout=dropout)
        known, split = set(words), int(_VALIDATION * len(texts))

        def is_example(tokens: list[str], gap: int) -> bool:
            window = tokens[max(0, gap - _WINDOW) : gap + _WINDOW + 1]
            whole = known.issuperset(map(model_form, window))
            return whole and self._is_target(model_form(tokens[gap]))

        sources = [(texts[split:], 1)]
        data = build_dataset(sources, first_words=words, punctuation=False, tokenize=self._tokenize)
        targets = np.array([word in known and self._is_target(word) for word in data.words])
        training = TrainingRun(recipe, data, {}, size=len(words), targets=targets)
        dev = DevSet(training, texts[:split][:_SCORED_SENTENCES], is_example)
        key = repr((texts, words, model, dropout, recipe.epochs, recipe.seed))
        folder = self._folder / f"{zlib.crc32(key.encode()):08x}"
        folder.mkdir(parents=True, exist_ok=True)
        history = Trainer(training, self._hardware, folder).fit(dev, None, lambda history: None)
        losses = iter(dev.cross_entropies().tolist())
        return _Result(
            [(check["tokens"] / len(data.ids), check["dev_loss"]) for check in history.checks],
            DevSet(training, texts[split:][:_SCORED_SENTENCES], is_example).loss(),
            [ScoredGap(t, gap, next(losses)) for t, gaps in dev.sentences for gap in gaps],
        )


def _shuffled(path: Path, most: int) -> list[str]:
    texts = list(dict.fromkeys(sentence.text for sentence in read_corpus(path)))
    return random.Random(1).sample(texts, min(most, len(texts)))


def _compare(page: ReportPage, title: str, runs: dict[str, _Result]) -> None:
    page.heading(title)
    header = tr("Model"), tr("Least validation loss"), tr("At epoch"), tr("Training loss then")
    rows = []
    for name, run in runs.items():
        epoch, loss = min(run.curve, key=lambda point: point[1])
        rows.append((name, f"{loss:.3f}", f"{epoch:.0f}", f"{run.training_loss:.3f}"))
    page.table(header, rows)
    curves = {name: run.curve for name, run in runs.items()}
    page.lines(tr("Epoch"), tr("Validation loss, nats"), curves)


def run_eng(pack: Pack, recipe: Recipe, most: int, folder: Path, announce: Announce) -> ReportPage:
    """The results on `most` sentences of an easy and a hard file. `pack` gives word classes."""
    easy, hard = (_shuffled(path, most) for path in recipe.files)
    easy_name, hard_name = map(bare_name, recipe.files)
    names = tr("{name} (easy)", name=easy_name), tr("{name} (hard)", name=hard_name)
    page = ReportPage(
        tr_n("Eng's experiments, {count} epoch", "Eng's experiments, {count} epochs", recipe.epochs)
    )
    with best_hardware() as hardware:
        laboratory = _Laboratory(pack, recipe, hardware, folder, announce)
        totals = [np.cumsum([0, *laboratory.example_counts(texts)]) for texts in (easy, hard)]
        for path, total in zip(recipe.files, totals, strict=True):
            if total[-1] < _LEAST_EXAMPLES:
                raise ClozeError(
                    "{path}: too little text: needs {n} content words", path=path, n=_LEAST_EXAMPLES
                )
        words = laboratory.vocabulary(easy)
        kinds = {"LSTM": "window-lstm", "BiLSTM": _BILSTM}
        runs = {name: laboratory.run(easy, words, 0.1, kind) for name, kind in kinds.items()}
        _compare(page, tr("1. LSTM against BiLSTM"), runs)
        sweep = {tr("Dropout {rate}", rate=d): laboratory.run(easy, words, d) for d in _DROPOUTS}
        _compare(page, tr("2. Dropout"), sweep)
        page.heading(tr("3. Cross-entropy by sentence length"))
        add_loss_by_length(page, {names[0]: runs["BiLSTM"].gaps})

        equal = min(total[-1] for total in totals)
        samples = {
            name: texts[: total.searchsorted(equal)]
            for name, texts, total in zip(names, (easy, hard), totals, strict=True)
        }
        shared = laboratory.vocabulary([text for texts in samples.values() for text in texts])
        pair = {name: laboratory.run(texts, shared, 0.2) for name, texts in samples.items()}
        title = tr("4. Two corpora, with one vocabulary and {size:,} examples each", size=equal)
        _compare(page, title, pair)
    add_text_plots(page, pack, samples)
    page.heading(tr("5. The best predictions"))
    add_easiest(page, runs["BiLSTM"].gaps)
    return page
