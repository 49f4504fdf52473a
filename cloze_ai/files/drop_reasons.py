"""Why an import leaves out a sentence, an entry, a row or a file."""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum

from ..messages import tr_n


class DropReason(StrEnum):
    """The values are the keys of `ImportReport.dropped`, so they never change."""

    REPEATED = "repeated"
    TOO_LONG = "too long"
    TOO_SHORT = "too short"
    MISSING_WORD = "with a word missing"
    GARBLED = "with garbled letters (save the file as UTF-8)"
    CUT_SHORT = "unfinished at the end of a file that may be cut short"
    OTHER_LANGUAGE = "in another language"
    NOT_TEXT = "files that are not text"
    EMPTY_ROW = "rows without text"
    NO_LINE_NUMBER = "lines without a number"
    ONLY_HEADLINE = "articles with only a headline"
    MISSING_CHAPTER = "chapters that the book lacks"
    SHORT_HIGHLIGHT = "highlights of a few words"
    NO_SENTENCE = "look-ups without a sentence"
    NO_WORD = "without a word"
    NO_MEANING = "without a meaning"


DropCounts = Counter[DropReason]


def _label(reason: DropReason, n: int) -> str:
    return {
        reason.REPEATED: tr_n("{count} repeated", "{count} repeated", n),
        reason.TOO_LONG: tr_n("{count} too long", "{count} too long", n),
        reason.TOO_SHORT: tr_n("{count} too short", "{count} too short", n),
        reason.MISSING_WORD: tr_n("{count} with a word missing", "{count} with a word missing", n),
        reason.GARBLED: tr_n(
            "{count} with garbled letters (save the file as UTF-8)",
            "{count} with garbled letters (save the file as UTF-8)",
            n,
        ),
        reason.CUT_SHORT: tr_n(
            "{count} unfinished at the end of a file that may be cut short",
            "{count} unfinished at the end of a file that may be cut short",
            n,
        ),
        reason.OTHER_LANGUAGE: tr_n(
            "{count} in another language", "{count} in another language", n
        ),
        reason.NOT_TEXT: tr_n(
            "{count} file that is not text", "{count} files that are not text", n
        ),
        reason.EMPTY_ROW: tr_n("{count} row without text", "{count} rows without text", n),
        reason.NO_LINE_NUMBER: tr_n(
            "{count} line without a number", "{count} lines without a number", n
        ),
        reason.ONLY_HEADLINE: tr_n(
            "{count} article with only a headline", "{count} articles with only a headline", n
        ),
        reason.MISSING_CHAPTER: tr_n(
            "{count} chapter that the book lacks", "{count} chapters that the book lacks", n
        ),
        reason.SHORT_HIGHLIGHT: tr_n(
            "{count} highlight of a few words", "{count} highlights of a few words", n
        ),
        reason.NO_SENTENCE: tr_n(
            "{count} look-up without a sentence", "{count} look-ups without a sentence", n
        ),
        reason.NO_WORD: tr_n("{count} without a word", "{count} without a word", n),
        reason.NO_MEANING: tr_n("{count} without a meaning", "{count} without a meaning", n),
    }[reason]


def list_reasons(dropped: Mapping[DropReason, int]) -> str:
    """The counts for a report, such as "2 too short, 1 repeated"."""
    return ", ".join(_label(reason, count) for reason, count in dropped.items())
