"""The short lists that make the rules fit a language. docs/training.md describes each."""

import json
from dataclasses import dataclass, field
from pathlib import Path

Words = frozenset[str]


@dataclass(frozen=True)
class WordLists:
    articles: dict[str, list[str]] = field(default_factory=dict)
    """Each with the word class and the gender that it marks."""
    function_words: Words = frozenset()
    reflexives: Words = frozenset()
    placeholders: Words = frozenset()
    clause_openers: Words = frozenset()
    leaning_openers: Words = frozenset()
    leaning_words: Words = frozenset()
    pronouns: Words = frozenset()
    never_last: Words = frozenset()
    speech_verbs: Words = frozenset()
    sensitive: Words = frozenset()
    particles: Words = frozenset()
    formulas: Words = frozenset()

    @classmethod
    def read(cls, path: Path) -> "WordLists":
        lists = json.loads(path.read_bytes())
        articles = {
            word: [*marks.split(), ""][:2] for word, marks in lists.pop("articles", {}).items()
        }
        return cls(
            articles, **{name: frozenset(words.lower().split()) for name, words in lists.items()}
        )

    def article_for(self, word_class: str, gender: str) -> str:
        """Empty where the choice does not follow from class and gender, as with "a" and "an"."""
        found = [word for word, marks in self.articles.items() if marks == [word_class, gender]]
        return found[0] if found and (gender or len(found) == 1) else ""
