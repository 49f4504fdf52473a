"""Writing a corpus's SQLite files."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..files.damage import Damaged
from ..files.database import kept_open, reading_database, writing_database
from ..files.drop_reasons import DropCounts, DropReason
from ..files.progress import Progress, no_progress
from ..language.tokens import fold, sentence_key
from .damaged_text import drop_reason, noise_score
from .packed_tags import TagPacker
from .search import FORMAT, CorpusFile, indexed_text
from .sentence import NO_ORIGIN, Sentence

SMALL = 20_000
"""A file of so many sentences is written anew in half a second."""
_FEW, _FEW_SHARE = 2000, 0.01
"""Looking for a sentence in a corpus takes some tens of times as long as writing it again."""
_TELLING_WORDS = 4
"""A sentence is looked for by its longest words, as the index is slow with the commonest."""
_BATCH = 50_000
# Translated sentences have the lowest row ids, and then ids rise with the noise score. So the first
# hits of a search are the likeliest to be good.
_SCHEMA = """
pragma auto_vacuum = full;
create table sentences (id integer primary key, text, origin, translation, tags);
create table origins (id integer primary key, title, date, url, clip);
create table codes (id integer primary key, code);
create virtual table words using fts5(
    text, content='', detail=none, columnsize=0, tokenize='unicode61 remove_diacritics 0');
insert into words (words, rank) values ('automerge', 16);
create temp table staged (key, noise, text, origin, translation, tags);
create temp table staged_origins (id integer primary key, title, date, url, clip);
"""
# Python takes several times as long to bind None.
_STAGE = "insert into staged values (?, ?, ?, nullif(?, 0), ?, nullif(?, 0))"
_STAGE_ORIGIN = "insert into staged_origins values (?, ?, ?, ?, nullif(?, 0))"


@dataclass(frozen=True)
class Tally:
    kept: int
    """The number of new sentences."""
    total: int
    dropped: DropCounts
    translated: int = 0
    """The number of earlier sentences that got a translation."""
    filmed: int = 0
    """The number of earlier sentences that got a clip, or another one."""
    is_addition: bool = False
    """Whether the file belongs at the earlier one's `added_path`, and not in its place."""

    def merged_as(self, merge: "Tally") -> "Tally":
        """This import's tally, once its file was added to another."""
        kept = min(self.kept, merge.kept)
        dropped = self.dropped + Counter({DropReason.REPEATED: self.kept - kept})
        return replace(merge, kept=kept, dropped=dropped)


def _earlier_rows(path: Path | None, query: str, first: type = str) -> Iterator[Any]:
    """The rows of an earlier file, whose first column is of the type `first`.

    This is a generator, so that a failure to write is not taken for damage to that file.
    """
    if path:
        with reading_database(path, FORMAT) as db:
            for row in db.execute(query):
                if not isinstance(row[0], first):
                    raise Damaged(path)
                yield row


def _restaged_rows(earlier: Path | None, progress: Progress) -> Iterator[tuple[object, ...]]:
    query = "select text, origin, translation, tags from sentences"
    for count, row in enumerate(_earlier_rows(earlier, query)):
        if count % 1000 == 0:
            progress(0)
        yield hash(sentence_key(row[0])), noise_score(row[0]), *row


def _staged_rows(
    db: sqlite3.Connection, sentences: Iterable[Sentence], packer: TagPacker, dropped: DropCounts
) -> Iterator[tuple[object, ...]]:
    origin, origin_id = NO_ORIGIN, 0
    for sentence in sentences:
        text = sentence.text
        if reason := drop_reason(text):
            dropped[reason] += 1
            continue
        if sentence.origin is not origin and sentence.origin != origin:
            origin = sentence.origin
            clip = origin.clip.packed() if origin.clip else 0
            fields = (None, origin.title, origin.date, origin.url, clip)
            origin_id = db.execute(_STAGE_ORIGIN, fields).lastrowid or 0
        tags = packer.pack(sentence) if sentence.tags else 0
        key = hash(sentence_key(text))
        yield key, noise_score(text), text, origin_id, sentence.translation, tags


def _take_translations(db: sqlite3.Connection, earlier: int) -> int:
    """Give a sentence the translation of a repeat of it, and that one's credit if it has none.

    Their last signs must agree, or a question could translate a statement. Returns how many of the
    first `earlier` sentences got one.
    """
    kinds = "select count(distinct translation = '') from staged"
    if db.execute(kinds).fetchone()[0] < 2:
        return 0
    changed = db.execute(
        """update staged
        set translation = other.translation, origin = ifnull(staged.origin, other.origin)
        from (select key, substr(text, -1) as sign, translation, origin, min(rowid) from staged
            where translation != '' group by key, sign) as other
        where staged.translation = '' and staged.key = other.key
            and substr(staged.text, -1) = other.sign
        returning rowid"""
    )
    return sum(rowid <= earlier for (rowid,) in changed)


def _take_clips(db: sqlite3.Connection, earlier: int) -> int:
    """Give each of the first `earlier` sentences the clip of a new repeat of it, and count them.

    So importing a film adds sound to its subtitles, and mended subtitles bring their times. A
    sentence with a link keeps that credit.
    """
    if not db.execute("select 1 from staged_origins where clip not null").fetchone():
        return 0
    return db.execute(
        """update staged set origin = new.origin
        from (select text, origin, clip, min(staged.rowid)
            from staged join staged_origins on id = origin
            where staged.rowid > ?1 and clip not null group by text) as new
        where staged.rowid <= ?1 and staged.text = new.text and not exists (select 1
            from staged_origins where id = staged.origin and (url != '' or clip = new.clip))""",
        [earlier],
    ).rowcount


def _sort_and_index(db: sqlite3.Connection, progress: Progress) -> int:
    progress(0)
    total = db.execute(
        """insert into sentences (text, origin, translation, tags)
        select text, origin, translation, tags from staged
        where rowid in (select min(rowid) from staged group by key)
        order by translation = '', noise, rowid"""
    ).rowcount
    db.execute(
        """insert into origins select * from staged_origins
        where id in (select origin from sentences where origin not null)"""
    )
    db.create_function("indexed_text", 1, indexed_text, deterministic=True)
    for start in range(0, total, _BATCH):
        progress(start / total)
        db.execute(
            """insert into words (rowid, text)
            select id, indexed_text(text) from sentences where id > ? limit ?""",
            (start, _BATCH),
        )
    # A search looks each spelling up in each of the index's parts, so make them one.
    db.execute("insert into words (words) values ('optimize')")
    return total


def build_corpus(
    path: Path,
    sentences: Iterable[Sentence],
    earlier: Path | None = None,
    progress: Progress = no_progress,
    adds_to: int = 0,
) -> Tally:
    """Write the sentences of the corpus file `earlier`, and new ones, without repeats.

    `progress` follows the indexing, which starts when all sentences have been read. `adds_to`
    is the count of the main file, if this is to be the small file beside it.
    """
    dropped: DropCounts = Counter()
    with writing_database(path, FORMAT, f"{_SCHEMA} pragma application_id = {adds_to}") as db:
        origins = _earlier_rows(earlier, "select *, 0 from origins", int)  # `clip` is optional
        db.executemany(_STAGE_ORIGIN, (row[:5] for row in origins))
        before = db.executemany(_STAGE, _restaged_rows(earlier, progress)).rowcount
        codes = _earlier_rows(earlier, "select code from codes order by id")
        packer = TagPacker(code for (code,) in codes)
        added = CorpusFile(earlier).added_sentences() if earlier else ()
        before += db.executemany(_STAGE, _staged_rows(db, added, packer, Counter())).rowcount
        (distinct,) = db.execute("select count(distinct key) from staged").fetchone()
        offered = db.executemany(_STAGE, _staged_rows(db, sentences, packer, dropped)).rowcount
        filmed = _take_clips(db, before)
        translated = _take_translations(db, before)
        total = _sort_and_index(db, progress)
        db.executemany("insert into codes values (?,?)", enumerate(packer.codes))
    dropped[DropReason.REPEATED] = distinct + offered - total
    return Tally(total - distinct, total, +dropped, translated, filmed)


def _stored(sentence: Sentence, corpus: CorpusFile) -> Sentence | None:
    """The corpus's copy of a sentence. One that is cut into other words is missed."""
    key, words = sentence_key(sentence.text), fold(sentence.text).split()
    slots = [[word] for word in sorted(words, key=len)[-_TELLING_WORDS:]]
    with closing(corpus.find(slots, (len(words), len(words)))) as rows:
        return next((unpack() for text, unpack in rows if sentence_key(text) == key), None)


@kept_open()
def _new_ones(
    sentences: list[Sentence], corpus: CorpusFile, progress: Progress
) -> list[Sentence] | None:
    """The sentences that a corpus lacks. None if another may bring it a translation or a clip."""
    new = []
    for sentence in sentences:
        progress(0)
        clip = sentence.origin.clip
        if drop_reason(sentence.text) or not (stored := _stored(sentence, corpus)):
            new.append(sentence)
        elif (sentence.translation and not stored.translation) or clip not in (
            None,
            stored.origin.clip,
        ):
            return None
    return new


def grow_corpus(
    path: Path, sentences: Iterable[Sentence], earlier: Path, progress: Progress = no_progress
) -> Tally:
    """Like `build_corpus`, but of a large corpus that gets few sentences only the small file."""
    corpus, rest = CorpusFile(earlier), iter(sentences)
    in_main, *others = corpus.counts().values()
    in_added = sum(others)
    room = min(max(_FEW, int(_FEW_SHARE * in_main)), SMALL - in_added) if in_main > SMALL else 0
    first = list(islice(rest, room + 1))
    if not 0 < len(first) <= room or (new := _new_ones(first, corpus, progress)) is None:
        return build_corpus(path, chain(first, rest), earlier, progress)
    tally = build_corpus(path, chain(corpus.added_sentences(), new), None, progress, in_main)
    dropped = tally.dropped + Counter({DropReason.REPEATED: len(first) - len(new)})
    return Tally(tally.total - in_added, in_main + tally.total, dropped, is_addition=True)
