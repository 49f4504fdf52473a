"""Yomitan's term banks: plain glossaries, or the structured content of Jitendex and others."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count, islice
from pathlib import Path
from typing import Any

from ...files.documents import MAX_LINE, Document, documents, signature
from ...files.progress import Progress, in_steps
from ...files.read_errors import FormatError, reading
from ...language.tokens import is_unspaced
from ..article import article_entries
from ..entry import Entry
from ..labels import gender_of, labels_in
from ..wiktionary import codes_for, principal_parts
from .yomitan_content import class_of_tags, read_content

_LABELS = {
    "common": re.compile(r"P|⭐|★|priority\W*(?:form)?|(?:ichi|news|spec|gai)(?:\d+k?)?"),
    "transitive": re.compile("vt"),
    "intransitive": re.compile("vi"),
    "kana": re.compile("uk"),
    "affix": re.compile("(?:n-)?(?:suf|pref)|ctr"),
}

PART = re.compile(r"(?:term|tag|kanji)(?:_meta)?_bank_\d+\.json|index\.json")

_BANK = re.compile(r"term_bank_(\d+)\.json")
_BETWEEN = re.compile(r"[\s,]*")
_META_BANK = re.compile(r"term_meta_bank_\d+\.json")
_NO_FORM = re.compile(
    "roman|r[oō]maji|obsolete|archaic|misspell|nonstandard|diminutive|augmentative|relational"
    "|abbreviation|initialism|acronym|clipping|auxiliary"
)

_Waiting = tuple[float, Entry, list[str]]
"""A score, an entry, and its spellings, to which later rows add."""

matches = signature(r'\A\ufeff?\s*\[\s*\[\s*"')


def _terms(document: Document) -> Iterator[list[Any]]:
    """The items of one JSON array, which as a whole can be too large to parse."""
    pieces = document.pieces()
    decode = json.JSONDecoder().raw_decode
    buffer, position = next(pieces, "").removeprefix("["), 0
    while True:
        position = between.end() if (between := _BETWEEN.match(buffer, position)) else position
        if buffer.startswith("]", position):
            return
        try:
            term, position = decode(buffer, position)
        except json.JSONDecodeError as error:
            rest = buffer[position:]
            if len(rest) > MAX_LINE:
                raise FormatError("a term is too long") from error
            # Doubling keeps a long term from being parsed again for each piece.
            if not (more := "".join(islice(pieces, 1 + len(rest) // 30_000))):
                raise FormatError("broken or cut JSON ({cause})", cause=error.msg) from error
            buffer, position = rest + more, 0
        else:
            yield term


@lru_cache(10_000)
def _is_form(tags: str) -> bool:
    return not _NO_FORM.search(tags)


@lru_cache(10_000)
def _grammar(tags: str, rules: str) -> tuple[str, str]:
    """Class and gender. The first "n" says noun, and a second one neuter."""
    labels, ruled = labels_in(tags), labels_in(rules)
    rules_agree = len({class_of_tags([rule]) for rule in ruled} - {""}) == 1
    word_class = class_of_tags(labels) or (class_of_tags(ruled) if rules_agree else "")
    is_neuter = labels.count("n") > 1 or {"noun", "n"} <= {*labels}
    gender = gender_of([*labels, "neuter"] if is_neuter else labels)
    return word_class or ("noun" if gender else ""), gender


@lru_cache(10_000)
def _labels(tags: str) -> tuple[str, ...]:
    """`Entry.labels` from JMdict's tags."""
    every = tags.split()
    named = [label for label, tag in _LABELS.items() if any(map(tag.fullmatch, every))]
    is_word = any(class_of_tags([tag]) for tag in every if not _LABELS["affix"].fullmatch(tag))
    return tuple(label for label in named if not (label == "affix" and is_word))


def _downstep(position: int | str) -> int:
    """A pitch accent as a number. It may be given mora by mora, as "LHHL"."""
    return position.find("HL") + 1 if isinstance(position, str) else int(position)


def _sounds(word: str, kind: str, data: Any) -> Iterator[Entry]:
    """What a row of a meta bank says of a word's sound. Frequencies are left out."""
    if kind == "pitch":
        pitch = tuple(dict.fromkeys(_downstep(one["position"]) for one in data["pitches"]))
        if pitch:
            yield Entry(word, (), pronunciation=data["reading"] or word, pitch=pitch)
    elif kind == "ipa" and not is_unspaced(word):
        for one in data["transcriptions"][:1]:
            yield Entry(word, (), pronunciation=one["ipa"].strip("/[]\\"))


class _Banks:
    """Reads term banks. Japanese and Chinese words wait for the end, to be sorted by score."""

    def __init__(self, *, monolingual: bool) -> None:
        self._monolingual = monolingual
        self._scored: dict[str, list[_Waiting]] = {}
        self._spellings: dict[tuple[int, str], list[str]] = {}
        self._marks_kana = False

    def _entries(self, term: list[Any], meanings: list[Any]) -> Iterator[Entry]:
        word, spoken, tags = term[0], term[1], term[2] or ""
        word_class, gender = _grammar(tags, term[3])
        # JMdict has a row for each sense, and numbers them.
        lines, codes, head_line = read_content(meanings, one_sense=tags[:1].isdigit())
        term_tags = term[7] if isinstance(term[5], list) and term[7:] else ""
        labels = _labels(" ".join([tags, *codes, term_tags or ""]))
        in_kana = "kana" in labels
        self._marks_kana |= in_kana
        parts = principal_parts(head_line, word_class) if head_line else ()
        # The rows of one JMdict entry share a sequence number.
        sequence = term[6] if isinstance(term[5], list) and term[6:] else 0
        key, is_numbered = (sequence, spoken or word), isinstance(sequence, int) and sequence > 0
        spellings = self._spellings.setdefault(key, []) if is_numbered and is_unspaced(word) else []
        if word not in spellings:
            spellings.append(word)
        for entry in article_entries(word, lines, monolingual=self._monolingual):
            sound = spoken if spoken not in ("", word) else entry.pronunciation
            if not is_unspaced(word):
                named = word_class or entry.word_class, gender or entry.gender
                yield Entry(word, entry.senses, *named, (), sound, parts)
                continue
            # No gender: JMdict's "fem" is women's speech.
            grammar = entry.word_class or word_class, "", (), sound, parts
            entry = Entry(word, entry.senses, *grammar, labels=labels)
            self._scored.setdefault(word, []).append((term[4], entry, spellings))
            if in_kana and sound:
                self._add_in_kana(term[4], entry, spellings)

    def _add_in_kana(self, score: float, entry: Entry, spellings: list[str]) -> None:
        in_kana = replace(entry, word=entry.pronunciation, pronunciation="")
        self._scored.setdefault(in_kana.word, []).append((score, in_kana, spellings))
        if in_kana.word not in spellings:
            spellings.append(in_kana.word)

    def read(self, banks: Iterable[Document]) -> Iterator[Entry]:
        for document in banks:
            with reading(document.name):
                yield from self._bank(document)
        yield from self._waiting()

    def _bank(self, document: Document) -> Iterator[Entry]:
        """A bank's entries. Most rows only name a form's lemma, and are gathered cheaply."""
        forms: dict[tuple[str, str], list[tuple[str, str]]] = {}
        for term in _terms(document):
            if len(term) == 3:
                yield from _sounds(*term)
                continue
            # Version 1 has its glosses one by one at the end of the term.
            glossary = term[5] if isinstance(term[5], list) else term[5:]
            meanings = []
            for item in glossary:
                if not isinstance(item, list):
                    meanings.append(item)
                elif _is_form(tags := " ".join(item[1])):
                    word_class = _grammar(term[2] or "", term[3])[0]
                    forms.setdefault((item[0], word_class), []).append((term[0], tags))
            if meanings and not {"forms", "non-lemma"} & {*(term[2] or "").split()}:
                yield from self._entries(term, meanings)
        for (lemma, word_class), tagged in forms.items():
            inflections = tuple(dict.fromkeys(form for form, _ in tagged))
            form_tags = tuple(pair for pair in tagged if pair[1])
            yield Entry(lemma, (), word_class, inflections=inflections, form_tags=form_tags)

    def _waiting(self) -> Iterator[Entry]:
        """The words that waited. If none is marked as in kana, any with no homophone may be."""
        by_sound: dict[str, list[_Waiting]] = {}
        for scored in () if self._marks_kana else self._scored.values():
            for row in scored:
                if row[0] > 0 and is_unspaced(sound := row[1].pronunciation):
                    by_sound.setdefault(sound, []).append(row)
        for sound, rows in by_sound.items():
            if sound not in self._scored and len({entry.word for _, entry, _ in rows}) == 1:
                for row in rows:
                    self._add_in_kana(*row)
        for scored in self._scored.values():
            for _, entry, spellings in sorted(scored, key=lambda row: -row[0]):
                yield replace(entry, spellings=tuple(spellings)) if spellings[1:] else entry


def read(document: Document, language: str) -> Iterator[Entry]:
    return _Banks(monolingual=False).read([document])


def read_folder(folder: Path, language: str, progress: Progress) -> Iterator[Entry]:
    about = {}
    if (index := folder / "index.json").is_file():
        with reading(index), index.open("rb") as stream:
            about = json.loads(stream.read(MAX_LINE))
    if (source := about.get("sourceLanguage") or language) not in codes_for(language):
        raise FormatError(
            "this dictionary is for the language {source}, not {code}", source=source, code=language
        )
    monolingual = about.get("targetLanguage") in codes_for(language)
    banks = sorted((int(n[1]), p) for p in folder.iterdir() if (n := _BANK.fullmatch(p.name)))
    numbers = {number for number, _ in banks}
    first_absent = next(number for number in count(1) if number not in numbers)
    if first_absent < max(numbers, default=0):
        raise FormatError("term_bank_{number}.json is missing; fetch it again", number=first_absent)
    meta_banks = sorted(path for path in folder.iterdir() if _META_BANK.fullmatch(path.name))
    steps = in_steps([path for _, path in banks] + meta_banks, progress)
    opened = (document for path, share in steps for document in documents(path, share))
    yield from _Banks(monolingual=monolingual).read(opened)
