"""A dictionary's SQLite file."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..files.database import reading_database, writing_database
from ..language.tokens import fold, normalize
from .entry import Entry, Sense
from .glosses import all_glosses, glosses

FORMAT = 1
_SCHEMA = """
create table entries (
    id integer primary key, key, word, senses, word_class, gender, inflections, pronunciation);
create table forms (form, entry, primary key (form, entry)) without rowid;
create table glosses (gloss, entry, primary key (gloss, entry)) without rowid;
create table about (facts);
create temp table loose (key, word_class, form);
"""
_ATTACH_FORMS_AND_INDEX = """
create index by_key on entries (key);
update entries set inflections = joined_lists(inflections, lent.forms)
    from (select id, json_group_array(form) as forms from loose join entries using (key)
        where loose.word_class in ('', entries.word_class) or entries.word_class = ''
        group by id) as lent
    where lent.id = entries.id;
insert into glosses
    select value, entries.id from entries, json_each(short_glosses(senses)) order by 1, 2;
insert or ignore into forms
    select key_of(value), entries.id from entries, json_each(inflections) order by 1, 2;
"""
_LONGEST_GLOSS = 30
_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _key(word: str) -> str:
    return fold(normalize(word))


def _rows(db: sqlite3.Connection, entries: Iterable[Entry]) -> Iterator[tuple[object, ...]]:
    for entry in entries:
        key = _key(entry.word)
        if entry.senses:
            senses = _json([(s.definition, s.gloss, s.examples, s.synonyms) for s in entry.senses])
            grammar = entry.word_class, entry.gender, _json(entry.inflections), entry.pronunciation
            yield key, entry.word, senses, *grammar
        else:
            loose = ((key, entry.word_class, form) for form in entry.inflections)
            db.executemany("insert into loose values (?,?,?)", loose)


def _joined_lists(first: str, second: str) -> str:
    return _json(list(dict.fromkeys(json.loads(first) + json.loads(second))))


def _short_glosses(senses: str) -> str:
    items = glosses(", ".join(sense[1] for sense in json.loads(senses)))
    return _json([gloss for gloss in items if len(gloss) <= _LONGEST_GLOSS])


def build_dictionary(path: Path, entries: Iterable[Entry]) -> int:
    """Write a new file, and return the number of entries in it.

    An entry without senses only lends its inflections to the other entries of its word.
    """
    with writing_database(path, FORMAT, _SCHEMA) as db:
        insert = "insert into entries values (null,?,?,?,?,?,?,?)"
        count = db.executemany(insert, _rows(db, entries)).rowcount
        db.create_function("joined_lists", 2, _joined_lists)
        db.create_function("short_glosses", 1, _short_glosses)
        db.create_function("key_of", 1, _key)
        db.executescript(_ATTACH_FORMS_AND_INDEX)
    return count


def set_about(path: Path, facts: Mapping[str, str]) -> None:
    """Store facts about a file that was just built, and is not in the library yet."""
    with writing_database(path, FORMAT, "") as db:
        db.execute("insert into about values (?)", [json.dumps(facts)])


def _has_table(db: sqlite3.Connection, name: str) -> bool:
    return bool(db.execute("select 1 from sqlite_master where name = ?", [name]).fetchone())


def _check_texts(*values: str) -> None:
    """Raise TypeError unless all are strings. SQLite does not notice damage within a row."""
    "".join(values)


def _entry(word: str, senses: str, word_class: str, gender: str, forms: str, sound: str) -> Entry:
    _check_texts(word, word_class, gender, sound)
    parsed = tuple(
        Sense(definition, gloss, tuple(examples), tuple(synonyms))
        for definition, gloss, examples, synonyms in json.loads(senses)
    )
    return Entry(word, parsed, word_class, gender, tuple(json.loads(forms)), sound)


@dataclass(frozen=True)
class DictionaryFile:
    """A stored dictionary. Look-ups ignore case, and answer in the order of the imported file."""

    path: Path

    def about(self) -> dict[str, str]:
        """The facts that `set_about` stored. A file without their table has none."""
        with reading_database(self.path, FORMAT) as db:
            row = _has_table(db, "about") and db.execute("select facts from about").fetchone()
            return dict(json.loads(row[0])) if row else {}

    def count(self) -> int:
        with reading_database(self.path, FORMAT) as db:
            return int(db.execute("select ifnull(max(id), 0) from entries").fetchone()[0])

    def fingerprints(self) -> set[int]:
        """A hash of each entry, to compare two files by while the program runs."""
        with reading_database(self.path, FORMAT) as db:
            return set(map(hash, db.execute("select word, senses from entries")))

    def _where(self, condition: str, values: Iterable[str]) -> list[Entry]:
        query = f"""with wanted as (select value from json_each(?))
            select word, senses, word_class, gender, inflections, pronunciation
            from entries where {condition} order by id"""
        with reading_database(self.path, FORMAT) as db:
            return [_entry(*row) for row in db.execute(query, [_json(list(values))])]

    def entries(self, words: Collection[str]) -> list[Entry]:
        return self._where("key in wanted", map(_key, words))

    def phrases(self, words: Collection[str]) -> list[Entry]:
        """The phrases in which some word starts with one of the folded `words`."""
        held = "exists (select 1 from wanted where instr(' ' || key, ' ' || value))"
        spaced = f"select id from entries indexed by by_key where key glob '*[ -]*' and {held}"
        return self._where(f"id in ({spaced})", words)

    def glossed(self, wanted: Collection[str]) -> list[Entry]:
        """The entries with one of the `wanted` glosses. A file with no index is read through."""
        with reading_database(self.path, FORMAT) as db:
            indexed = _has_table(db, "glosses")
        if indexed:
            return self._where("id in (select entry from glosses where gloss in wanted)", wanted)
        held = "exists (select 1 from wanted where senses like '%' || value || '%')"
        entries = self._where(held, (gloss.replace(" ", "%") for gloss in wanted))
        return [entry for entry in entries if not all_glosses(entry.senses).isdisjoint(wanted)]

    def grammar(self) -> Iterator[tuple[str, str, str, tuple[str, ...]]]:
        """The word, class, gender and inflections of every entry of one word."""
        query = "select word, word_class, gender, inflections from entries where key not like '% %'"
        with reading_database(self.path, FORMAT) as db:
            for word, word_class, gender, forms in db.execute(query):
                _check_texts(word, word_class, gender)
                yield word, word_class, gender, tuple(json.loads(forms)) if forms != "[]" else ()

    def headwords(self, form: str) -> list[str]:
        """The words of the entries that list `form` as an inflection."""
        query = "select word from forms join entries on id = entry where form = ? order by id"
        with reading_database(self.path, FORMAT) as db:
            words = list(dict.fromkeys(word for (word,) in db.execute(query, [_key(form)])))
            _check_texts(*words)
            return words
