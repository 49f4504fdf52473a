"""A sentence as the ranking reads it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from ...corpus.sentence import Sentence
from ...language.homographs import Analysis, analyses, as_tagged, as_written
from ...language.language import Language
from ...language.lexicon import Paradigm
from ...language.tags import CONTENT_CLASSES
from ...language.tokens import Span, capitals, fold

_COMMON_NATS = 6
"""A word commoner than this tells nothing of what a sentence is about."""


class Passage:
    """Lists that run in step, one item a token. The corpus's own tags win over the language's."""

    def __init__(self, sentence: Sentence, language: Language) -> None:
        if language.is_segmented:
            sentence = replace(sentence, tags=language.tokenizer.tags(sentence.text))
        self.sentence, self.text, self.language = sentence, sentence.text, language
        self.rules, self.vocabulary = language.rules, language.vocabulary
        self.spans = language.spans(self.text)
        self.tokens = [self.text[start:end] for start, end in self.spans]
        self.folded = list(map(fold, self.tokens))
        self.words = [i for i, token in enumerate(self.tokens) if token[0].isalnum()]
        self.first = self.words[0] if self.words else 0
        self.capitals = capitals(self.tokens)
        self.lemmas, self.classes = self.folded.copy(), [""] * len(self.tokens)
        rows, lemmas, classes = (
            self.vocabulary.index,
            self.vocabulary.lemmas,
            self.vocabulary.classes,
        )
        for i in self.words:
            if (row := rows.get(self.folded[i])) is not None:
                self.lemmas[i], self.classes[i] = lemmas[row], classes[row]
        capitalised = (i for i in self.words if self.tokens[i][0].isupper())
        self.names = set(filter(self._looks_like_name, capitalised))
        if language.is_segmented and not sentence.tags:
            self.names.update(i for i in self.words if self.classes[i] == "name")
        for i, tag in enumerate(sentence.tags):
            if tag.word_class == "name":
                self.names.add(i)
            elif tag.word_class:
                self.classes[i] = tag.word_class
                if tag.lemma and tag.word_class in CONTENT_CLASSES:
                    self.lemmas[i] = tag.lemma

    def _looks_like_name(self, i: int) -> bool:
        word, language = self.folded[i], self.language
        if self.rules.uncontracted(word) in self.rules.function_words:
            return False
        if language.capital_nouns:
            is_odd = self.capitals[i] and not language.is_listed(word)
            return self.classes[i] == "name" or (is_odd and not language.guessed_paradigms(word))
        return self.capitals[i] or word in self.vocabulary.usually_capital

    def at(self, place: int) -> str:
        """The folded token at a place, or an empty string past the sentence's end."""
        return self.folded[place] if place < len(self.folded) else ""

    @cached_property
    def information(self) -> dict[int, float]:
        """For each word's position, how much the word tells, in nats."""
        log_share = self.language.frequencies.log_share
        return {i: max(0, -log_share(self.folded[i]) - _COMMON_NATS) for i in self.words}

    def analyses(
        self, place: int, paradigms: Sequence[Paradigm], rivals: Mapping[str, float]
    ) -> list[Analysis]:
        """What a token may be, the likeliest first. A corpus's own tags win."""
        if self.tokens[place].islower() and not self.language.is_tagged:
            paradigms = [word for word in paradigms if word.word_class != "name"] or paradigms
        read = analyses(self.language, self.folded, place, paradigms, rivals)
        tags = self.sentence.tags
        if self.language.capital_nouns and place != self.first:
            read = as_written(read, is_capital=self.capitals[place])
        return as_tagged(read, tags[place], self.rules) if tags else read

    def gap_spans(self, positions: tuple[int, ...]) -> tuple[Span, ...]:
        """The spans that hide some tokens. Neighbouring tokens share one."""
        spans: list[Span] = []
        for position in positions:
            start, end = self.spans[position]
            spans.append((spans.pop()[0] if position - 1 in positions else start, end))
        return tuple(spans)
