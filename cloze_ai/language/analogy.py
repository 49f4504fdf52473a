"""The regular forms of a rare word, by analogy with common words that end alike.

"control" has "controlled", so "extol" may have "extolled". It needs no rules for the language.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable

_LONGEST_ENDING, _SHORTEST_STEM = 4, 3
_FEWEST_WORDS, _LEAST_SHARE = 2, 0.1
"""A change is regular if so many words show it, and it is at least this share as common as the
commonest change of the words with their ending."""

Change = tuple[int, str]
"""How many letters a lemma loses, and what is added."""


class Analogy:
    def __init__(self, words: Iterable[tuple[str, str, str]]) -> None:
        """`words` has the spelling, lemma and class of each form that is known."""
        self._changes: dict[tuple[str, str], Counter[Change]] = defaultdict(Counter)
        self._endings: dict[str, set[str]] = defaultdict(set)
        """For what a form has added, what its lemma may have lost."""
        for spelling, lemma, word_class in words:
            shared = len(os.path.commonprefix([spelling, lemma]))  # noqa: RUF071
            if _SHORTEST_STEM <= shared < len(spelling) and spelling.isalpha():
                lost, added = len(lemma) - shared, spelling[shared:]
                self._endings[added].add(lemma[shared:])
                for length in range(max(1, lost), min(_LONGEST_ENDING, len(lemma) - 1) + 1):
                    self._changes[lemma[-length:], word_class][lost, added] += 1

    def forms(self, lemma: str, word_class: str) -> list[str]:
        """The forms that a word would have in a class. Some will not exist."""
        forms: dict[str, None] = {}
        for length in range(1, min(_LONGEST_ENDING, len(lemma) - 1) + 1):
            changes = self._changes.get((lemma[-length:], word_class), Counter())
            least = max(_FEWEST_WORDS, _LEAST_SHARE * max(changes.values(), default=0))
            for (lost, added), count in changes.items():
                if count >= least and len(lemma) - lost >= _SHORTEST_STEM:
                    forms[lemma[: len(lemma) - lost] + added] = None
        return list(forms)

    def lemmas(self, spelling: str) -> list[str]:
        """What may be a spelling's lemma, the least changed first. Check it with `forms`."""
        cuts = range(len(spelling) - 1, _SHORTEST_STEM - 1, -1)
        endings = ((cut, sorted(self._endings.get(spelling[cut:], ()))) for cut in cuts)
        return [spelling[:cut] + lost for cut, losses in endings for lost in losses]
