"""The morphemes that Lindera finds, mended by the headwords of the learner's dictionaries."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ..furigana import is_kana, with_ending_of
from ..tags import CONTENT_CLASSES
from ..tokens import HAN, as_hiragana, has_han, written_stem
from .headwords import Headwords

_CLASSES = {
    "名詞": "noun",
    "動詞": "verb",
    "形容詞": "adjective",
    "副詞": "adverb",
    "連体詞": "determiner",
    "接続詞": "conjunction",
    "感動詞": "interjection",
    "記号": "punctuation",
    "接頭詞": "prefix",
}
_NOUNS = {
    "固有名詞": "name",
    "代名詞": "pronoun",
    "数": "number",
    "形容動詞語幹": "adjective",
    "接尾": "suffix",
    "非自立": "particle",
}
PLAIN = "基本形"
_DETAILS = 9
_MOST_JOINED = 5
_OLD_ZU = re.compile("(?<=[^つ])づ")
_ONE_KANJI = re.compile(f"[{HAN}][\u3041-\u3096]*")
_SHORT_HIRAGANA = re.compile("[\u3041-\u3096]{1,2}")
_AFTER_A_NOUN = frozenset("がをにのはでともへやだかみまっな")
_ONLY_AFTER_A_NOUN = frozenset(("だ", "です", "が", "を", "の"))
_AFTER_NAN = tuple("だでとのてな")
"""The IPA dictionary always reads 何 as なに, which drops its vowel before d, t and n."""
_POTENTIAL = dict(zip("えけげせてねべめれ", "うくぐすつぬぶむる", strict=True))


class Morpheme(NamedTuple):
    start: int
    surface: str
    word_class: str
    kind: str
    """The part of speech, as the IPA dictionary names it. So are the next three."""
    subkind: str
    pattern: str
    conjugation: str
    lemma: str
    sound: str
    """The surface in hiragana. Empty for a word that the IPA dictionary lacks."""
    is_potential: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.surface)

    @property
    def inflects(self) -> bool:
        return self.kind in ("動詞", "形容詞")

    @property
    def lemma_sound(self) -> str:
        if self.pattern.startswith("カ変") and self.lemma.endswith("来る"):
            return self.sound.removesuffix(self.surface.rpartition("来")[2])[:-1] + "くる"
        return with_ending_of(self.surface, self.sound, self.lemma) if self.sound else ""


def _modern_sound(surface: str, katakana: str) -> str:
    """The IPA dictionary spells 預ける あづける. Within one kanji, づ now follows only つ."""
    sound = as_hiragana(katakana)
    if "づ" not in sound or not _ONE_KANJI.fullmatch(surface):
        return sound
    ending = surface.removeprefix(written_stem(surface))
    return _OLD_ZU.sub("ず", sound.removesuffix(ending)) + ending


def morphemes_of(text: str, tokens: Iterable[Any]) -> Iterator[Morpheme]:
    """Lindera's tokens of a text, without white space."""
    end, after_unknown = 0, -1
    for token in tokens:
        surface, details = token.surface, [*token.details, *"*" * _DETAILS]
        kind, subkind, _, _, pattern, conjugation, lemma, sound = details[:8]
        start = max(end, text.find(surface, end))
        end = start + len(surface)
        word_class = (kind == "名詞" and _NOUNS.get(subkind)) or _CLASSES.get(kind, "particle")
        if kind == "動詞" and subkind in ("非自立", "接尾"):  # the いる of ている
            word_class = "auxiliary"
        elif kind == "名詞" and subkind == "非自立" and has_han(surface):  # 方 and 時, but not の
            word_class = "noun"
        elif (word_class == "noun" and _is_fragment(surface, text[end : end + 1])) or (
            start == after_unknown and _is_ending_of_slang(surface, word_class, lemma)
        ):
            word_class = "particle"
        after_unknown = end if lemma == "*" and is_kana(surface) else -1
        lemma, sound = (surface, "") if lemma == "*" else (lemma, _modern_sound(surface, sound))
        if surface == "何" and text.startswith(_AFTER_NAN, end):
            sound = "なん"
        if not surface.isspace():
            yield Morpheme(
                start, surface, word_class, kind, subkind, pattern, conjugation, lemma, sound
            )


def with_whole_adjectives(morphemes: Iterable[Morpheme]) -> list[Morpheme]:
    """The IPA dictionary cuts しょうがない before its ない, and calls the rest a noun."""
    whole: list[Morpheme] = []
    for one in morphemes:
        stem = whole[-1] if whole and one.lemma == "ない" and whole[-1].end == one.start else None
        if stem and stem.subkind == "ナイ形容詞語幹" and is_kana(stem.surface):
            surface, lemma = stem.surface + one.surface, stem.surface + one.lemma
            adjective = one._replace(start=stem.start, word_class="adjective", kind="形容詞")
            whole[-1] = adjective._replace(surface=surface, lemma=lemma, sound=surface)
        else:
            whole.append(one)
    return whole


def _is_fragment(noun: str, following: str) -> bool:
    """Whether a noun is what was left over of casual speech, as えな is of "すげえな。"."""
    is_short = len(noun) < 3 and _SHORT_HIRAGANA.fullmatch(noun)
    return bool(is_short and following and following not in _AFTER_A_NOUN)


def _is_ending_of_slang(surface: str, word_class: str, lemma: str) -> bool:
    """After unknown katakana: whether this ends their word, as in ヤバくない and ムカつく."""
    is_hiragana = is_kana(surface) and as_hiragana(surface) == surface
    return is_hiragana and word_class in CONTENT_CLASSES and lemma not in ("する", "ある")


def _is_grammar(morpheme: Morpheme) -> bool:
    """A classical ending is none: it is a sign of a wrong cut, as in ばっち + り."""
    if morpheme.kind == "助動詞":
        return not morpheme.pattern.startswith("文語")
    if morpheme.kind == "動詞" and morpheme.subkind == "接尾":  # 言われる is listed, but is 言う
        return True
    return morpheme.kind in ("助詞", "記号", "連体詞") or morpheme.lemma == "する"


def _joined(run: Sequence[Morpheme], has_ending: bool, headwords: Headwords) -> Morpheme | None:
    """The run as one morpheme, if it is a headword. `has_ending` is whether an ending follows."""
    first, last = run[0], run[-1]
    opening = "".join(morpheme.surface for morpheme in run[:-1])
    surface, lemma = opening + last.surface, opening + last.lemma
    inflects = last.inflects and headwords.get(lemma) in ("verb", "adjective")
    word_class = headwords.get(lemma if inflects else surface)
    if word_class not in (*CONTENT_CLASSES, "adverb"):
        return None
    if not inflects and (word_class == "verb" or (last.inflects and has_ending)):
        return None
    sound = "".join(morpheme.sound or as_hiragana(morpheme.surface) for morpheme in run)
    if inflects:
        whole = last._replace(start=first.start, surface=surface, lemma=lemma, sound=sound)
        return whole._replace(word_class=word_class, subkind="自立")
    if first.word_class == "number" and first.surface != "一":  # but 一番 and 一生 count nothing
        word_class = "number"
    return Morpheme(first.start, surface, word_class, "名詞", "一般", "*", "*", surface, sound)


def _longest_at(place: int, every: Sequence[Morpheme], headwords: Headwords) -> Morpheme:
    """The longest headword that opens with a morpheme, or else that morpheme."""
    longest = first = every[place]
    is_in_number = place and first.word_class == every[place - 1].word_class == "number"
    if is_in_number or first.word_class == "suffix" or _is_grammar(first):
        return first
    for i in range(place + 1, min(place + _MOST_JOINED, len(every))):
        before, last = every[i - 1], every[i]
        if _is_grammar(last) or before.end != last.start or before.conjugation == PLAIN:
            break
        has_ending = any(
            after.lemma in ("ます", "た", "て", "たい") for after in every[i + 1 :][:1]
        )
        longest = _joined(every[place : i + 1], has_ending, headwords) or longest
    return longest


def _under_plain_verb(verb: Morpheme, headwords: Headwords) -> Morpheme:
    """The IPA dictionary has the potential 守れる as a verb of its own. It is a form of 守る."""
    if verb.pattern != "一段" or not headwords.lacks(verb.lemma):
        return verb
    ending = _POTENTIAL.get(verb.lemma[-2:-1])
    if ending and headwords.get(plain := verb.lemma[:-2] + ending) == "verb":
        return verb._replace(lemma=plain, is_potential=True)
    return verb


def _as_noun(stem: Morpheme, following: Sequence[Morpheme], headwords: Headwords) -> Morpheme:
    """A verb's stem is the listed noun where only a noun can stand: the 終わり of 終わりだ."""
    is_stem = stem.word_class == "verb" and stem.conjugation == "連用形"
    is_noun = is_stem and headwords.get(stem.surface) == "noun"
    if not (is_noun and following and following[0].lemma in _ONLY_AFTER_A_NOUN):
        return stem
    noun = stem._replace(word_class="noun", kind="名詞", lemma=stem.surface)
    return noun._replace(pattern="*", conjugation="*")


def fitted(every: Sequence[Morpheme], headwords: Headwords) -> Iterator[Morpheme]:
    """The morphemes, with those joined that together are a headword: 足手まとい, ムカつく."""
    end = 0
    for place, morpheme in enumerate(every):
        if morpheme.start >= end:
            longest = _longest_at(place, every, headwords)
            end = longest.end
            if longest is morpheme:
                longest = _as_noun(morpheme, every[place + 1 : place + 2], headwords)
            yield _under_plain_verb(longest, headwords)
