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
from ..article import MAX_DEPTH, Flattener, Line, article_entries, text_lines
from ..entry import Entry
from ..glosses import unusual_labels
from ..labels import class_of, gender_of, labels_in
from ..wiktionary import codes_for, principal_parts

_ASIDES = re.compile(
    r"(?:misc|field|dialect)-info|sense-note|lang-source|info-gloss|redirect-glossary|graphic"
    r"|notes|references|refGlosses|infoGlossary|sourceLanguages|formsTable|related-words"
)
_CLASSES = {"pn": "pron", "prt": "particle", "ptcl": "particle", "artic": "det", "adj-pn": "det"}
_CLASSES |= dict.fromkeys(("n-pr", "prop-n", "surn"), "name")
_LABELS = {
    "common": re.compile(r"P|⭐|★|priority\W*(?:form)?|(?:ichi|news|spec|gai)(?:\d+k?)?"),
    "transitive": re.compile("vt"),
    "intransitive": re.compile("vi"),
    "kana": re.compile("uk"),
    "affix": re.compile("(?:n-)?(?:suf|pref)|ctr"),
}
_KIND = re.compile(r"^(v)(?:[1-5kznr]|s-).*|^(adj|adv|n)-.*")

PART = re.compile(r"(?:term|tag|kanji)(?:_meta)?_bank_\d+\.json|index\.json")

_BANK = re.compile(r"term_bank_(\d+)\.json")
_BETWEEN = re.compile(r"[\s,]*")
_META_BANK = re.compile(r"term_meta_bank_\d+\.json")
_HEAD_LINE = {"content": "Grammar-content"}
_MAX_TRANSLATION = 40
_NO_FORM = re.compile(
    "roman|r[oō]maji|obsolete|archaic|misspell|nonstandard|diminutive|augmentative|relational"
    "|abbreviation|initialism|acronym|clipping|auxiliary"
)

_Waiting = tuple[float, Entry, list[str]]
"""A score, an entry, and its spellings, to which later rows add."""

matches = signature(r'\A\ufeff?\s*\[\s*\[\s*"')


def _class_of_tags(tags: list[str]) -> str:
    return class_of(_CLASSES.get(tag) or _KIND.sub(r"\1\2", tag) for tag in tags)


def _children(node: Any) -> list[Any]:
    content = node.get("content", node.get("text", ""))
    return content if isinstance(content, list) else [content]


def _shown_children(node: dict[str, Any], kind: str) -> list[Any]:
    children = _children(node)
    if kind == "glossary":  # the translations of one sense
        items = [_children(item) if isinstance(item, dict) else item for item in children]
        return [part for item in items for part in (", ", item)][1:]
    # An example is a sentence, and then its translation.
    return children[:1] if kind == "examples" and node.get("tag") == "ul" else children


def _head_line(preamble: dict[str, Any]) -> str:
    parts = (p for box in _children(preamble) if isinstance(box, dict) for p in _children(box))
    named = (p for p in parts if isinstance(p, dict) and p.get("data") == _HEAD_LINE)
    return next((text for part in named for text in _children(part) if isinstance(text, str)), "")


class _ContentFlattener(Flattener):
    """Turns a glossary's structured content, which is HTML as JSON, into lines."""

    def __init__(self, glossary: list[Any]) -> None:
        super().__init__()
        self.codes: list[str] = []
        self.head_line = ""
        self._tags: list[str] = []
        for item in glossary:
            self.walk(item)
            self.end_line()

    def _text(self, text: str) -> None:
        if self._tags and text.strip():
            self.end_line()
            self.lines.append(Line(_class_of_tags(self._tags) or "other", "grammar"))
            self._tags = []
        for number, line in enumerate(text.split("\n")):
            if number:
                self.end_line()
            self.handle_data(line)

    def walk(self, node: Any, depth: int = 0) -> None:
        if depth > MAX_DEPTH:
            raise RecursionError
        if isinstance(node, str):
            self._text(node)
        elif isinstance(node, list):
            for item in node:
                self.walk(item, depth + 1)
        else:
            self._element(node, depth)

    def _element(self, node: dict[str, Any], depth: int) -> None:
        data, tag = node.get("data", {}), node.get("tag", "div")
        kind = data.get("content", "")
        if "code" in data:
            self.codes.append(data["code"])
        if kind == "preamble":
            self.head_line = self.head_line or _head_line(node)
        elif "code" in data and kind in ("", "part-of-speech-info"):
            self._tags.append(data["code"])
        elif kind == "tags":
            titles = (item.get("title") for item in _children(node) if isinstance(item, dict))
            if labels := [title for title in titles if title in unusual_labels()]:
                self._text(f"({', '.join(labels)}) ")
        elif not _ASIDES.fullmatch(kind):
            self.handle_starttag(tag, [("class", " ".join(data.values()))])
            if not self.is_hidden:
                self.walk(_shown_children(node, kind), depth + 1)
            self.handle_endtag(tag)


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
    rules_agree = len({_class_of_tags([rule]) for rule in ruled} - {""}) == 1
    word_class = _class_of_tags(labels) or (_class_of_tags(ruled) if rules_agree else "")
    is_neuter = labels.count("n") > 1 or {"noun", "n"} <= {*labels}
    gender = gender_of([*labels, "neuter"] if is_neuter else labels)
    return word_class or ("noun" if gender else ""), gender


@lru_cache(10_000)
def _labels(tags: str) -> tuple[str, ...]:
    """`Entry.labels` from JMdict's tags."""
    every = tags.split()
    named = [label for label, tag in _LABELS.items() if any(map(tag.fullmatch, every))]
    is_word = any(_class_of_tags([tag]) for tag in every if not _LABELS["affix"].fullmatch(tag))
    return tuple(label for label in named if not (label == "affix" and is_word))


def _content(glossary: list[Any], *, one_sense: bool) -> tuple[list[Line], list[str], str]:
    """A glossary's lines, the tags inside it, and its headword line.

    Short strings are one sense.
    """
    if all(isinstance(x, str) and (one_sense or len(x) <= _MAX_TRANSLATION) for x in glossary):
        return text_lines(", ".join(glossary)), [], ""
    flattened = _ContentFlattener(glossary)
    return flattened.lines, flattened.codes, flattened.head_line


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
        lines, codes, head_line = _content(meanings, one_sense=tags[:1].isdigit())
        term_tags = term[7] if isinstance(term[5], list) and term[7:] else ""
        labels = _labels(" ".join([tags, *codes, term_tags or ""]))
        in_kana = "kana" in labels
        self._marks_kana |= in_kana
        parts = principal_parts(head_line, word_class)
        # The rows of one JMdict entry share a sequence number.
        sequence = term[6] if isinstance(term[5], list) and term[6:] else 0
        spellings = self._spellings.setdefault((sequence, spoken or word), []) if sequence else []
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
