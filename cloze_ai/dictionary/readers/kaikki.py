"""Wiktionary as kaikki.org publishes it: one JSON object a line, per word and word class."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ...files.documents import Document, signature
from ...files.read_errors import FormatError
from ...language.codes import wiktionary_codes
from ...language.tokens import has_han, is_unspaced, unmarked
from ..article import sense_of
from ..entry import Entry, Sense
from ..labels import class_of, gender_of
from ..wiktionary import pointer_in

_Record = dict[str, Any]


_NOTE = re.compile(r"(?:^\([^()]*\))? ?\[[^\[\]]*\]$")
_UNUSED = frozenset(("obsolete", "archaic", "misspelling", "nonstandard", "dialectal"))
_DERIVED = frozenset(
    {"agent", "diminutive", "augmentative", "noun-from-verb"}
    | {"abbreviation", "initialism", "acronym", "clipping"}
)
_NOT_FORMS = _UNUSED | _DERIVED | {"table-tags", "inflection-template", "class", "auxiliary"}
_NOT_FORMS |= {"alternative", "variant", "affective", "counter", "romanization"}
_NOT_FORMS |= {"error-unrecognized-form"}
_NOT_FORMS |= {"canonical", "relational", "historical", "transliteration", "classifier", "also"}
_OTHER_WORDS = frozenset(("perfective", "imperfective", "adverb", "adjective", "noun"))
"""A head line names related words with only these tags."""
_OTHER_SCRIPT = frozenset(("Simplified-Chinese", "Simplified Chinese", "Traditional-Chinese"))
_PHRASE_LISTS = "derived", "expressions", "idioms", "proverbs"
_LABELS = frozenset(("transitive", "intransitive"))
_MOST_PRINCIPAL_PARTS = 6
_ELIDED = re.compile(r"\w{1,2}['’]")
# Each edition names languages in its own, so these mark the entries that it does not translate.
_OWN_NAMES = frozenset(
    {"english", "svenska", "deutsch", "français", "español", "italiano", "nederlands", "português"}
    | {"język polski", "čeština", "türkçe", "русский", "νέα ελληνικά", "kurmancî", "tiếng việt"}
    | {"bahasa indonesia", "bahasa melayu", "日本語", "한국어", "漢語", "ไทย"}
)

matches = signature(r"\A[\ufeff \t\r\n]*\{", ".jsonl")


def _tags(item: _Record) -> set[str]:
    return set(item.get("tags", ()))


def _lemmas(sense: _Record) -> list[str]:
    """The words of which this sense is only a form. "Fahrer" is a form of "fahren", and more."""
    if _tags(sense) & _DERIVED:
        return []
    if "alt_of" in sense and (pointer := pointer_in(sense["glosses"][-1])) and pointer.meaning:
        return []
    return [link["word"] for link in sense.get("form_of") or sense.get("alt_of") or ()]


def _meaning(sense: _Record) -> str:
    """A sense's last real gloss. Parents come first, and the last may be "[with genitive]"."""
    explained = next((x["extra"] for x in sense.get("form_of", ()) if "extra" in x), "")
    # What stands in brackets after a lemma is its romanisation.
    if explained and f"({explained}" not in sense["glosses"][-1]:
        return str(explained)
    labelled = reversed(sense.get("raw_glosses") or sense["glosses"])
    return next((meaning for text in labelled if (meaning := _NOTE.sub("", text))), "")


def _regions(sense: _Record, word: str) -> str:
    """A label with the regions of a Chinese sense, which may stand in its tags alone."""
    regions = [tag.replace("-", " ") for tag in sense.get("tags", ()) if tag[:1].isupper()]
    labelled = regions and has_han(word) and "raw_glosses" not in sense
    return f"({', '.join(regions)}) " if labelled else ""


def _sense(sense: _Record, record: _Record) -> Sense:
    examples = sorted(sense.get("examples", ()), key=lambda example: "ref" in example)
    number = sense.get("sense_index") if len(record["senses"]) > 1 else None
    shared = [
        synonym
        for synonym in record.get("synonyms", ())
        if len(record["senses"]) == 1 or (number and synonym.get("sense_index") == number)
    ]
    meaning = _regions(sense, record["word"]) + _meaning(sense)
    return replace(
        sense_of(meaning, monolingual=record.get("lang", "").lower() in _OWN_NAMES),
        examples=tuple(example.get("text", "") for example in examples),
        synonyms=tuple(synonym.get("word", "") for synonym in sense.get("synonyms", shared)),
    )


def _forms(record: _Record, tags: Iterable[str]) -> list[_Record]:
    return [form for form in record.get("forms", ()) if not _tags(form).isdisjoint(tags)]


def _inflections(record: _Record, gender: str) -> Iterator[_Record]:
    word = record["word"]
    for form in record.get("forms", ()):
        tags, text = _tags(form), form.get("form", "")
        counterpart = gender and gender_of(tags) not in ("", gender)
        related = tags and tags <= _OTHER_WORDS and "source" not in form
        # Tables also have each form in kana, and with its pronoun: "j'arrive".
        respelled = has_han(word) and not has_han(text)
        with_pronoun = _ELIDED.match(text) and not _ELIDED.match(word)
        if not (tags & _NOT_FORMS or counterpart or related or respelled or with_pronoun):
            yield form


def _tagged(spelling: str, item: _Record) -> tuple[tuple[str, str], ...]:
    tags = " ".join(tag for tag in item.get("tags", ()) if tag != "form-of")
    return ((spelling, tags),) if tags and "alt_of" not in item else ()


def _spellings(record: _Record) -> tuple[str, ...]:
    """The other ways to write a Japanese or Chinese word."""
    forms = _forms(record, _OTHER_SCRIPT | {"alternative"}) if is_unspaced(record["word"]) else []
    written = (form["form"] for form in forms if not _tags(form) & (_UNUSED | {"historical"}))
    return tuple(filter(is_unspaced, written))


def _entry(record: _Record, word_class: str, meanings: list[_Record]) -> Entry:
    tags = _tags(record).union(_tags(meanings[0]), *map(_tags, _forms(record, ["canonical"])))
    gender = gender_of(tags) if word_class == "noun" else ""
    forms = [form for form in _inflections(record, gender) if "form" in form]
    # Only the English edition tells a table's forms from those of the headword line.
    in_head: dict[frozenset[str], str] = {}
    for form in forms:
        if "source" not in form and "tags" in form:
            in_head.setdefault(frozenset(form["tags"]), form["form"])
    return Entry(
        record["word"],
        tuple(_sense(sense, record) for sense in meanings),
        word_class,
        gender,
        tuple(form["form"] for form in forms),
        _pronunciation(record),
        tuple(in_head.values()) if len(in_head) <= _MOST_PRINCIPAL_PARTS else (),
        _spellings(record),
        labels=tuple(sorted(tags & _LABELS)) if is_unspaced(record["word"]) else (),
        form_tags=tuple(pair for form in forms for pair in _tagged(form["form"], form)),
        recording=_recording(record),
    )


def _recording(record: _Record) -> str:
    """The first MP3 whose name ends in the word. Others are of a phrase, or of one of its uses."""
    ending = "-" + record["word"].lower()
    for sound in record.get("sounds", ()):
        if "mp3_url" in sound and (record.get("lang_code") != "zh" or "Mandarin" in _tags(sound)):
            name = str(sound.get("audio", "")).rpartition(".")[0].rstrip("0123456789")
            if name.lower().replace("_", " ").replace("’", "'").endswith(ending):
                return str(sound["mp3_url"])
    return ""


def _reading(record: _Record) -> str:
    """A word's reading in kana or pinyin."""
    for form in _forms(record, ["canonical"]):
        reading = str(record["word"])
        for kanji, kana in form.get("ruby", ()):
            reading = reading.replace(kanji, kana, 1)
        if not has_han(reading):
            return "" if reading == record["word"] else reading
    for sound in record.get("sounds", ()):
        if "Pinyin" in _tags(sound) and _tags(sound) <= {"Mandarin", "Standard", "Pinyin"}:
            return str(sound.get("zh_pron", sound.get("zh-pron", ""))).partition(" (")[0]
    forms = _forms(record, ["hiragana", "transliteration"])
    written = [str(form["form"]) for form in forms if "historical" not in _tags(form)]
    written += [sound.get("other", "") for sound in record.get("sounds", ())]
    return next((text for text in written if is_unspaced(text) and not has_han(text)), "")


def _pronunciation(record: _Record) -> str:
    word = record["word"]
    if is_unspaced(word):
        return _reading(record) if has_han(word) else ""
    stressed = (str(form["form"]) for form in _forms(record, ["canonical"]))
    sounds = (str(x["ipa"]).strip("/[]\\") for x in record.get("sounds", ()) if "ipa" in x)
    return next((x for x in stressed if x != word == unmarked(x)), "") or next(sounds, "")


def _entries(record: _Record) -> Iterator[Entry]:
    word, word_class = record["word"], class_of([record.get("pos", "")])
    senses = [sense for sense in record.get("senses", ()) if sense.get("glosses")]
    if meanings := [sense for sense in senses if not _lemmas(sense)]:
        meanings = [sense for sense in meanings if "obsolete" not in _tags(sense)] or meanings
        yield (entry := _entry(record, word_class, meanings))
        for form in _forms(record, _OTHER_SCRIPT):
            if form["form"] != word and not _tags(form) & _NOT_FORMS:
                other = Entry(form["form"], entry.senses, word_class, spellings=(word,))
                yield replace(other, pronunciation=entry.pronunciation)
    for sense in senses:
        if not (_tags(sense) & (_UNUSED | {"romanization"}) or (meanings and "alt_of" in sense)):
            for lemma in _lemmas(sense):
                tags = _tagged(word, sense)
                yield Entry(lemma, (), word_class, inflections=(word,), form_tags=tags)
    if record.get("pos") == "soft-redirect":
        yield from (Entry(lemma, (), inflections=(word,)) for lemma in record.get("redirects", ()))


def _listed_phrases(record: _Record) -> Iterator[Entry]:
    """The idioms and derived phrases that a record gives with a meaning."""
    for holder in (record, *record.get("senses", ())):
        for item in (item for key in _PHRASE_LISTS for item in holder.get(key, ())):
            word, gloss = item.get("word", ""), item.get("translation") or item.get("english")
            if gloss and " " in word:
                yield Entry(word, (Sense(gloss=gloss),))


def _records(document: Document, language: str) -> Iterator[_Record]:
    codes = wiktionary_codes(language)
    in_language = re.compile(rf'"lang_code":\s*"(?:{"|".join(map(re.escape, codes))})"')
    for number, line in enumerate(document.lines(), 1):
        if '"lang_code":' in line and line.endswith("}\n") and not in_language.search(line):
            continue
        try:
            record = json.loads(line) if line.strip() else {}
        except json.JSONDecodeError as error:
            raise FormatError(
                "line {line} is not JSON, or is cut short ({cause})", line=number, cause=error.msg
            ) from error
        if "word" in record and record.get("lang_code", min(codes)) in codes:
            yield record


def read(document: Document, language: str) -> Iterator[Entry]:
    """The entries, and last the phrases that have no record of their own."""
    defined, listed = set[str](), dict[str, Entry]()
    for record in _records(document, language):
        yield from _entries(record)
        if " " in record["word"]:
            defined.add(record["word"])
        for phrase in _listed_phrases(record):
            listed.setdefault(phrase.word, phrase)
    yield from (phrase for word, phrase in listed.items() if word not in defined)
