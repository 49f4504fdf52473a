"""A language for which there is no pack, put together from the learner's own text."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ..rules import rules_of
from .dataset import build_dataset
from .lemmas import lemmas_of, simplemma_forms
from .paradigms import build_paradigms, write_lexicon
from .word_tables import WordFacts

_MOST_WORDS = 50_000


def write_language(folder: Path, code: str, texts: Iterable[str]) -> None:
    """The files that `Language` reads. The lexicon has all forms of the words in the text."""
    data = build_dataset([(texts, 1.0)])
    forms = simplemma_forms(code) if len(data) else {}
    used = {*data.words, *lemmas_of(data.words, forms).values()}
    listed = {form: lemma for form, lemma in forms.items() if lemma.lower() in used}
    paradigms = list(build_paradigms(Counter(), listed))
    write_lexicon(folder / "lexicon.zip", paradigms)
    facts, size = WordFacts(data, paradigms, rules_of(code)), min(_MOST_WORDS, len(data.words))
    facts.write(folder, size, None)
    # A little text must not make its every word look common.
    total = max(data.counts.sum(), _MOST_WORDS)
    np.savez_compressed(
        folder / "frequencies.npz",
        log_prior=np.log((data.counts[:size] + 0.5) / total).astype(np.float32),
        rare_log_prior=np.log(0.5 / total),
        **facts.tag_arrays(size),
    )
    about = {"capital_nouns": facts.capital_nouns}
    (folder / "language.json").write_text(json.dumps(about), "utf-8")
