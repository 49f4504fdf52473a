"""How often a common Chinese noun is a token of its own where its characters stand.

An occurrence is set aside if another headword of Wiktionary overlaps it: that is a true compound,
or two words that meet. The nouns are the commonest of OpenSubtitles.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from cloze_ai.dictionary.store import DictionaryFile
from cloze_ai.files.documents import read_lines
from cloze_ai.language.language import Language
from cloze_ai.language.tokenizers import tokenizer_of
from cloze_ai.language.tokens import Span, has_han, normalize
from cloze_ai.library import Library
from cloze_ai.library.counted import load_language

from .data import CACHE, DATA

_NOUNS, _LONGEST = 1000, 6
_ONE_CHARACTER = "书水狗猫车钱门茶饭鱼马树山船灯床窗酒肉鸟雨雪鞋笔纸信歌药脸脚腿桥河路菜蛋球票牛"
"""Wiktionary gives single characters no word class, so these are listed here."""


def _texts() -> dict[str, list[str]]:
    """The segmenter's thresholds were set on every sixth Tatoeba sentence from the first."""
    pairs = list(read_lines(DATA / "world/zh/tatoeba-pairs.txt.xz"))[3::6]
    news = read_lines(DATA / "world/zh/ntrex.txt")
    return {
        "Tatoeba": [normalize(p.split("\t")[1]) for p in pairs],
        "NTREX": [*map(normalize, news)],
    }


def _occurrences(simple: str, nouns: set[str], listed: set[str]) -> list[Span]:
    ends = ((a, b) for a in range(len(simple)) for b in range(a + 1, a + 1 + _LONGEST))
    spans = [(a, b) for a, b in ends if b <= len(simple) and simple[a:b] in listed]
    return [
        (a, b)
        for a, b in spans
        if simple[a:b] in nouns
        and not any(c < b and a < d and (c < a or b < d) for c, d in spans if d - c > 1)
    ]


def _report(name: str, language: Language, nouns: set[str], listed: set[str]) -> None:
    for corpus, texts in _texts().items():
        found: dict[bool, list[bool]] = {True: [], False: []}
        for text in texts:
            tokens = set(language.spans(text))
            for start, end in _occurrences(language.tokenizer.simplified(text), nouns, listed):
                found[end - start > 1].append((start, end) in tokens)
        every = found[True] + found[False]
        shares = (f"{sum(own) / len(own):.1%} of {len(own)}" for own in (every, *found.values()))
        print("{}, {}: {}; longer nouns {}; one character {}".format(name, corpus, *shares))


def main() -> None:
    library, simplified = Library(CACHE / "zh-nouns"), tokenizer_of("zh").simplified
    everything = "\n\n".join(text for texts in _texts().values() for text in texts)
    if not library.items("corpus"):
        library.import_text(everything, "zh", name="text")
        library.import_dictionary(DATA / "formats/dictionaries/stardict-zh-en.tar.gz", "zh")
    classes: dict[str, str] = {}
    for word, word_class, *_ in DictionaryFile(library.items("dictionary")[0].path).grammar():
        classes.setdefault(simplified(word), word_class)
    lines = read_lines(DATA / "world/zh/opensubtitles-50k.txt.xz")
    common = (simplified(line.partition(" ")[0]) for line in lines)
    nouns = set([word for word in common if classes.get(word) == "noun" and has_han(word)][:_NOUNS])
    nouns.update(_ONE_CHARACTER)
    _report("With Wiktionary", load_language(library, "zh"), nouns, set(classes))
    with TemporaryDirectory() as home:
        _report("No dictionary", load_language(Library(Path(home)), "zh"), nouns, set(classes))


if __name__ == "__main__":
    main()
