"""Writing a dictionary's SQLite file, which `store` reads."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ..files.database import writing_database
from ..language.tokens import is_unspaced
from .entry import Entry
from .glosses import glosses
from .store import FORMAT, as_json, key_of, phrase_words, spelling_key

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
create table about (facts);
create temp table loose_forms (key, word_class, form);
create temp table loose_spellings (key, word_class, form);
"""
_LENT = """(select id, json_group_array(form) as forms from {} as loose join entries using (key)
    where loose.word_class in ('', entries.word_class) or entries.word_class = '' group by id)"""
_ATTACH_FORMS_AND_INDEX = f"""
create index by_key on entries (key);
create index tagged_by_key on tagged_forms (key);
create index sounds_by_key on sounds (key);
update entries set inflections = joined_lists(inflections, lent.forms)
    from {_LENT.format("loose_forms")} as lent where lent.id = entries.id;
insert into extras select id, '[]', joined_lists('[]', forms), '[]'
    from {_LENT.format("loose_spellings")} where true
    on conflict do update set spellings = joined_lists(spellings, excluded.spellings);
insert into glosses
    select value, entries.id from entries, json_each(short_glosses(senses)) order by 1, 2;
insert or ignore into forms
    select key_of(value), entries.id from entries, json_each(inflections) order by 1, 2;
insert or ignore into spellings
    select spelling_key(value), entry from extras, json_each(spellings) order by 1, 2;
insert or ignore into phrases select value, entries.key
    from entries, json_each(words_of(entries.key)) where entries.key glob '*[ -]*' order by 1, 2;
"""
_LONGEST_GLOSS = 30


def _listed(texts: tuple[str, ...]) -> str:
    return as_json(texts) if texts else "[]"


class _Writer:
    """Turns entries into rows, and writes what is kept beside them."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.tag_ids: dict[str, int] = {}
        self.sound_count = 0

    def rows(self, entries: Iterable[Entry]) -> Iterator[tuple[object, ...]]:
        number = 0
        for entry in entries:
            key = key_of(entry.word)
            if entry.form_tags:
                self._add_tags(key, entry)
            if entry.pitch or (entry.pronunciation and not entry.senses):
                row = key, entry.pronunciation, as_json(entry.pitch)
                self._db.execute("insert into sounds values (?,?,?)", row)
                self.sound_count += 1
            if entry.senses:
                number += 1
                self._add_extras(number, entry)
                senses = [
                    (s.definition, s.gloss, s.examples, s.synonyms, *s.broader)
                    for s in entry.senses
                ]
                grammar = entry.word_class, entry.gender, _listed(entry.inflections)
                yield number, key, entry.word, as_json(senses), *grammar, entry.pronunciation
                continue
            for table, forms in (("forms", entry.inflections), ("spellings", entry.spellings)):
                if forms:
                    loose = ((key, entry.word_class, form) for form in forms)
                    self._db.executemany(f"insert into loose_{table} values (?,?,?)", loose)

    def _add_tags(self, key: str, entry: Entry) -> None:
        ids = self.tag_ids
        forms = [(form, ids.setdefault(tags, len(ids))) for form, tags in entry.form_tags]
        row = key, entry.word_class, as_json(forms)
        self._db.execute("insert into tagged_forms values (?,?,?)", row)

    def _add_extras(self, number: int, entry: Entry) -> None:
        if any(extras := (entry.principal_parts, entry.spellings, entry.labels)):
            self._db.execute("insert into extras values (?,?,?,?)", (number, *map(_listed, extras)))
        if entry.pronunciation and is_unspaced(entry.pronunciation):
            reading = spelling_key(entry.pronunciation), number
            self._db.execute("insert into spellings values (?,?)", reading)


def _joined_lists(first: str, second: str) -> str:
    return as_json(list(dict.fromkeys(json.loads(first) + json.loads(second))))


def _short_glosses(senses: str) -> str:
    items = glosses(", ".join(sense[1] for sense in json.loads(senses)))
    return as_json([gloss for gloss in items if len(gloss) <= _LONGEST_GLOSS])


def build_dictionary(path: Path, entries: Iterable[Entry]) -> int:
    """Write a new file. Return the number of its entries, or if it has none, of its sounds.

    An entry without senses only lends its forms, spellings and sound to the others of its word.
    """
    with writing_database(path, FORMAT, _SCHEMA) as db:
        writer = _Writer(db)
        insert = "insert into entries values (?,?,?,?,?,?,?,?)"
        count = db.executemany(insert, writer.rows(entries)).rowcount
        db.executemany("insert into tags values (?,?)", enumerate(writer.tag_ids))
        db.create_function("joined_lists", 2, _joined_lists)
        db.create_function("short_glosses", 1, _short_glosses)
        db.create_function("key_of", 1, key_of)
        db.create_function("spelling_key", 1, spelling_key)
        db.create_function("words_of", 1, lambda key: as_json(phrase_words(key)))
        db.executescript(_ATTACH_FORMS_AND_INDEX)
    return count or writer.sound_count


def set_about(path: Path, facts: Mapping[str, str]) -> None:
    """Store facts about a file that was just built, and is not in the library yet."""
    with writing_database(path, FORMAT, "") as db:
        db.execute("insert into about values (?)", [json.dumps(facts)])
