"""Stand-ins for the files that a first run fetches, in their publishers' shapes.

At full size, the sentences and headwords are real ones, and the archives are as large as the offers
say. Only Spanish has real meanings throughout: the other dictionaries have those of
`first_run.toml`, and random letters for the rest. A tiny file holds only what that table has.
"""

import io
import random
import shutil
import tarfile
import tomllib
import zlib
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from cloze_ai.corpus.readers import read_corpus
from cloze_ai.dictionary.entry import Entry, Sense
from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.files.documents import read_lines

from .data import DATA
from .wiktionary_stand_in import Row, lemma_row, node, spanish_wiktionary, write_yomitan

TRUE = tomllib.loads(Path(__file__).with_name("first_run.toml").read_text("utf-8"))
_SENTENCES = 30_000
_NEWS = {
    "en": ["en/train/wikinews.txt.xz"],
    "sv": ["sv/dev/news.txt", "sv/train/leipzig-wikipedia.txt.xz"],
}
_LEIPZIG = {"eng": "en", "swe": "sv", "jpn": "ja", "spa": "es"}
_LETTERS = {
    "ar": "ابتجحدرسعفقكلمنهوي",
    "uk": "абвгдеиіклмнопрстуя",
    "ko": "가나다리마바사이자하교수학",
}
_BYTES_A_ROW = 40
"""The least that a row adds to a zip."""


def _sentences(language: str) -> list[str]:
    """The data has no news in Japanese and Spanish, so those get Tatoeba's longest sentences."""
    if language in _NEWS:
        read = chain.from_iterable(read_corpus(DATA / name) for name in _NEWS[language])
        return [sentence.text for sentence in islice(read, _SENTENCES)]
    pairs = read_lines(DATA / f"world/{language}/tatoeba-pairs.txt.xz")
    return sorted(sorted({line.split("\t")[1] for line in pairs}), key=len)[-_SENTENCES:]


def _write_leipzig(path: Path, size: int) -> None:
    name, language = path.name.removesuffix(".tar.gz"), _LEIPZIG[path.name[:3]]
    numbered = list(enumerate(_sentences(language) if size else TRUE["sentences"][language], 1))
    tables = {
        "sentences": "".join(f"{n}\t{text}\n" for n, text in numbered),
        "sources": "".join(f"{n}\thttps://example.org/{n}\t2022-05-01\n" for n, _ in numbered),
        "inv_so": "".join(f"{n}\t{n}\n" for n, _ in numbered),
    }
    unread = max(0, size - len(zlib.compress("".join(tables.values()).encode(), 1)))
    tables["co_s"] = random.Random(0).randbytes(int(0.85 * unread)).hex("\n", 8)
    with tarfile.open(path, "w:gz", compresslevel=1) as archive:
        for table, text in sorted(tables.items()):
            member = tarfile.TarInfo(f"{name}/{name}-{table}.txt")
            member.size = len(data := text.encode())
            archive.addfile(member, io.BytesIO(data))


def _nonsense(language: str, seed: str) -> str:
    chance, letters = random.Random(seed), _LETTERS.get(language, "abdefghiklmnoprstu")
    words = ("".join(chance.choices(letters, k=7)) for _ in range(chance.randint(1, 3)))
    return ", ".join(words)


def _english_entries(own: str, size: int) -> Iterator[Entry]:
    for word, senses in TRUE["translations"].items():
        yield Entry(word, tuple(Sense(label, by[own]) for label, by in senses.items()), "noun")
    if size:
        wordnet = read_dictionary(DATA / "formats/dictionaries/oewn2021-wndb.tar.xz", "en")
        others = [e for e in wordnet if e.senses and e.word.lower() not in TRUE["translations"]]
        others.sort(key=lambda entry: -len(entry.senses))
        for entry in others[: size // _BYTES_A_ROW]:
            labels = [sense.definition[:50] for sense in entry.senses[:2]]
            senses = [Sense(label, _nonsense(own, label + own)) for label in labels]
            yield Entry(entry.word, tuple(senses), entry.word_class)


def _gloss_row(entry: Entry) -> Row:
    glossary = []
    for sense in entry.senses:
        listed = node("ul", "glossary", [node("li", "", word) for word in sense.gloss.split(", ")])
        content = node("div", "", [node("div", "sense-label", sense.definition), listed])
        glossary.append({"type": "structured-content", "content": content})
    tag = {"noun": "n", "verb": "v", "adjective": "adj"}.get(entry.word_class, "adv")
    return [entry.word, "", tag, tag, 0, glossary, 0, ""]


def _write_wiktionary(path: Path, size: int) -> None:
    _, language, own, *is_gloss = path.stem.split("-")
    texts, chance = TRUE["sentences"][language], random.Random(0)
    if language == "en":
        entries = list(_english_entries(own, size))
    elif size:
        shutil.copy(spanish_wiktionary(), path)
        return
    else:
        words = TRUE["pairs"][f"{language}-{own}"].items()
        entries = [Entry(word, (Sense(gloss=gloss),), "noun") for word, gloss in words]
    rows = [_gloss_row(e) if is_gloss else lemma_row(e, texts, chance) for e in entries]
    write_yomitan(path, language, own, rows)
    if size:
        write_yomitan(path, language, own, rows[: len(rows) * size // path.stat().st_size])


def _jmdict_rows(is_tiny: bool) -> Iterator[Row]:
    """Its size is not published. This has about 100,000 words, with a row for each sense."""
    true = TRUE["pairs"]["ja-de"]
    for number, (word, gloss) in enumerate(true.items(), 1):
        yield [word, TRUE["readings"][word], "n", "", 1_000_000, [gloss], number, "⭐"]
    path = DATA / "formats/dictionaries/stardict-ja-en.tar.gz"
    for number, entry in enumerate(() if is_tiny else read_dictionary(path, "ja"), 10):
        tag = {"verb": "v5", "adjective": "adj-i", "adverb": "adv"}.get(entry.word_class, "n")
        for sense in entry.senses if entry.word not in true else ():
            glosses = _nonsense("de", sense.text).split(", ")
            yield [entry.word, entry.pronunciation, tag, "", 0, glosses, number, ""]


def write_stand_in(path: Path, size: int, *, is_tiny: bool) -> None:
    """Write the file that a publisher has under this name, of about `size` bytes."""
    if path.name.endswith(".tar.gz"):
        _write_leipzig(path, 0 if is_tiny else size)
    elif path.name.startswith("JMdict"):
        write_yomitan(path, "ja", "de", _jmdict_rows(is_tiny))
    else:
        _write_wiktionary(path, 0 if is_tiny else size)
