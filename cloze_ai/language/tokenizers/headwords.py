"""The words of the learner's dictionaries, by which a segmenter mends its cuts."""

import json
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

_LARGE_DICTIONARY = 30_000


class Headwords(dict[str, str]):
    """Each headword with its likeliest word class, which may be empty."""

    @property
    def is_large(self) -> bool:
        """Whether there are so many that a word's absence tells something."""
        return len(self) > _LARGE_DICTIONARY

    def lacks(self, word: str) -> bool:
        return word not in self and self.is_large

    @cached_property
    def by_first_letter(self) -> dict[str, list[str]]:
        words = defaultdict(list)
        for word in self:
            words[word[:1]].append(word)
        return dict(words)

    def write(self, path: Path) -> None:
        by_class = defaultdict(list)
        for word, word_class in self.items():
            by_class[word_class].append(word)
        path.write_text(json.dumps(by_class, ensure_ascii=False), "utf-8")

    @classmethod
    def read(cls, path: Path) -> "Headwords":
        """None are there if the file is not."""
        by_class: Mapping[str, list[str]] = json.loads(path.read_bytes()) if path.exists() else {}
        headwords = cls()
        for word_class, words in by_class.items():
            headwords.update(dict.fromkeys(words, word_class))
        return headwords
