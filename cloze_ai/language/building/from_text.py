"""A language's tables, put together from the learner's texts and dictionaries."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..lexicon import Form, Paradigm
from ..rules import Rules, rules_of
from ..tags import Tagged, form_name
from ..tokenizers import Tokenizer, tokenizer_of
from ..tokens import fold, is_word
from .candidates import Candidates, Headword
from .dataset import build_dataset
from .paradigms import write_lexicon
from .untagged import untagged_paradigms
from .word_tables import WordFacts, has_capital_nouns

_MOST_WORDS, _LARGE_DICTIONARY = 50_000, 30_000


def _tagged_paradigms(tags: Counter[Tagged], rules: Rules) -> Iterator[Paradigm]:
    words: dict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
    for tag, count in tags.items():
        if is_word(tag.form) and "|" not in tag.form + tag.lemma:
            name = form_name(tag.word_class, tag.features, rules)
            words[tag.lemma, tag.word_class][fold(tag.form), name] += count
    for (lemma, word_class), forms in words.items():
        if all(spelling != lemma for spelling, _ in forms):
            forms[lemma, ""] = 0
        yield Paradigm(lemma, word_class, "", tuple(Form(*f, n) for f, n in forms.most_common()))


def _cuts(tokens: Iterable[str], listed: set[str], rules: Rules) -> dict[str, int]:
    """Where to cut each token that a large dictionary lacks into two words that it has.

    jieba keeps 我要 and 这本书 whole. Two single characters may be a name, unless one is a
    function word.
    """
    cuts: dict[str, int] = {}
    for token in set(tokens) - listed if len(listed) > _LARGE_DICTIONARY else ():
        for cut in sorted(range(1, len(token)), key=lambda cut: abs(2 * cut - len(token))):
            halves = {token[:cut], token[cut:]}
            if halves <= listed and (len(token) > 2 or halves & rules.function_words):
                cuts.setdefault(token, cut)
    return cuts


def _fitted_to_dictionaries(
    folder: Path, code: str, texts: list[str], headwords: Iterable[Headword]
) -> tuple[Tokenizer, list[Headword]]:
    """A Chinese tokenizer that keeps to the headwords, and the headwords in the text's script."""
    tokenizer, listed = tokenizer_of(code), defaultdict(list)
    for entry in headwords:
        listed[tokenizer.simplified(entry.word)].append(entry)
    tokens = {token for text in texts for token in tokenizer.tokens(text)}
    parts = _cuts(map(tokenizer.simplified, tokens), set(listed), rules_of(code))
    (folder / "parts.json").write_text(json.dumps(parts), "utf-8")
    tokenizer = tokenizer.with_splits(parts)
    words = {part for token in tokens for part in (token, *tokenizer.tokens(token))}
    pairs = ((w, entry) for w in sorted(words) for entry in listed[tokenizer.simplified(w)])
    return tokenizer, [entry._replace(word=word, inflections=()) for word, entry in pairs]


def write_language(
    folder: Path,
    code: str,
    texts: Iterable[str],
    headwords: Iterable[Headword] = (),
    others: Iterable[str] = (),
) -> None:
    """Write the files that `Language` reads. `others` are spellings of text that is not counted."""
    tokenizer, rules = tokenizer_of(code), rules_of(code)
    if rules.segmenter == "zh":
        texts = list(texts)
        tokenizer, headwords = _fitted_to_dictionaries(folder, code, texts, headwords)
    tags: Counter[Tagged] = Counter()

    def tokens(text: str) -> list[str]:
        tags.update(tokenizer.tags(text))
        return tokenizer.tokens(text)

    data = build_dataset([(texts, 1.0)], tokenize=tokens, shortest=1)
    rules = replace(rules, capital_nouns=rules.capital_nouns or has_capital_nouns(data))
    if tags or not len(data):
        paradigms = _tagged_paradigms(tags, rules)
    else:
        paradigms = untagged_paradigms(folder, data, others, Candidates(code, rules, headwords))
    words = list(paradigms)
    write_lexicon(folder / "lexicon.zip", words, quick=True)
    facts, size = WordFacts(data, words, rules), min(_MOST_WORDS, len(data.words))
    facts.write(folder, size, None, with_finite=False)
    # A little text must not make its every word look common.
    total = max(data.counts.sum(), _MOST_WORDS)
    logs = np.log((data.counts[:size] + 0.5) / total).astype(np.float32)
    arrays = {"log_prior": logs, "rare_log_prior": np.log(0.5 / total), **facts.tag_arrays(size)}
    np.savez_compressed(folder / "frequencies.npz", **arrays)
    about = {"capital_nouns": facts.capital_nouns, "sentences": len(data), "tokens": len(data.ids)}
    (folder / "language.json").write_text(json.dumps(about), "utf-8")
