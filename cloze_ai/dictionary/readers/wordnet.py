"""WordNet's database files (WNDB), and WN-LMF, the XML of Open English WordNet and others.

The index of the former gives a word's senses, commonest first. In the XML, words precede synsets.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from ...files.documents import Document, read_lines, signature
from ...files.progress import Progress, in_steps, no_progress, part_of
from ...files.xml_records import xml_records
from ..article import sense_of
from ..entry import Entry, Sense
from ..labels import class_of
from .parts import mismatch

PART = re.compile(r"(?:data|index)\.(?:noun|verb|adj|adv|sense)|(?:noun|verb|adj|adv)\.exc")

_EXAMPLES = re.compile(r'[;:] +(?:e\.g\.,? )?"')
_EXAMPLE_END = re.compile(r'"(?: ?-[^"]*|[ ;]*)$')
_POSITION = re.compile(r"\((?:a|p|ip)\)$")

_CLASSES = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}
_CLASSES |= {"c": "conjunction", "p": "preposition"}

matches = signature("<LexicalResource")


def _lines(path: Path, progress: Progress) -> Iterator[str]:
    """A file's lines without the licence, which is indented."""
    return (line for line in read_lines(path, progress) if line[:1].strip())


def _words(fields: list[str]) -> tuple[str, ...]:
    words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
    return tuple(_POSITION.sub("", word).replace("_", " ") for word in words)


def _synset(line: str, synsets: dict[str, str]) -> tuple[Sense, bool]:
    """A synset's sense, with all its words as synonyms, and whether they are names."""
    head, _, gloss = line.partition(" | ")
    fields = head.split()
    has_kind = fields[2] == "n" and "@" in fields
    above = synsets.get(fields[fields.index("@") + 1]) if has_kind else None
    definition, *examples = _EXAMPLES.split(gloss.strip().replace("&amp;", "&").replace("`", "'"))
    sense = Sense(
        definition,
        examples=tuple(_EXAMPLE_END.sub("", example) for example in examples),
        synonyms=_words(fields),
        broader=_words(above.split(maxsplit=60)) if above else (),
    )
    return sense, "@i" in fields


def _irregular_forms(path: Path) -> dict[str, list[str]]:
    forms = defaultdict(list)
    if path.is_file() and path.stat().st_size:
        for line in _lines(path, no_progress):
            form, *lemmas = (word.replace("_", " ") for word in line.split())
            for lemma in lemmas:
                forms[lemma].append(form)
    return forms


def _read_class(data: Path, progress: Progress) -> Iterator[Entry]:
    label = data.suffix[1:]
    synsets = {line.partition(" ")[0]: line for line in _lines(data, part_of(progress, 0, 0.1))}
    forms = _irregular_forms(data.with_name(f"{label}.exc"))
    for line in _lines(data.with_name(f"index.{label}"), part_of(progress, 0.1, 1)):
        fields = line.split()
        lemma, offsets = fields[0].replace("_", " "), fields[6 + int(fields[3]) :]
        if len(offsets) != int(fields[2]) or not all(offset in synsets for offset in offsets):
            raise mismatch(data, f"index.{label}")
        # The index is in lower case, and lists "china" and "China" as one word.
        spellings: dict[tuple[str, bool], list[Sense]] = {}
        for sense, is_name in (_synset(synsets[offset], synsets) for offset in offsets):
            word = max((w for w in sense.synonyms if w.lower() == lemma), default=lemma)
            spellings.setdefault((word, is_name and not word.islower()), []).append(sense)
        for word, is_name in sorted(spellings, key=lambda key: key[0] != lemma):
            word_class = "name" if is_name else class_of([label])
            inflections = tuple(forms.get(word, ()))
            yield Entry(word, tuple(spellings[word, is_name]), word_class, "", inflections)


def read_folder(folder: Path, language: str, progress: Progress) -> Iterator[Entry]:
    labels = [x for x in ("noun", "verb", "adj", "adv") if any(folder.glob(f"*.{x}"))]
    for label, share in in_steps(labels, progress):
        yield from _read_class(folder / f"data.{label}", share)


def _xml_examples(element: Element) -> tuple[str, ...]:
    return tuple((e.text or "").strip().strip('"') for e in element.findall("Example"))


def _xml_entry(element: Element, lemma: Element) -> Entry:
    return Entry(
        lemma.attrib["writtenForm"],
        (),
        _CLASSES.get(lemma.get("partOfSpeech", ""), ""),
        inflections=tuple(form.attrib["writtenForm"] for form in element.findall("Form")),
        pronunciation=lemma.findtext("Pronunciation", ""),
    )


def read(document: Document, language: str) -> Iterator[Entry]:
    entries: list[tuple[Entry, list[tuple[str, tuple[str, ...]]]]] = []
    synsets: dict[str, Sense] = {}
    members, above = defaultdict(list), dict[str, str]()
    for *_, lexicon, element in xml_records(document, {"LexicalEntry", "Synset"}):
        is_asked = lexicon.get("language", language).partition("-")[0] == language
        if element.tag == "Synset":
            sense = sense_of(element.findtext("Definition", ""), monolingual=is_asked)
            examples = _xml_examples(element) if is_asked else ()
            synsets[element.attrib["id"]] = replace(sense, examples=examples)
            kind = element.find("SynsetRelation[@relType='hypernym']")
            if kind is not None and element.get("partOfSpeech") == "n":
                above[element.attrib["id"]] = kind.attrib["target"]
        elif is_asked and (lemma := element.find("Lemma")) is not None:
            links = [(s.attrib["synset"], _xml_examples(s)) for s in element.findall("Sense")]
            entries.append((entry := _xml_entry(element, lemma), links))
            for link in links:
                members[link[0]].append(entry.word)
    for entry, links in entries:
        senses = tuple(
            replace(
                known,
                examples=examples + known.examples,
                synonyms=tuple(members[synset]),
                broader=tuple(members[above.get(synset, "")]),
            )
            for synset, examples in links
            if (known := synsets.get(synset))
        )
        yield replace(entry, senses=senses)
