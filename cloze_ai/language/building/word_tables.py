"""A language's counted tables: vocabulary, names, shares of tags and PMI."""

import json
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ..lexicon import Paradigm, choices_of, likeliest_first
from ..rules import Rules
from ..vocabulary import COLUMNS, SPECIAL_WORDS, TAGGED_WORDS
from .dataset import Dataset, packed
from .pmi_counts import MOST_LEMMAS, sentence_bags, write_pmi

_STAND_IN_FUNCTION_WORDS = 100
_CAPITAL_NOUNS = 0.17
"""A language with a larger share of capitalised words writes its nouns so."""
_LEAST_NAME_PAIRS, _LEAST_SENTENCES = 3, 50


def has_capital_nouns(data: Dataset) -> bool:
    """Whether a text's nouns have capitals. In a few sentences the capitals may be names."""
    return len(data) >= _LEAST_SENTENCES and bool(data.capital.mean() > _CAPITAL_NOUNS)


class WordFacts:
    """What the lexicon and the training text say about each word of a dataset."""

    def __init__(self, data: Dataset, paradigms: Iterable[Paradigm], rules: Rules) -> None:
        self._data, self._rules = data, rules
        self._readings: Mapping[str, list[Paradigm]] = defaultdict(list)
        wanted = set(data.words)
        for paradigm in paradigms:
            for spelling in wanted.intersection(form.spelling for form in paradigm.forms):
                self._readings[spelling].append(paradigm)
        self._inside = np.ones(len(data.ids), bool)
        self._inside[data.starts[:-1]] = False
        inside = np.bincount(data.ids[self._inside], minlength=len(data.words))
        self.capital = np.bincount(data.ids[data.capital], minlength=len(data.words)) > inside * 0.6
        self.capital_nouns = rules.capital_nouns or has_capital_nouns(data)
        readings = self._readings
        self.likeliest = [likeliest_first(w, readings[w] or [Paradigm(w)])[0] for w in data.words]

    def _tag_shares(self, word: str) -> dict[str, float]:
        weights: defaultdict[str, float] = defaultdict(float)
        for paradigm, form in choices_of(word, self._readings[word]):
            weights[paradigm.tag(form)] += form.weight
        return {tag: weight / sum(weights.values()) for tag, weight in weights.items()}

    def tag_arrays(self, size: int) -> dict[str, Any]:
        """The commonest words' shares of each tag, as `Frequencies` reads them."""
        shares = [self._tag_shares(word) for word in self._data.words[: min(size, TAGGED_WORDS)]]
        tags = sorted({tag for of_word in shares for tag in of_word}) or ["||"]
        table = np.array([[of_word.get(tag, 0) for tag in tags] for of_word in shares])
        return {"tags": packed(tags), "tag_shares": np.rint(table * 255).astype(np.uint8)}

    def _write_vocabulary(self, path: Path, size: int, with_finite: bool) -> None:
        rows: list[Iterable[str]] = [COLUMNS]
        for i, word in enumerate(self._data.words[:size]):
            paradigm, capital, shares = self.likeliest[i], self.capital[i], self._tag_shares(word)
            finite = sum(shares[t] for t in shares if self._rules.is_finite(*t.split("|")[::2]))
            lemma = "" if paradigm.lemma == word else paradigm.lemma
            marks = ("x" if mark else "" for mark in (capital, with_finite and finite > 0.03))
            rows.append((word, lemma, paradigm.word_class, *marks))
        path.write_bytes("".join("\t".join(row) + "\n" for row in rows).encode())

    def _name_pairs(self) -> list[str]:
        """Pairs in which a word that is usually small nearly always has a capital."""
        data, size = self._data, len(self._data.words)
        inside = self._inside[:-1] & self._inside[1:]
        odd = data.capital & ~self.capital[data.ids]
        named = inside & (odd[:-1] | (odd[1:] & data.capital[:-1]))
        keys = data.ids[:-1][named].astype(np.int64) * size + data.ids[1:][named]
        pairs, counts = np.unique(keys, return_counts=True)
        pairs, counts = pairs[counts >= _LEAST_NAME_PAIRS], counts[counts >= _LEAST_NAME_PAIRS]
        near = inside & np.isin(data.ids[:-1], pairs // size)
        keys = np.sort(data.ids[:-1][near].astype(np.int64) * size + data.ids[1:][near])
        totals = keys.searchsorted(pairs, "right") - keys.searchsorted(pairs)
        words = ([data.words[i] for i in divmod(p, size)] for p in pairs[counts > 0.7 * totals])
        return sorted(" ".join(pair) for pair in words if "".join(pair).isalpha())

    def _write_pmi(self, path: Path, function_words: frozenset[str]) -> None:
        data = self._data
        counts: Counter[str] = Counter()
        names: Counter[str] = Counter()
        for paradigm, count, capital in zip(self.likeliest, data.counts, self.capital, strict=True):
            if paradigm.lemma[0].isalnum():
                counts[paradigm.lemma] += count
                if paradigm.word_class == "name" or (capital and not paradigm.count):
                    names[paradigm.lemma] += count
        lemmas = [lemma for lemma, _ in counts.most_common(MOST_LEMMAS)] or [""]
        index = {lemma: i for i, lemma in enumerate(lemmas)}
        units = np.array([index.get(p.lemma, -1) for p in self.likeliest], np.int32)
        named = () if self.capital_nouns else {w for w in names if names[w] > counts[w] / 2}
        clues = np.array([lemma not in function_words and lemma not in named for lemma in lemmas])
        write_pmi(path, sentence_bags(units[data.ids], data.starts, len(lemmas)), lemmas, clues)

    def write(
        self, folder: Path, size: int, word_lists: Path | None, *, with_finite: bool = True
    ) -> None:
        """Write the tables of `size` words. `with_finite` needs a lexicon with named forms."""
        rules, lists = self._rules, folder / "words.json"
        if word_lists:
            rules = rules.with_lists_of(shutil.copyfile(word_lists, lists))
        elif not rules.function_words:
            words = [word for word in self._data.words[len(SPECIAL_WORDS) : size] if word.isalpha()]
            common = " ".join(words[: min(_STAND_IN_FUNCTION_WORDS, len(words) // 20)])
            lists.write_text(json.dumps({"function_words": common}), "utf-8")
            rules = rules.with_lists_of(lists)
        self._write_vocabulary(folder / "vocabulary.tsv", size, with_finite)
        (folder / "names.txt").write_bytes("\n".join(self._name_pairs()).encode())
        self._write_pmi(folder / "pmi.npz", rules.function_words)
