import csv
import math
import re
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_ai.language.building.dataset import build_dataset
from cloze_ai.language.building.pmi_counts import discounted_pmi, pmi_blocks, sentence_bags
from cloze_ai.language.tags import Tagged
from cloze_ai.training.papers.woods import feature_weights, ngram_pmi, similarity_terms

TEXTS = st.lists(
    st.lists(st.sampled_from("abcde"), min_size=3, max_size=9).map(" ".join), min_size=1
)


def by_the_formula(pairs):
    counts, sums = Counter(pairs), Counter(first for first, _ in pairs)

    def value(i, j):
        x, m = counts[i, j], min(sums[i], sums[j])
        return max(0, math.log2(x * len(pairs) / sums[i] / sums[j])) * x / (x + 1) * m / (m + 1)

    return {pair: value(*pair) for pair in counts}


def numbered(data):
    return [ids.tolist() for ids in np.split(data.ids, data.starts[1:-1])]


@given(TEXTS)
def test_word_counts_follow_the_formula(texts):
    data = build_dataset([(texts, 1)])
    size = len(data.words)
    blocks = pmi_blocks(sentence_bags(data.ids, data.starts, size), np.arange(size))
    found = {(r, c): v for block in blocks for r, c, _, v in zip(*block, strict=True)}
    pairs = [pair for ids in numbered(data) for pair in permutations(set(ids), 2)]
    assert found == pytest.approx(by_the_formula(pairs), abs=1e-5)


@given(TEXTS, st.integers(2, 3), st.integers(1, 6))
def test_ngram_counts_follow_the_formula(texts, n, window):
    data, pairs, ngrams = build_dataset([(texts, 1)]), [], set()
    for ids in numbered(data):
        own = [tuple(ids[i : i + n]) for i in range(len(ids) - n + 1)]
        ngrams.update(own)
        pairs += [
            (a, b) for (i, a), (j, b) in permutations(enumerate(own), 2) if abs(i - j) <= window
        ]
    assert ngram_pmi(data, ngrams, ngrams, window) == pytest.approx(by_the_formula(pairs))


def test_a_word_counts_once_for_each_feature_set():
    tags = [
        Tagged("The", word_class="determiner", head=2),
        Tagged("old", word_class="adjective", head=2),
        Tagged("clock", word_class="noun", head=3),
        Tagged("ticks", word_class="verb"),
        Tagged("loudly", word_class="adverb", head=3),
    ]
    assert feature_weights(tags, 3) == {"old": 1, "clock": 3, "loudly": 2}


def test_her_demo_scores_are_matched(shared):
    """From her own counts, tags, parses and nouns."""
    demo = shared / "en/msr/woods-demo"
    header, *rows = csv.reader((demo / "input/unigrams.csv").read_text().splitlines())
    counts, index = (
        np.array([row[1:] for row in rows], float),
        {w: i for i, w in enumerate(header[1:])},
    )
    pmi = discounted_pmi(counts + 1e-300, counts.sum(1)[:, None], counts.sum(0), counts.sum())
    names = "msr_questions", "parts_of_speech", "dependencies", "keywords"
    lines = ((demo / f"input/{name}.txt").read_text().splitlines() for name in names)
    scores = []
    for question, tagged, parse, keywords in zip(*lines, strict=True):
        own = re.search(r"\[(.+)\]", question)[1]
        tags = (item.split("_") for item in tagged.split())
        context = {w.lower() for w, tag in tags if not re.match(r"DT|CC|PRP|NNP|\W", tag)} - {own}
        links = [re.split("[_']", link.lower()) for link in parse.split()]
        neighbours = {word for link in links if own in link for word in link}
        weights = similarity_terms(context, neighbours, set(re.split("[, ]", keywords)))
        score = sum(
            pmi[index[own], index[w]] * n for w, n in weights.items() if {own, w} <= index.keys()
        )
        scores.append((score, own))
    best = [max(scores[i : i + 5]) for i in range(0, 50, 5)]
    hers = csv.DictReader((demo / "output/results.csv").read_text().splitlines())
    assert best == [(pytest.approx(float(r["PMI Score"]), abs=1e-9), r["Best Guess"]) for r in hers]


def test_the_experiment_in_miniature(cli, texts, tiny, tmp_path):
    spacy = pytest.importorskip("spacy")
    tagger = "en_core_web_sm"
    if not spacy.util.is_package(tagger):
        tagger = "blank:en"  # no tags, so every word counts once
    facts = (
        f"The {who} drank hot coffee from a cup." for who in ("nurse", "pilot", "judge", "cook")
    )
    (tmp_path / "facts.txt").write_text("\n".join(facts))
    (tmp_path / "q.csv").write_text(
        "question,a,b,answer\nWe drank hot ___ from a cup.,dog,coffee,b"
    )
    options = "--questions", tmp_path / "q.csv", "--tagger", tagger, "--window", 5, "--pack", tiny
    files = texts / "en.txt", tmp_path / "facts.txt"
    printed = cli(
        "reproduce", "woods", *files, "--lang", "en", *options, "--checkpoints", tmp_path / "c"
    )
    assert [line.split()[-1] for line in printed.splitlines()][:3] == ["100.00%"] * 3
    assert "Gap model with Woods's unigrams" in printed
