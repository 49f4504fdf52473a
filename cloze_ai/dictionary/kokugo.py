"""The articles of monolingual Japanese dictionaries (kokugo jiten), which share a layout.

た・べる【食べる】
（動バ下一）
①口に入れてかみ、飲みこむ。「パンを―」
②暮らしを立てる。
"""

import re

from .entry import Sense

_BRACKETED = (
    r"(?:[（(][^（()）]*[）)]|[［\[][^［\[\]］]*[］\]]|[〔〘⦅《〈｟][^〔〘⦅《〈｟]*?[〕〙⦆》〉｠])"
)
_KANA = "\u3041-\u30ff"
_HEAD = re.compile(
    rf"[{_KANA}\s‐\-=＝▽▼\d⓪①-⑳\[\]［］:]{{1,60}}[【〖][^】〗]*[】〗]|[{_KANA}‐]+ ?［[^］]*］"
)
_SYLLABLE_MARKS = re.compile(r"[・‐\-\s]|\[\d+\]")
_LABELS = re.compile(rf"(?:{_BRACKETED}|[\s⓪]|スル)*")
_NUMBER = re.compile(
    r"(?:^|(?<=[。」\s]))(?:[①-⑳❶-❿➊-➓㊀-㊉㋐-㋾]|[（(][\d一二三四五六七八九]{1,2}[）)])",
    re.MULTILINE,
)
_EXAMPLES = re.compile(r"(?:^|(?<=。))\s*[「⇔↔].*")
_WORD_CLASS = re.compile(
    r"[（(［〔〘⦅《｟](名|動|[自他]|形|副)[^一-鿿]*[詞動自他上下五四一二変サ・\W]"
)
_CLASSES = {
    "名": "noun",
    "動": "verb",
    "自": "verb",
    "他": "verb",
    "形": "adjective",
    "副": "adverb",
}
_LATIN_WORD, _HAS_KANA = re.compile("[a-z]{3}"), re.compile(f"[{_KANA}]")


def _after_head(word: str, line: str) -> str | None:
    """What follows the headword in a line that opens with it."""
    if head := _HEAD.match(line):
        return line[head.end() :]
    return "" if _SYLLABLE_MARKS.sub("", line) == word else None


def is_kokugo(word: str, lines: list[str]) -> bool:
    """Whether an article opens with kana and a spelling in brackets, or numbers its senses so."""
    if not lines:
        return False
    if _HEAD.match(lines[0]) or lines[0].startswith("①"):
        return True
    return len(lines) > 1 and lines[-1].endswith(("。", "」")) and _after_head(word, lines[0]) == ""


def kokugo_senses(word: str, lines: list[str]) -> tuple[str, list[Sense]]:
    """An article's word class and senses. Where it numbers its senses, all else is notes."""
    rest = _after_head(word, lines[0])
    lines = lines if rest is None else [rest, *lines[1:]]
    grammar = _WORD_CLASS.search(" ".join(_LABELS.findall(line)[0] for line in lines[:2]))
    if rest and "。" not in rest and lines[1:]:  # an accent, or the word in Latin letters
        del lines[0]
    numbered = [part.partition("\n")[0] for part in _NUMBER.split("\n".join(lines))[1:]]
    senses = []
    for line in numbered or lines:
        if _LATIN_WORD.search(line) and not _HAS_KANA.search(line):
            senses.append(Sense(gloss=line))
        elif text := _EXAMPLES.sub("", _LABELS.sub("", line, count=1)):
            senses.append(Sense(definition=text))
    if not numbered and senses and senses[0].definition:
        del senses[1:]
    return _CLASSES[grammar[1]] if grammar else "", senses
