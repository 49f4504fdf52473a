"""Look-ups in a dictionary's SQLite file. All tables but `entries` and `forms` may be absent."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, product
from pathlib import Path
from typing import Any
from unicodedata import is_normalized

from ..files.database import reading_database
from ..language.tokens import as_hiragana, fold, normalize
from .entry import Entry, Sense, TaggedForm
from .glosses import all_glosses
from .references import follow_references

FORMAT = 1
_MOST_READINGS = 50
_WANTED = "with wanted as (select value from json_each(?)) "
LEAST_STEM, LONGEST_STEM = 5, 20
as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def is_own_key(text: str) -> bool:
    """Whether a text is only small letters, composed. Most words need no more than this test."""
    return text.isalpha() and text.islower() and is_normalized("NFC", text)


def key_of(word: str) -> str:
    return word if is_own_key(word) else fold(normalize(word))


def keys_of(words: Sequence[str]) -> Sequence[str]:
    """The keys of words that are normalized, as a stored entry's are."""
    return words if is_own_key("".join(words).replace(" ", "")) else list(map(key_of, words))


def spelling_key(word: str) -> str:
    return as_hiragana(key_of(word))


def phrase_words(key: str) -> list[str]:
    """The words under which a phrase is indexed: "se" and "plaindre" for "(se) plaindre"."""
    if "".join(plain := key.split(" ")).isalpha():
        return sorted(set(plain) - {""})
    words = {*key.replace("/", " ").split(), *re.split("[ /-]", key)}
    return sorted({word.strip("()[],.!?¡¿…") for word in words} - {""})


@lru_cache(4)
def _phrase_index(path: Path, _changed: int) -> dict[str, list[str]]:
    """The phrases under each of their words, for a file that lacks the table `phrases`."""
    index: dict[str, list[str]] = {}
    with reading_database(path, FORMAT) as db:
        for (key,) in db.execute("select distinct key from entries where key glob '*[ -]*'"):
            for word in phrase_words(key):
                index.setdefault(word, []).append(key)
    return index


@lru_cache(5000)
def _tag_sets(tags: str) -> list[frozenset[str]]:
    """The forms that tags name: "first/third-person singular" names two."""
    choices: list[list[str]] = []
    persons: list[str] = []
    for tag in tags.split():
        if tag.endswith("-person"):
            persons += [one.removesuffix("-person") + "-person" for one in tag.split("/")]
        else:
            choices.append(tag.split("/"))
    every = product(persons, *choices) if persons else product(*choices)
    return list(map(frozenset, islice(every, _MOST_READINGS)))


def _check_texts(*values: str) -> None:
    """Raise TypeError unless all are strings. SQLite does not notice damage within a row."""
    "".join(values)


def _texts(listed: str | None) -> tuple[str, ...]:
    return tuple(json.loads(listed)) if listed and listed != "[]" else ()


def _entry(row: tuple[Any, ...]) -> Entry:
    word, senses, word_class, gender, forms, sound, *extras = row
    _check_texts(word, word_class, gender, forms, sound)
    parsed = tuple(
        Sense(definition, gloss, tuple(examples), tuple(synonyms), tuple(broader))
        for definition, gloss, examples, synonyms, *broader in json.loads(senses)
    )
    parts, spellings, labels = map(_texts, extras or (None, None, None))
    grammar = word_class, gender, _texts(forms), sound, parts
    return Entry(word, parsed, *grammar, spellings=spellings, labels=labels)


@dataclass(frozen=True)
class DictionaryFile:
    """A stored dictionary. Look-ups ignore case, and answer in the order of the imported file."""

    path: Path

    @cached_property
    def _tables(self) -> set[str]:
        """The names of the tables, and not "sounds" if that is empty."""
        with reading_database(self.path, FORMAT) as db:
            names = {name for (name,) in db.execute("select name from sqlite_master")}
            has_sounds = "sounds" in names and db.execute("select 1 from sounds").fetchone()
            return names if has_sounds else names - {"sounds"}

    def about(self) -> dict[str, str]:
        """The facts that `set_about` stored. A file without their table has none."""
        with reading_database(self.path, FORMAT) as db:
            row = "about" in self._tables and db.execute("select facts from about").fetchone()
            return dict(json.loads(row[0])) if row else {}

    def count(self) -> int:
        """The number of entries, or in a dictionary of sounds alone, of those."""
        with reading_database(self.path, FORMAT) as db:
            count = db.execute("select ifnull(max(id), 0) from entries").fetchone()[0]
            if not count and "sounds" in self._tables:
                count = db.execute("select max(rowid) from sounds").fetchone()[0]
            return int(count)

    def fingerprints(self) -> set[int]:
        """A hash of each entry, to compare two files by while the program runs."""
        with reading_database(self.path, FORMAT) as db:
            rows = set(map(hash, db.execute("select word, senses from entries")))
            if not rows and "sounds" in self._tables:
                return set(map(hash, db.execute("select * from sounds")))
            return rows

    def _where(self, condition: str, values: Iterable[str]) -> list[Entry]:
        source = "from entries"
        if "extras" in self._tables:
            source = ", principal_parts, spellings, labels from entries"
            source += " left join extras on entry = id"
        query = f"""{_WANTED} select word, senses, word_class, gender, inflections, pronunciation
            {source} where {condition} order by id"""
        with reading_database(self.path, FORMAT) as db:
            return list(map(_entry, db.execute(query, [as_json(list(values))])))

    def _as_written(self, words: Collection[str]) -> list[Entry]:
        return self._where("key in wanted", map(key_of, words))

    def entries(self, words: Collection[str]) -> list[Entry]:
        return follow_references(self._as_written(words), self._as_written)

    def spelled(self, words: Collection[str]) -> list[Entry]:
        """The entries that have one of the words as another spelling or as their reading."""
        condition = "pronunciation in wanted"
        if "spellings" in self._tables:
            condition = "id in (select entry from spellings where spelling in wanted)"
        entries = self._where(condition, {*words, *map(spelling_key, words)})
        return follow_references(entries, self._as_written)

    def sounds(self, words: Collection[str]) -> list[Entry]:
        """Entries with nothing but a pronunciation, or a reading and its pitch."""
        if "sounds" not in self._tables:
            return []
        query = _WANTED + "select * from sounds where key in wanted order by rowid"
        with reading_database(self.path, FORMAT) as db:
            rows = db.execute(query, [as_json(list(map(key_of, words)))])
            return [Entry(w, (), pronunciation=s, pitch=tuple(json.loads(p))) for w, s, p in rows]

    def recorded(self, word: str) -> list[Entry]:
        """A word's entries that link a person's recording, without their senses and forms."""
        if "recordings" not in self._tables:
            return []
        query = """select word, word_class, gender, pronunciation, url
            from entries join recordings on entry = id where key = ? order by id"""
        with reading_database(self.path, FORMAT) as db:
            return [
                Entry(written, (), word_class, gender, pronunciation=sound, recording=url)
                for written, word_class, gender, sound, url in db.execute(query, [key_of(word)])
            ]

    def phrase_names(self, words: Collection[str]) -> list[str]:
        """The folded phrases that hold one of the folded words."""
        if "phrases" in self._tables:
            query = _WANTED + "select distinct key from phrases where word in wanted order by 1"
            with reading_database(self.path, FORMAT) as db:
                return [key for (key,) in db.execute(query, [as_json(list(words))])]
        index = _phrase_index(self.path, self.path.stat().st_mtime_ns)
        return sorted({key for word in words for key in index.get(word, ())})

    def glossed(self, wanted: Collection[str]) -> list[Entry]:
        """The entries with one of the `wanted` glosses. A file with no index is read through."""
        if "glosses" in self._tables:
            return self._where("id in (select entry from glosses where gloss in wanted)", wanted)
        held = "exists (select 1 from wanted where senses like '%' || value || '%')"
        entries = self._where(held, (gloss.replace(" ", "%") for gloss in wanted))
        return [entry for entry in entries if not all_glosses(entry.senses).isdisjoint(wanted)]

    def tagged_forms(self, word: str) -> list[TaggedForm]:
        """The forms of a headword that the dictionary tags."""
        if "tagged_forms" not in self._tables:
            return []
        query = """select json_extract(value, '$[0]'), tags, word_class
            from tagged_forms cross join json_each(forms) cross join tags
            on tags.id = json_extract(value, '$[1]') where tagged_forms.key = ?"""
        with reading_database(self.path, FORMAT) as db:
            forms = (
                TaggedForm(spelling, tag_set, word_class)
                for spelling, tags, word_class in db.execute(query, [key_of(word)])
                for tag_set in _tag_sets(tags)
            )
            return list(dict.fromkeys(forms))

    def grammar(self) -> Iterator[tuple[str, str, str, tuple[str, ...]]]:
        """The word, class, gender and inflections of every entry of one word."""
        query = "select word, word_class, gender, inflections from entries where key not like '% %'"
        with reading_database(self.path, FORMAT) as db:
            for word, word_class, gender, forms in db.execute(query):
                _check_texts(word, word_class, gender, forms)
                yield word, word_class, gender, _texts(forms)

    def headwords(self, form: str) -> list[str]:
        """The words of the entries that list `form` as an inflection.

        The table `forms` has the start of each form, as a verb's hundred forms share a few.
        """
        key = key_of(form)
        starts = [key, *(key[:end] for end in range(LEAST_STEM, min(len(key), LONGEST_STEM + 1)))]
        query = """select entry, word, inflections from json_each(?)
            cross join forms on form = value cross join entries on entries.id = entry"""
        with reading_database(self.path, FORMAT) as db:
            rows = sorted(set(db.execute(query, [as_json(starts)])))
            words = list(dict.fromkeys(w for _, w, forms in rows if key in keys_of(_texts(forms))))
            _check_texts(*words)
            return words
