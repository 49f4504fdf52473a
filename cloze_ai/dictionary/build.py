"""Writing a dictionary's SQLite file, which `store` reads."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, count
from pathlib import Path

import orjson

from ..files.database import writing_database
from ..language.tokens import is_unspaced
from .entry import Entry
from .glosses import all_glosses
from .store import FORMAT, LEAST_STEM, LONGEST_STEM, key_of, keys_of, phrase_words, spelling_key

_SCHEMA = """
create table entries (
    id integer primary key, key, word, senses, word_class, gender, inflections, pronunciation);
create table extras (entry integer primary key, principal_parts, spellings, labels);
create table forms (form, entry, primary key (form, entry)) without rowid;
create table glosses (gloss, entry, primary key (gloss, entry)) without rowid;
create table spellings (spelling, entry, primary key (spelling, entry)) without rowid;
create table phrases (word, key, primary key (word, key)) without rowid;
create table tagged_forms (key, word_class, forms);
create table tags (id integer primary key, tags);
create table sounds (key, pronunciation, pitch);
create table recordings (entry integer primary key, url);
create table about (facts);
create temp table loose_forms (key, word_class, forms);
create temp table loose_spellings (key, word_class, forms);
create temp table loose_glosses (gloss, entry);
"""
_LENT = """(select id, group_concat(forms) as lists from {} as loose join entries using (key)
    where loose.word_class in ('', entries.word_class) or entries.word_class = '' group by id)"""
_ATTACH_FORMS_AND_INDEX = f"""
create index by_key on entries (key);
create index tagged_by_key on tagged_forms (key);
create index sounds_by_key on sounds (key);
update entries set inflections = joined_lists(inflections, lists)
    from {_LENT.format("loose_forms")} as lent where lent.id = entries.id;
insert into extras select id, '[]', joined_lists('[]', lists), '[]'
    from {_LENT.format("loose_spellings")} where true
    on conflict do update set spellings = joined_lists(spellings, excluded.spellings);
insert into glosses select * from loose_glosses order by 1, 2;
insert into forms select value, entries.id
    from entries, json_each(stems_of(entries.key, inflections))
    where inflections != '[]' order by 1, 2;
insert or ignore into spellings select spelling_key(value), entry
    from extras, json_each(spellings) where spellings != '[]' order by 1, 2;
insert or ignore into phrases select value, entries.key
    from entries, json_each(words_of(entries.key)) where entries.key glob '*[ -]*' order by 1, 2;
"""
_LONGEST_GLOSS, _LONGEST_ENDING = 30, 2
_ENTRIES_A_BATCH = 500


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


class _Writer:
    """Turns entries into the rows of all tables."""

    def __init__(self) -> None:
        self.rows: defaultdict[str, list[tuple[object, ...]]] = defaultdict(list)
        self.tag_ids: defaultdict[str, int] = defaultdict(count().__next__)
        self.entry_count = self.sound_count = 0

    def add(self, entry: Entry) -> None:
        key, rows, ids = key_of(entry.word), self.rows, self.tag_ids
        if entry.form_tags:
            forms = [(form, ids[tags]) for form, tags in entry.form_tags]
            rows["tagged_forms"].append((key, entry.word_class, _json(forms)))
        if entry.pitch or (entry.pronunciation and not entry.senses):
            rows["sounds"].append((key, entry.pronunciation, _json(entry.pitch)))
            self.sound_count += 1
        if entry.senses:
            self._add_senses(key, entry)
            return
        if entry.inflections:
            rows["loose_forms"].append((key, entry.word_class, _json(entry.inflections)))
        if entry.spellings:
            rows["loose_spellings"].append((key, entry.word_class, _json(entry.spellings)))

    def _add_senses(self, key: str, entry: Entry) -> None:
        self.entry_count += 1
        number, rows = self.entry_count, self.rows
        senses = [(s.definition, s.gloss, s.examples, s.synonyms, *s.broader) for s in entry.senses]
        grammar = entry.word_class, entry.gender, _json(entry.inflections), entry.pronunciation
        rows["entries"].append((number, key, entry.word, _json(senses), *grammar))
        items = all_glosses(entry.senses)
        rows["loose_glosses"] += [(item, number) for item in items if len(item) <= _LONGEST_GLOSS]
        if entry.recording:
            rows["recordings"].append((number, entry.recording))
        if any(extras := (entry.principal_parts, entry.spellings, entry.labels)):
            rows["extras"].append((number, *map(_json, extras)))
        if entry.pronunciation and is_unspaced(entry.pronunciation):
            rows["spellings"].append((spelling_key(entry.pronunciation), number))

    def flush(self, db: sqlite3.Connection) -> None:
        for table, rows in self.rows.items():
            if rows:
                db.executemany(f"insert into {table} values ({','.join('?' * len(rows[0]))})", rows)
        self.rows.clear()


def _joined_lists(first: str, others: str) -> str:
    """One JSON list of all that is in a list and in others, which are parted by commas."""
    return _json(list(dict.fromkeys(chain(*orjson.loads(f"[{first},{others}]")))))


def _stems(key: str, forms: str) -> str:
    """The starts under which a word's forms are indexed."""
    length = min(max(LEAST_STEM, len(key) - _LONGEST_ENDING), LONGEST_STEM)
    return _json(list({form[:length] for form in keys_of(orjson.loads(forms))}))


def build_dictionary(path: Path, entries: Iterable[Entry]) -> int:
    """Write a new file. Return the number of its entries, or if it has none, of its sounds.

    An entry without senses only lends its forms, spellings and sound to the others of its word.
    """
    with writing_database(path, FORMAT, _SCHEMA) as db:
        writer = _Writer()
        for number, entry in enumerate(entries, 1):
            writer.add(entry)
            if number % _ENTRIES_A_BATCH == 0:
                writer.flush(db)
        writer.flush(db)
        db.executemany("insert into tags values (?,?)", enumerate(writer.tag_ids))
        db.create_function("joined_lists", 2, _joined_lists)
        db.create_function("stems_of", 2, _stems)
        db.create_function("spelling_key", 1, spelling_key)
        db.create_function("words_of", 1, lambda key: _json(phrase_words(key)))
        db.executescript(_ATTACH_FORMS_AND_INDEX)
    return writer.entry_count or writer.sound_count


def set_about(path: Path, facts: Mapping[str, str]) -> None:
    """Store facts about a file that was just built, and is not in the library yet."""
    with writing_database(path, FORMAT, "") as db:
        db.execute("insert into about values (?)", [json.dumps(facts)])
