"""What counts as a word. Packs are trained on these tokens, so a change here needs retraining."""

import re
import unicodedata
from collections.abc import Callable, Iterable

Span = tuple[int, int]

# For the inside of a pattern's brackets, as `re` has no class for either case.
_CASED = [chr(code) for code in range(0x41, 0x530)]  # Latin, Greek and Cyrillic
LOWER, UPPER = "".join(filter(str.islower, _CASED)), "".join(filter(str.isupper, _CASED))

HAN = "\u3005\u3006\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
UNSPACED = HAN + "\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
"""The letters of Chinese and Japanese."""
ENDS = ".!?।。！？؟۔։።"
"""The signs that end a sentence in whatever text they stand."""
_ENDS_BY_SCRIPT = {
    ";": re.compile("[\u0386-\u03ce\u1f00-\u1fff]{2}"),  # the Greek question mark
    ":": re.compile("[\u0531-\u0587]{2}"),  # as the Armenian full stop is mostly typed
}
_THOSE_SCRIPTS = re.compile("[\u0386-\u1fff]")  # one class alone is searched for far faster
CLOSERS = "\"”“«»'’)）」』》"

_POINTS = "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670"  # Hebrew and Arabic vowels
# \w leaves out combining marks, in which the Indic scripts write their vowels, and the Persian
# non-joiner.
_CHARACTER = rf"(?:[^\W_]|[\u0300-\u036f\u0900-\u0963\u0980-\u0dff\u200c{_POINTS}])"
_WORD = rf"""
    [^\W_]++ (?= [.,!?]?+ (?:\ |$) )                 # a short cut for most words
    | (?:[^\W\d_]{{1,3}}\.)+[^\W\d_]{{1,3}}\b\.?     # t.o.m.  m.fl.  U.S.
    | {_CHARACTER}+ (?:
        (?:[-'’] | :(?=[{LOWER}]{{1,4}}\b) | (?<=\d)[.,:](?=\d))   # 30-åring  don't  EU:s  3,5
        {_CHARACTER}+ )*
"""
_TOKEN, _WORDS = re.compile(rf"{_WORD} | \S", re.VERBOSE), re.compile(_WORD, re.VERBOSE)
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)
_DIGITS = re.compile(r"\d")
_NO_LETTERS = re.compile(r"[^\w\u0900-\u0dff]+")
_AIDS = re.compile(f"(?<=[\u0400-\u04ff])[\u0300\u0301]|(?<=i)\u0307|[{_POINTS}]")
_HAS_HAN = re.compile(f"[{HAN}]")
_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
_HAS_UNSPACED = re.compile(f"[\u3005-\U000323af](?<=[{UNSPACED}])")  # one range is quicker to scan
_WIDE = f"[{UNSPACED}\u3001-\u3011\uff01-\uff1f]"
_NEEDLESS_SPACE = re.compile(f"(?<={_WIDE}) +(?={_WIDE})")
_KANA_ENDING = re.compile(f"(?<=[{HAN}])[\u3041-\u309f]+$")
_LETTERS_A_WORD = 1.7
_SAME_SIGN = str.maketrans("’‘”“„»«「」『』–—−", "''" + '"' * 9 + "---")


def normalize(text: str) -> str:
    """Compose accents, drop invisible characters and lone surrogates, and collapse white space."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def is_unspaced(text: str) -> bool:
    return not text.isascii() and bool(_HAS_UNSPACED.search(text))


def lacks_capital(word: str) -> bool:
    """Whether a word starts with a small letter, in a script that opens sentences with capitals.

    Georgian letters count as small in Unicode, but have no title case.
    """
    return word[0].islower() and word[0].title() != word[0]


def stops_of(text: str) -> str:
    """The signs that end a sentence in a text's script."""
    if text.isascii() or not _THOSE_SCRIPTS.search(text):
        return ENDS
    return ENDS + "".join(sign for sign, letters in _ENDS_BY_SCRIPT.items() if letters.search(text))


def ends_with_stop(text: str) -> bool:
    """Whether a text ends as a sentence does, perhaps inside quotation marks or brackets."""
    return text.rstrip(CLOSERS + " ").endswith(tuple(stops_of(text)))


def has_han(text: str) -> bool:
    return bool(_HAS_HAN.search(text))


def is_hangul(word: str) -> bool:
    """Whether a word ends in a Korean syllable."""
    return "가" <= word[-1:] <= "힣"


def as_hiragana(text: str) -> str:
    return text.translate(_HIRAGANA)


def closed_up(text: str) -> str:
    """A text without the spaces that joined lines or furigana leave in Chinese and Japanese."""
    return text if text.isascii() else _NEEDLESS_SPACE.sub("", text)


def written_stem(word: str) -> str:
    """A Japanese word without its ending in kana: the 食 of 食べる."""
    return _KANA_ENDING.sub("", word)


def rough_length(text: str) -> int:
    """About how many words normalised text has, in whatever language."""
    unspaced = None if text.isascii() else _HAS_UNSPACED.findall(text)
    return text.count(" ") + (round(len(unspaced) / _LETTERS_A_WORD) if unspaced else 1)


def unmarked(text: str) -> str:
    """A text without Russian stress, Hebrew and Arabic vowels, or the dot of a lowered İ."""
    return text if text.isascii() else _AIDS.sub("", text)


def tokenize(text: str) -> list[str]:
    return _TOKEN.findall(text)


def folded_words(text: str) -> list[str]:
    """The tokens that are no punctuation, quickly enough for thousands of sentences."""
    lower = text.lower()
    words = lower.rstrip(".!?").replace(", ", " ").split()
    if "".join(words).isalpha():
        return words
    return _WORDS.findall(unmarked(lower).replace("’", "'"))


def token_spans(text: str) -> list[Span]:
    return [match.span() for match in _TOKEN.finditer(text)]


def is_word(token: str) -> bool:
    return token[0].isalnum()


def fold(token: str) -> str:
    """The spelling under which a token is looked up."""
    lower = token.lower()
    return lower if lower.isascii() or lower.isalpha() else unmarked(lower).translate(_SAME_SIGN)


def model_form(token: str) -> str:
    """The spelling that the gap model reads: folded, and with every digit a zero."""
    lower = token.lower()
    return lower if lower.isalpha() else _DIGITS.sub("0", fold(token))


def capitals(tokens: list[str]) -> list[bool]:
    """Which tokens are capitalised past the first word."""
    first = next((i for i, token in enumerate(tokens) if is_word(token)), 0)
    return [i > first and token[0].isupper() for i, token in enumerate(tokens)]


def sentence_key(text: str) -> str:
    """A key that is equal for sentences that differ only in case, spacing and punctuation."""
    lower = text.lower().rstrip(".!?").replace(" ", "").replace(",", "")
    return lower if lower.isalnum() else _NO_LETTERS.sub("", lower)


def bracketed(text: str, gaps: Iterable[Span], style: Callable[[str], str] = str) -> str:
    for start, end in sorted(gaps, reverse=True):
        text = text[:start] + style(f"[{text[start:end]}]") + text[end:]
    return text
