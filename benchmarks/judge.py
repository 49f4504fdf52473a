"""A masked language model tries to fill each gap. It may judge only picks made without it."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache

from .data import CACHE

JUDGES = {"sv": "FacebookAI/xlm-roberta-base", "en": "FacebookAI/roberta-base"}
_BATCH = 24

Gap = tuple[str, tuple[tuple[int, int], ...]]


@dataclass(frozen=True)
class Verdict:
    filled: bool
    """Each of the word's pieces was the first choice, from left to right."""
    log_probability: float
    """Of the pieces up to the first miss."""


@cache
def load(name: str):
    import transformers

    transformers.logging.set_verbosity_error()
    model = transformers.AutoModelForMaskedLM.from_pretrained(name).eval()
    return transformers.AutoTokenizer.from_pretrained(name), model


def _fill(name: str, gaps: Sequence[Gap]) -> list[Verdict]:
    import torch

    tokenizer, model = load(name)
    texts = [text for text, _ in gaps]
    batch = tokenizer(texts, padding=True, return_offsets_mapping=True, return_tensors="pt")
    truth, offsets = batch["input_ids"], batch["offset_mapping"]
    hidden = torch.zeros_like(truth, dtype=torch.bool)
    for row, (_, spans) in enumerate(gaps):
        for start, end in spans:
            hidden[row] |= (offsets[row, :, 0] < end) & (offsets[row, :, 1] > start)
    filled, total = torch.ones(len(gaps), dtype=torch.bool), torch.zeros(len(gaps))
    while len(rows := (filled & hidden.any(1)).nonzero()[:, 0]):
        place = hidden[rows].int().argmax(1)
        shown = truth[rows].masked_fill(hidden[rows], tokenizer.mask_token_id)
        with torch.no_grad():
            states = model.base_model(shown, batch["attention_mask"][rows])[0]
            scores = model.lm_head(states[torch.arange(len(rows)), place]).log_softmax(1)
        total[rows] += scores.gather(1, truth[rows, place][:, None])[:, 0]
        filled[rows] = scores.argmax(1) == truth[rows, place]
        hidden[rows, place] = False
    return [Verdict(*verdict) for verdict in zip(filled.tolist(), total.tolist(), strict=True)]


def judge(language: str, gaps: Sequence[Gap]) -> list[Verdict]:
    """Verdicts are cached, so a run that is stopped loses little."""
    name = JUDGES[language]
    keys = {gap: hashlib.sha256(repr((name, gap)).encode()).hexdigest() for gap in gaps}
    CACHE.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(CACHE / "verdicts.sqlite", timeout=60)) as db:
        db.execute("create table if not exists verdicts (key primary key, filled, log_probability)")
        known = {key: Verdict(bool(f), p) for key, f, p in db.execute("select * from verdicts")}
        new = sorted((gap for gap in keys if keys[gap] not in known), key=lambda gap: len(gap[0]))
        for start in range(0, len(new), _BATCH):
            some = new[start : start + _BATCH]
            for gap, verdict in zip(some, _fill(name, some), strict=True):
                known[keys[gap]] = verdict
                db.execute(
                    "replace into verdicts values (?,?,?)", (keys[gap], *vars(verdict).values())
                )
            db.commit()
    return [known[keys[gap]] for gap in gaps]
