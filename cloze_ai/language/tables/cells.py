"""What the cells of one column look like."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..building.lemmas import listed_lemma
from ..codes import code_named
from ..detection import language_fit, script_fit
from ..fields import NUMBERING, ends_as_sentence, is_sentence, plain_text, sound_of, word_of
from ..rules import Rules
from ..tokens import ENDS, fold, has_han, is_unspaced, rough_length, written_stem
from ..word_labels import is_label, labelled_word
from .headings import MEANINGS, Role
from .transcriptions import may_be_reading

_CODE = re.compile(
    r"\S*(?:\w_\w|://|::|\|\w+\|)\S*|\S+\.(?:mp[34]|ogg|wav|jpe?g|png|gif|webp|srt|ass|mkv)"
    r"|(?:[A-Z]{1,4}|JLPT N|[A-Z][A-Za-z]+ )\d[\d+-]*|[\da-f-]{16,}|\d[\d:./T Z+-]*"
)
_SPACED_LETTER = re.compile("[A-Za-z\u0400-\u04ff]")
NOT_KNOWN = {"unknown", "new", "learning", "seen", "tracked", "unseen", "locked", "lesson"}
NOT_KNOWN |= {"apprentice", "failed", "no", "false"}
_STATUSES = NOT_KNOWN | {"known", "learned", "learnt", "ignored", "mastered", "yes", "true"}
_LONGEST_CELL, _LONGEST_WORD = 400, 4
_FOREIGN_BELOW = 0.95
"""Of `language_fit`, which is about 1.3 for running text in the language."""
MOSTLY, NEARLY_ALL = 0.5, 0.75


def _holds(text: str, word: str) -> bool:
    """Whether a text has a form of a word, to judge by the start of its longest part."""
    if is_unspaced(word):
        return written_stem(word) in text
    part = max(fold(word).split(), key=len, default="")
    return bool(part) and part[: max(3, len(part) - 3)] in fold(text)


def is_form(text: str, word: str) -> bool:
    """Whether a text is an ending or another form of a word: "-en", "bilen", "鑰匙" of "钥匙"."""
    one, other = (fold(each).rpartition(" ")[2] for each in (text, word))
    if has_han(other):
        return has_han(one) and (len(one) == len(other) or written_stem(other) in one)
    return text[:1] in "-¨" or one.startswith(other[: max(3, len(other) - 2)])


@dataclass(frozen=True, eq=False)
class Column:
    """A sample of a column, in the order of the rows."""

    position: int
    heading: Role
    fields: Sequence[str]
    rules: Rules
    language: str = ""
    """The language that the heading names."""
    place: int = 0
    """The position, not counting a first column of row numbers or bullets."""

    @cached_property
    def texts(self) -> list[str]:
        """Each cell as plain text. Empty where it has no letters or is an id, level or address."""
        shown = (plain_text(field[: 10 * _LONGEST_CELL]) for field in self.fields)
        texts = (NUMBERING.sub("", text.replace("**", ""))[:_LONGEST_CELL] for text in shown)
        if self.heading in MEANINGS:  # "1" is the meaning of "uno"
            return list(texts)
        return [t if any(map(str.isalpha, t)) and not _CODE.fullmatch(t) else "" for t in texts]

    @cached_property
    def filled(self) -> list[str]:
        return [text for text in self.texts if text]

    @cached_property
    def words(self) -> list[str]:
        """The word or short phrase of each cell, and nothing for a sentence."""
        cells = zip(self.fields, self.texts, strict=True)
        return [self._word(field[: 10 * _LONGEST_CELL]) if text else "" for field, text in cells]

    def _word(self, field: str) -> str:
        word = labelled_word(field, self.rules).lemma
        is_long = rough_length(word) > _LONGEST_WORD
        # The full stop of "warten auf + Akk." ends no sentence.
        return "" if is_long or (is_sentence(field) and word == word_of(field)) else word

    def share(self, fits: Callable[[str], object]) -> float:
        return sum(bool(fits(text)) for text in self.filled) / max(1, len(self.filled))

    @cached_property
    def variety(self) -> float:
        """Different texts for each row. It is low for a column of sources, tags or genders."""
        return len(set(self.filled)) / max(1, len(self.texts))

    @cached_property
    def length(self) -> float:
        """The mean number of words."""
        return sum(map(rough_length, self.filled)) / max(1, len(self.filled))

    @cached_property
    def is_prose(self) -> bool:
        """Whether most cells are running text. Pair files open with hundreds such as "Go."."""
        return self.share(lambda t: rough_length(t) > 1 or t[-1] in ENDS) >= MOSTLY

    @cached_property
    def has_stops(self) -> bool:
        return self.share(lambda t: ends_as_sentence(t) or t[-1] in "。！？!?") >= MOSTLY

    @cached_property
    def is_foreign(self) -> bool:
        """Whether the cells are in another language than the one that is learnt."""
        if script_fit(self.filled, self.rules.code) < MOSTLY:
            return True
        return language_fit(self.filled, self.rules.code) < _FOREIGN_BELOW

    @cached_property
    def role(self) -> Role:
        """The role that the heading names, or else one that the cells show by themselves."""
        # Where meanings stand, two rows may well be synonyms: "eso, it" and "ello, it".
        is_repeated = len(self.filled) - len(set(self.filled)) > (1 if self.place == 1 else 0)
        is_no_meaning = self.place > (0 if is_repeated else 1)  # unlike "nuevo, new"
        if self.heading is Role.SENTENCE and self.share(self.rules.articles.get) > MOSTLY:
            return Role.GENDER  # headed "article"
        if self.heading not in (Role.UNKNOWN, Role.SIDE):
            return self.heading
        are_statuses = self.share(lambda text: text.lower() in _STATUSES) > NEARLY_ALL
        is_mixed = self.place > 0 and 1 < len(set(self.filled)) < len(self.filled)
        if are_statuses and (is_no_meaning or is_mixed):
            return Role.STATUS
        # "el", "la" and "en" are the codes of languages too.
        are_articles = self.share(lambda text: text.lower() in self.rules.articles) > NEARLY_ALL
        if are_articles and (len(set(self.filled)) > 1 or not self.place):
            return Role.GENDER
        if self.share(code_named) == 1 and is_repeated:
            return Role.LANGUAGE
        if self.share(lambda text: is_label(text, self.rules)) > NEARLY_ALL and self.place:
            is_abbreviated = self.share(lambda text: len(text) < 3 or "." in text) > MOSTLY
            return Role.WORD_CLASS if is_no_meaning or is_abbreviated else self.heading
        return self.heading

    def _share_beside(self, words: "Column", fits: Callable[[str, str], object]) -> float:
        pairs = [pair for pair in zip(self.texts, words.words, strict=True) if all(pair)]
        return sum(bool(fits(*pair)) for pair in pairs) / max(1, len(pairs))

    def reads(self, words: "Column") -> bool:
        """Whether the cells are the readings of the words in another column."""
        if self.heading in MEANINGS and not self.share(is_unspaced):
            return False

        def fits(text: str, word: str) -> bool:
            is_japanese = self.rules.segmenter != "zh" and not _SPACED_LETTER.search(text)
            has_furigana = is_japanese and sound_of(text, word)
            return may_be_reading(text, word, self.rules) or bool(has_furigana)

        adds = self._share_beside(words, lambda text, word: text != word and len(text) >= len(word))
        return adds > 0 and self._share_beside(words, fits) > NEARLY_ALL

    def inflects(self, words: "Column") -> bool:
        """Whether the cells are other forms or spellings of the words in another column."""

        def fits(text: str, word: str) -> bool:
            first = text.partition(",")[0]
            is_listed = first.isalpha() and not is_unspaced(first)
            return is_form(first, word) or (is_listed and listed_lemma(first, code) == word)

        code = self.rules.code
        return self._share_beside(words, fits) > NEARLY_ALL

    def shows(self, words: "Column") -> bool:
        """Whether the cells are examples of the words in another column."""
        is_longer = self.length >= max(2.5, 1.5 * words.length) or self.has_stops
        return is_longer and self._share_beside(words, _holds) >= MOSTLY
