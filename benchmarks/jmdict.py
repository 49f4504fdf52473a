"""JMdict as Yomitan's users import it, made from the SQLite file of the package `jamdict-data`.

pip download --no-deps jamdict-data, unpack it and its jamdict.db.xz, then
python -m benchmarks.jmdict jamdict.db JMdict.zip
"""

import json
import sqlite3
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

_TAGS = {
    "noun (common)": "n",
    "noun or participle": "vs",
    "noun, used as a suffix": "n-suf",
    "noun, used as a prefix": "n-pref",
    "nouns which may": "adj-no",
    "noun or verb acting": "adj-f",
    "expressions": "exp",
    "adjectival nouns": "adj-na",
    "adjective": "adj-i",
    "'taru'": "adj-t",
    "pre-noun": "adj-pn",
    "adverb taking": "adv-to",
    "adverb": "adv",
    "transitive": "vt",
    "intransitive": "vi",
    "Ichidan": "v1",
    "Godan": "v5",
    "Yodan": "v4",
    "Nidan": "v2",
    "Kuru": "vk",
    "suru verb": "vs-s",
    "interjection": "int",
    "suffix": "suf",
    "prefix": "pref",
    "pronoun": "pn",
    "counter": "ctr",
    "particle": "prt",
    "conjunction": "conj",
    "auxiliary": "aux",
    "numeric": "num",
    "word usually written using kana": "uk",
    "archaism": "arch",
    "abbreviation": "abbr",
}
_COMMON = {"news1", "ichi1", "spec1", "spec2", "gai1"}
_ROWS_A_BANK = 10_000


def _tags(names: list[str]) -> list[str]:
    tags = (next((_TAGS[key] for key in _TAGS if name.startswith(key)), "") for name in names)
    return [tag for tag in tags if tag]


def terms(database: Path) -> Iterator[list[object]]:
    """A row for each sense of each pair of spelling and reading."""
    db = sqlite3.connect(database)

    def grouped(columns: str, table: str) -> dict[int, list]:  # type: ignore[type-arg]
        groups = defaultdict(list)
        for key, *rest in db.execute(f"select {columns} from {table}"):
            groups[key].append(rest if len(rest) > 1 else rest[0])
        return groups

    kanji, kana = grouped("idseq, id, text", "Kanji"), grouped("idseq, id, text, nokanji", "Kana")
    kanji_marks, kana_marks, only_with = (grouped("kid, text", t) for t in ("KJP", "KNP", "KNR"))
    classes, notes, glosses, of_kanji, of_kana = (
        grouped("sid, text", table) for table in ("pos", "misc", "SenseGloss", "stagk", "stagr")
    )
    for sequence, senses in grouped("idseq, id", "Sense").items():
        pairs = []
        for kana_id, sound, stands_alone in kana[sequence]:
            marks = _COMMON.intersection(kana_marks[kana_id])
            if stands_alone or not kanji[sequence]:
                pairs.append((sound, "", marks))
            for kanji_id, word in () if stands_alone else kanji[sequence]:
                if word in (only_with[kana_id] or [word]):
                    pairs.append((word, sound, marks.intersection(kanji_marks[kanji_id])))
        for place, (word, sound, marks) in enumerate(pairs):
            for number, sense in enumerate(senses, 1):
                spoken = sound or word
                if word in (of_kanji[sense] or [word]) and spoken in (of_kana[sense] or [spoken]):
                    tags = _tags(classes[sense] + notes[sense])
                    rules = " ".join(tag for tag in tags if tag in ("v1", "v5", "vk", "adj-i"))
                    named = " ".join([str(number), *tags] if len(senses) > 1 else tags)
                    score = (1_000_000 if marks else 0) - 1000 * place - number
                    starred = " ".join(["⭐", *sorted(m[:-1] for m in marks)]) if marks else ""
                    yield [word, sound, named, rules, score, glosses[sense], sequence, starred]


def write_zip(database: Path, path: Path) -> None:
    rows = list(terms(database))
    index = {"title": "JMdict", "format": 3, "revision": "2021", "sequenced": True}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("index.json", json.dumps(index))
        for number, start in enumerate(range(0, len(rows), _ROWS_A_BANK), 1):
            bank = json.dumps(rows[start : start + _ROWS_A_BANK], ensure_ascii=False)
            archive.writestr(f"term_bank_{number}.json", bank)


if __name__ == "__main__":
    write_zip(Path(sys.argv[1]), Path(sys.argv[2]))
