"""The human pair test: of two gaps with one answer, which do more people fill with it?"""

from collections import defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np

from ...errors import ClozeError
from ...files.read_errors import at_line
from ...language.language import Language
from ...models.interface import GapModel
from ...suggest.gap import guess_gaps
from ...suggest.given_gap import BLANK, gap_from_blanks
from ...suggest.scoring.score import guessability
from .records import read_records

_Cloze = tuple[str, str]
"""A sentence with `___`, and a word for it."""
Norms = dict[_Cloze, float]
"""The share of people who gave each word."""
_LEAST_SHARE = 0.05
_LEAST_DIFFERENCE = 0.3


def _share(text: str) -> float:
    try:
        share = float(text.rstrip("% ").replace(",", ".")) / (100 if "%" in text else 1)
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise ClozeError("“{text}” is not a share such as 0.43 or 43%", text=text)
    return share


def read_norms(path: Path) -> Norms:
    """Read a row for each answer (sentence, word, share), or Peelle's row for each sentence."""
    shares: Norms = {}
    for line, cells in read_records(path, ("sentence", "question")):
        sentence = cells.get("sentence") or cells.get("question", "")
        answers = (key for key in cells if key.startswith("answer_"))
        peelle = [(key, key.replace("answer", "percent_of_responses")) for key in answers]
        with at_line(path, line):
            if len(BLANK.findall(sentence)) != 1:
                raise ClozeError("the sentence needs one blank (___)")
            for word, share in [("word", "share"), *peelle]:
                if cells.get(word):
                    shares.setdefault((sentence, cells[word]), _share(cells.get(share, "")))
    if not human_pairs(shares):
        raise ClozeError(
            "{path}: no word has two shares that differ by {n}", path=path, n=_LEAST_DIFFERENCE
        )
    return shares


def human_pairs(shares: Norms) -> list[tuple[_Cloze, _Cloze]]:
    """Pairs of gaps with one answer that people find unequally hard, the easier gap first."""
    by_word = defaultdict(list)
    for gap in sorted(shares, key=shares.__getitem__, reverse=True):
        if shares[gap] >= _LEAST_SHARE and " " not in gap[1]:
            by_word[gap[1].lower()].append(gap)
    return [
        (easy, hard)
        for gaps in by_word.values()
        for easy, hard in combinations(gaps, 2)
        if shares[easy] - shares[hard] >= _LEAST_DIFFERENCE
    ]


def score_norms(language: Language, model: GapModel, shares: Norms) -> dict[str, float]:
    pairs = human_pairs(shares)
    gaps = dict.fromkeys(gap for pair in pairs for gap in pair)
    tried = guess_gaps(model, [gap_from_blanks(language, text, [word]) for text, word in gaps])
    scores = {
        gap: (-scored.guess.cross_entropy, scored.gap.pmi, guessability(scored))
        for gap, scored in zip(gaps, tried, strict=True)
    }
    leads = np.array([np.subtract(scores[easy], scores[hard]) for easy, hard in pairs])
    right = ((np.sign(leads) + 1) / 2).mean(0).round(4).tolist()
    return {"pairs": len(pairs), **dict(zip(("model", "pmi", "model_and_pmi"), right, strict=True))}
