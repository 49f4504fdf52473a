"""A gap model on the nouns, verbs and adjectives of text that it has not seen."""

import random
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from ...corpus.readers import read_corpus
from ...errors import ClozeError
from ...language.tags import CONTENT_CLASSES
from ...language.tokens import capitals, fold
from ...models.interface import Blank
from ...models.lstm_network import TokenGap
from ...models.pack import Pack
from ...models.transformer import Transformer

_MOST_SENTENCES = 5000
_MOST_LARGE_GAPS = 2000
_BANDS = {1000: "ranks_to_1,000", 10_000: "ranks_to_10,000", 10**9: "rarer_in_vocabulary"}
_OUTSIDE = "outside_vocabulary"
_NEIGHBOURS = 10


def is_content_word(word: str, pack: Pack) -> bool:
    """Whether a word is a noun, verb or adjective. Nearly all that the lexicon lacks are."""
    paradigms = pack.language.lexicon.paradigms(word)
    if not word.isalpha() or pack.language.lemma(word) in pack.language.rules.function_words:
        return False
    return not paradigms or paradigms[0].word_class in (*CONTENT_CLASSES, "")


def _content_gaps(pack: Pack, texts: Iterable[str]) -> Iterator[tuple[TokenGap, Blank]]:
    """Each content word that is no name, as the LSTM and as a pretrained model takes it."""
    for text in texts:
        spans = pack.tokenizer.spans(text)
        tokens = [text[start:end] for start, end in spans]
        for i, capital in enumerate(capitals(tokens)):
            word = fold(tokens[i])
            unlisted = tokens[i][0].isupper() and not pack.language.lexicon.knows(word)
            name = unlisted or (capital and not pack.language.capital_nouns)
            if not name and is_content_word(word, pack):
                yield TokenGap(tokens, i), Blank(text, (spans[i],))


def _band_and_form(word: str, pack: Pack) -> tuple[str, str]:
    """A word's frequency band, and its form: the tag if the lexicon has one, else the ending."""
    rank = pack.language.vocabulary.index.get(word)
    band = _OUTSIDE if rank is None else next(name for top, name in _BANDS.items() if rank < top)
    paradigms = pack.language.lexicon.paradigms(word)
    forms = (p.tag(f) for p in paradigms for f in p.forms if f.spelling == word and f.name)
    return band, next(forms, word[-2:])


def _four_way(pack: Pack, gaps: Sequence[TokenGap]) -> dict[str, float]:
    """By band, how often the answer beats three words of the text of like frequency and form."""
    model, generator = pack.network, random.Random(1)
    words = list(dict.fromkeys(gap.answer for gap in gaps))
    generator.shuffle(words)
    kinds = {word: _band_and_form(word, pack) for word in words}
    places = {word: (model.word_log_prior(word), i) for i, word in enumerate(words)}
    alike = defaultdict(list)
    for word in sorted(words, key=places.__getitem__):
        alike[kinds[word]].append(word)
    results = defaultdict(list)
    for gap, query in zip(gaps, model.queries(gaps), strict=True):
        word, pool = gap.answer, alike[kinds[gap.answer]]
        place = bisect(pool, places[word], key=places.__getitem__)
        near = pool[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]
        others = [w for w in near if pack.language.lemma(w) != pack.language.lemma(word)]
        if len(others) >= 3:
            choices = [word, *generator.sample(others, 3)]
            scores = model.lifts(query[None], choices)[0] + [places[w][0] for w in choices]
            best = np.isclose(scores, scores.max())
            results[kinds[word][0]].append(1 / best.sum() if best[0] else 0)
    bands = (band for band in (*_BANDS.values(), _OUTSIDE) if results[band])
    return {f"four-way,_{band}": round(float(np.mean(results[band])), 4) for band in bands}


def score_text(pack: Pack, path: Path, large: Transformer | None = None) -> dict[str, float]:
    pairs = list(_content_gaps(pack, (s.text for s in islice(read_corpus(path), _MOST_SENTENCES))))
    if not pairs:
        raise ClozeError("{path}: it holds no nouns, verbs or adjectives", path=path)
    if large:  # it is told the number of a word's pieces, so its loss is not on the LSTM's scale
        losses = [g.cross_entropy for g in large.guess([b for _, b in pairs[:_MOST_LARGE_GAPS]])]
        return {"gaps": len(losses), "cross_entropy": round(float(np.mean(losses)), 3)}
    gaps, losses, ranks = [gap for gap, _ in pairs], [], []
    for softmax in pack.network.softmaxes(gaps):
        losses += softmax.cross_entropies.tolist()
        of_answer = np.exp(-softmax.cross_entropies)[:, None]
        ranks += (softmax.shares > of_answer * 1.001).sum(1).tolist()
    outside = [gap.answer not in pack.language.vocabulary.index for gap in gaps]
    return {
        "gaps": len(gaps),
        _OUTSIDE: round(float(np.mean(outside)), 4),
        "cross_entropy": round(float(np.mean(losses)), 3),
        "top_1": round(float(np.mean(np.array(ranks) < 1)), 4),
        "top_5": round(float(np.mean(np.array(ranks) < 5)), 4),
        **_four_way(pack, gaps),
    }
