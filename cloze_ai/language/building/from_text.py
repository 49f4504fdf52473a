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
from ..tokenizers.headwords import Headwords
from ..tokens import fold, is_word
from .candidates import Candidates, Headword
from .dataset import build_dataset
from .paradigms import write_lexicon
from .untagged import untagged_paradigms
from .word_tables import WordFacts, has_capital_nouns

_MOST_WORDS = 50_000


def tagged_paradigms(tags: Counter[Tagged], rules: Rules) -> Iterator[Paradigm]:
    words: dict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
    for tag, count in tags.items():
        if is_word(tag.form) and "|" not in tag.form + tag.lemma:
            name = form_name(tag.word_class, tag.features, rules)
            words[tag.lemma, tag.word_class][fold(tag.form), name] += count
    for (lemma, word_class), forms in words.items():
        if all(spelling != lemma for spelling, _ in forms):
            forms[lemma, ""] = 0
        yield Paradigm(lemma, word_class, "", tuple(Form(*f, n) for f, n in forms.most_common()))


def _headwords(entries: Iterable[Headword], tokenizer: Tokenizer) -> Headwords:
    """Each word in the usual script, with the class of its first entry that is no name."""
    headwords = Headwords()
    for entry in entries:
        if headwords.get(word := tokenizer.simplified(entry.word), "") in ("", "name"):
            headwords[word] = entry.word_class
    return headwords


def _in_script_of(
    texts: list[str], entries: list[Headword], tokenizer: Tokenizer
) -> list[Headword]:
    """The entries of a Chinese text's words, written as the text has them."""
    listed = defaultdict(list)
    for entry in entries:
        listed[tokenizer.simplified(entry.word)].append(entry)
    words = {token for text in texts for token in tokenizer.tokens(text)}
    pairs = ((w, entry) for w in sorted(words) for entry in listed[tokenizer.simplified(w)])
    return [entry._replace(word=word, inflections=()) for word, entry in pairs]


def write_language(
    folder: Path,
    code: str,
    texts: Iterable[str],
    headwords: Iterable[Headword] = (),
    others: Iterable[str] = (),
) -> None:
    """Write the files that `Language` reads. `others` are spellings of text that is not counted."""
    tokenizer, rules = tokenizer_of(code), rules_of(code)
    if rules.segmenter in ("ja", "zh"):
        headwords = list(headwords)
        listed = _headwords(headwords, tokenizer)
        listed.write(folder / "headwords.json")
        tokenizer = tokenizer.with_headwords(listed)
        if rules.segmenter == "zh":
            texts = list(texts)
            headwords = _in_script_of(texts, headwords, tokenizer)
    tags: Counter[Tagged] = Counter()

    def tokens(text: str) -> list[str]:
        tags.update(tokenizer.tags(text))
        return tokenizer.tokens(text)

    data = build_dataset([(texts, 1.0)], tokenize=tokens, shortest=1)
    rules = replace(rules, capital_nouns=rules.capital_nouns or has_capital_nouns(data))
    if tags or not len(data):
        paradigms = tagged_paradigms(tags, rules)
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
