"""Fields as decks really hold them: HTML, sound tags, cloze markup and listed inflections."""

import html
import re

from .furigana import furigana, is_kana
from .tokens import (
    HAN,
    Span,
    as_hiragana,
    closed_up,
    ends_with_stop,
    has_han,
    is_unspaced,
    normalize,
    rough_length,
)

_UNSEEN = re.compile(
    r"\[sound:[^\]]*\]|<!--.*?-->|<(style|script|rt|rp)\b.*?</\1>", re.DOTALL | re.IGNORECASE
)
_GAP = re.compile(r"\{\{c([\d,]+)::((?:(?!\{\{c\d).)*?)(?:::.*?)?\}\}", re.DOTALL)
_BREAK = re.compile(r"</?(?:br|div|p|li|tr|td|hr|h\d)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_LINE = re.compile(rf"(?:(?!{_BREAK.pattern}|</?[ou]l\b).)+|<[^<>]*>", re.IGNORECASE | re.DOTALL)
_MARKUP = re.compile(
    r"</[a-z]+\d?>|(?<![ (\"“])<br ?/?>|<br ?/?>(?![ ,.;)\"”]|$)|<img\s[^<>]*src=", re.IGNORECASE
)
_LABEL = re.compile(r'<span data-en="([^"]*)" data-as="([^"]*)">\2</span>')
"""A translated label of ours that the learner has not edited. It is read as its English."""
_SIGN_OF_MARKUP = re.compile(r"[<&\[{\n]")
_ENTITY = re.compile(r"&#?\w+;")
_SIGN_OF_CELL_MARKUP = re.compile("[<&*_\xa0]")
_BOLD = re.compile(r"(\*\*|__)(?=[^\s*_])(.{1,200}?)(?<=[^\s*_])\1")
MEDIA = re.compile(r"<(?:img|audio|video)\b[^<>]*>|\[sound:[^\]]*\]", re.IGNORECASE)

_FURIGANA = re.compile(r"(?<=\w)\[[\u3041-\u30ff]+\]")
_RUBY_TEXT = re.compile(r"<rt\b[^<>]*>([^<>]*)</rt>", re.IGNORECASE)
_RUBY_FALLBACK = re.compile(r"<rp\b[^<>]*>[^<>]*</rp>", re.IGNORECASE)
_KANA_IN_BRACKETS = re.compile(r"[\[(（【《]([\u3041-\u30ff]+)(?:[,;、][^\[\]()]*)?[\])）】》]")
_GRAMMAR_NOTE = re.compile("[(（](?:する|[なのにとだがをで])[)）]")
_READ_KANJI = re.compile(rf"[{HAN}ヶ]+ ?{_KANA_IN_BRACKETS.pattern}")
NUMBERING = re.compile(r"^(?:\d+[.)]|[-–•*]) ")
_OPTIONAL_ARTICLE = re.compile(r"^\((\w{1,3})\) ?(?=\w)|^(\w{1,3})/\w{1,3} (?=\w)")
_ASIDE = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|\{[^{}]*\}|(?<!\S)/[^/\s][^/]*/(?!\S)")
_WIDE_SIGNS = str.maketrans("（）【】［］〔〕／；：＝〜～", "()[][][]/;:=  ")
_NEXT_ITEM = re.compile(r"(?<!\d),|,(?!\d)|[;/|=→(\[、，]|: | [-–—~]")
BEFORE_MEANING = re.compile(r"\t| [-–—=] |: ")
_AROUND = ' "“”„«»!?¡¿…:。！？「」'
_LONGEST_PHRASE = 6


def plain_text(field_html: str) -> str:
    """What a reader sees, with gaps filled in, and a line feed where the HTML breaks the line."""
    if not _SIGN_OF_MARKUP.search(field_html):
        return normalize(field_html)
    text = _GAP.sub(r"\2", _UNSEEN.sub(" ", _LABEL.sub(r"\1", field_html)))
    text = html.unescape(_TAG.sub("", _BREAK.sub("\n", text)))
    return "\n".join(filter(None, map(normalize, text.split("\n"))))


def is_markup(text: str) -> bool:
    """Whether text that is said to be plain is HTML. One that speaks of "<br> or <div>" is not."""
    return bool(_MARKUP.search(text))


def cell_text(cell: str) -> str:
    """The text of a table's cell, which may have been copied from a web page or from Markdown."""
    if not _SIGN_OF_CELL_MARKUP.search(cell):
        return cell
    text = plain_text(cell) if is_markup(cell) else without_entities(cell)
    return _BOLD.sub(r"\2", text).replace("\xa0", " ").strip()


def without_entities(text: str) -> str:
    """Unlike `html.unescape`, this leaves the "&not" of "this&nothing"."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def line_spans(field_html: str) -> list[Span]:
    """Where each line of a field stands that shows something, without the tags that break it."""
    lines = _LINE.finditer(field_html)
    return [line.span() for line in lines if plain_text(line[0]) or MEDIA.search(line[0])]


def html_lines(field_html: str) -> list[str]:
    return [field_html[start:end] for start, end in line_spans(field_html)]


def sentence_span(field_html: str) -> Span:
    """Where a cloze field's sentence stands: its first line with a gap, else its first line."""
    if not _BREAK.search(field_html):
        return 0, len(field_html)
    spans = line_spans(field_html) or [(0, 0)]
    return next((span for span in spans if _GAP.search(field_html, *span)), spans[0])


def cloze_sentence(field_html: str) -> str:
    """The sentence of a cloze field, in plain text."""
    return first_line(field_html[slice(*sentence_span(field_html))])


def word_line(field: str) -> str:
    """The line of a field that holds its word, in plain text. Of a cloze field, its first gap."""
    if gaps := _GAP.findall(field):
        field = " ".join(text for number, text in gaps if number == gaps[0][0])
    lines = plain_text(field.replace("\t", "\n")).split("\n")
    return next(filter(first_item, lines), lines[0]) if lines[1:] else lines[0]


def word_of(field: str) -> str:
    """The word or phrase that a field is about. Its article stays, as it tells homographs apart."""
    if field.isalpha() and field.isascii():
        return field
    return first_item(line := word_line(field)) or line


def sound_of(field: str, word: str = "") -> str:
    """The reading that a field gives its Japanese word, in hiragana, or an empty string.

    It can stand in brackets after each kanji or after the word, or in ruby. For the reading field
    of a note, give the `word`: then bare kana will do. A reading that does not fit it is refused.
    """
    if field.isascii() or not has_han(word := word or word_of(field)):
        return ""
    line = plain_text(_RUBY_TEXT.sub(r"[\1]", _RUBY_FALLBACK.sub("", field))).partition("\n")[0]
    line = _GRAMMAR_NOTE.sub("", line)
    if (shown := first_item(line)) != word and not is_kana(shown):
        return ""
    # The brackets hold the whole word in お金[おかね], and the kanji in お 金[かね].
    whole = _KANA_IN_BRACKETS.match(line.removeprefix(word).lstrip())
    sounds = whole[1] if whole else "", first_item(_READ_KANJI.sub(r"\1", line)).replace(" ", "")
    return next((s for s in map(as_hiragana, sounds) if is_kana(s) and furigana(word, s)), "")


def word_with_furigana(field: str) -> str:
    """The word that a field is about, with any reading that it gives: "行う[おこなう]"."""
    word = word_of(field)
    return f"{word}[{sound}]" if (sound := sound_of(field, word)) else word


def first_line(field: str) -> str:
    """A field's first line in plain text, without furigana such as "食[た]べる"."""
    line = plain_text(field).partition("\n")[0]
    return closed_up(_FURIGANA.sub("", line)) if is_unspaced(line) else line


def split_meaning(line: str) -> tuple[str, str]:
    """The word and the meaning of "en rätt - dish". A sentence with a dash in it stays whole."""
    word, meaning = [*BEFORE_MEANING.split(line), ""][:2]
    words = len(word.split())
    is_prose = ends_as_sentence(line) and words > 1 and word.lstrip(_AROUND)[:1].isupper()
    if not (0 < words <= _LONGEST_PHRASE and meaning.strip()) or is_prose:
        return line, ""
    return word, meaning.strip()


def ends_as_sentence(text: str) -> bool:
    return rough_length(normalize(text)) > 2 and ends_with_stop(text)


def is_sentence(field: str) -> bool:
    """Whether a field is a sentence, and no idiom, list of inflections or text with a gap."""
    text = "" if _GAP.search(field) else split_meaning(first_line(field))[0]
    words = rough_length(word_of(text))
    return ends_as_sentence(text) or (text[:1].isupper() and words > 3) or words > _LONGEST_PHRASE


def first_item(line: str) -> str:
    """The first of a line's words or phrases, less its numbering, asides and inflections."""
    line = _OPTIONAL_ARTICLE.sub(r"\1\2 ", NUMBERING.sub("", line.translate(_WIDE_SIGNS)))
    item = _NEXT_ITEM.split(_ASIDE.sub("", line), maxsplit=1)[0].strip(_AROUND)
    if item.count(".") == 1:
        item = item.removesuffix(".")
    return closed_up(" ".join(_without_inflections(item.split())))


def _without_inflections(words: list[str]) -> list[str]:
    """Cut "en bil bilen bilar" short. One look-alike is not enough: "the theory"."""
    for position, word in enumerate(words[: min(2, len(words) - 2)]):
        stem, rest = word[: max(3, len(word) - 2)], words[position + 1 :]
        if len(rest) > 1 and len(stem) > 2 and all(other.startswith(stem) for other in rest):
            return words[: position + 1]
    return words
