"""A stand-in for wty-es-en.zip, the Wiktionary download for Spanish, and the cost of its import.

The real file of September 2026 is 349 MB unpacked, in 64 banks of up to 25,000 rows, most of
which only name a form's lemma. Here the words and glosses are those of a Wiktionary StarDict, and
the layout is the publisher's. Some nouns and verbs come again with a prefix, to fill it. Every verb
takes the endings of "vivir", and etymologies and examples are any sentences, so only the nouns and
adjectives are fit for cards.
"""

import json
import random
import time
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from cloze_ai.dictionary.entry import Entry
from cloze_ai.dictionary.readers import read_dictionary
from cloze_ai.files.documents import read_lines
from cloze_ai.library import Library

from .data import CACHE, DATA

Row = list[object]
_ROWS_A_BANK = 25_000
_TAGS = {"noun": "n", "verb": "v", "adjective": "adj", "adverb": "adv", "name": "name"}


def node(tag: str, kind: str, content: object) -> dict[str, object]:
    return {"tag": tag, **({"data": {"content": kind}} if kind else {}), "content": content}


def _plural(word: str) -> str:
    return word + ("s" if word[-1] in "aeo" else "es")


def _details(kind: str, text: str) -> object:
    parts = [node("summary", "summary-entry", kind), node("div", f"{kind}-content", text)]
    return node("details", f"details-entry-{kind}", parts)


def _example(text: str) -> object:
    first, _, rest = text.partition(" ")
    bold = [node("span", "bold-text", first), f" {rest}"]
    sides = [node("div", f"example-sentence-{side}", bold) for side in "ab"]
    box = node("div", "extra-info", node("div", "example-sentence", sides))
    summary = node("summary", "summary-entry", "1 example")
    return node("details", "details-entry-examples", [summary, box])


def _sense(text: str, texts: Sequence[str], chance: random.Random) -> object:
    data = {"content": "tag", "category": "variety"}
    tag = {"tag": "span", "title": "colloquial", "data": data, "content": "col"}
    tags = [node("div", "tags", [tag])] if chance.random() < 0.3 else []
    examples = [_example(chance.choice(texts))] if chance.random() < 0.15 else []
    return node("li", "", [node("div", "", [*tags, text, *examples])])


def lemma_row(entry: Entry, texts: Sequence[str], chance: random.Random) -> Row:
    """An entry as the publisher lays it out, with some of the `texts` for what the entry lacks."""
    word, tag = entry.word, _TAGS.get(entry.word_class, "")
    preamble = [_details("Grammar", f"{word} (plural {_plural(word)})" if tag == "n" else word)]
    if chance.random() < 0.6:
        preamble.append(_details("Etymology", " ".join(chance.choices(texts, k=6))))
    content = [
        node("div", "", [node("div", "preamble", preamble)]),
        node("ol", "glosses", [_sense(sense.text, texts, chance) for sense in entry.senses]),
    ]
    if chance.random() < 0.15:
        synonyms = node("ul", "synonyms-list", [node("li", "synonym-item", word[::-1])])
        content.append(node("div", "synonyms", [node("div", "synonyms-label", "Syn."), synonyms]))
    pages = {
        "Wiktionary": f"https://en.wiktionary.org/wiki/{word}#Spanish",
        "Kaikki": f"https://kaikki.org/dictionary/Spanish/meaning/{word[0]}/{word[:2]}/{word}.html",
    }
    first, second = ({"tag": "a", "href": url, "content": name} for name, url in pages.items())
    content.append(node("div", "backlink", [first, " | ", second]))
    return [word, "", tag, tag, 0, [{"type": "structured-content", "content": content}], 0, ""]


def form_row(form: str, lemma: str, rule: str, tags: Iterable[str]) -> Row:
    return [form, "", "non-lemma", rule, 0, [[lemma, [tag]] for tag in tags], 0, ""]


def _form_rows(entries: Iterable[Entry]) -> Iterator[Row]:
    sample = DATA / "formats/dictionaries/wty/es-en-main/term_bank_2.json"
    rows = [row for row in json.loads(sample.read_bytes()) if row[5][0][0] == "vivir"]
    verb = [(row[0][3:], [item[1][0] for item in row[5]]) for row in rows]
    for entry in entries:
        word, rule = entry.word, _TAGS.get(entry.word_class, "")
        if entry.word_class == "verb":
            yield from (form_row(word[:-2] + end, word, rule, tags) for end, tags in verb)
        if entry.word_class in ("noun", "adjective"):
            yield form_row(_plural(word), word, rule, ["plural"])
        if entry.word_class == "adjective" and word.endswith("o"):
            yield form_row(f"{word[:-1]}a", word, rule, ["feminine singular"])
            yield form_row(f"{word[:-1]}as", word, rule, ["feminine plural"])


def write_yomitan(path: Path, source: str, target: str, *groups: Iterable[Row]) -> Path:
    """A zip in which each group of rows begins a new bank."""
    index = {"title": path.stem, "format": 3, "sourceLanguage": source, "targetLanguage": target}
    numbers = count(1)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("index.json", json.dumps(index))
        for rows in map(iter, groups):
            while bank := list(islice(rows, _ROWS_A_BANK)):
                text = json.dumps(bank, ensure_ascii=False, separators=(",", ":"))
                archive.writestr(f"term_bank_{next(numbers)}.json", text)
    return path


def spanish_wiktionary(every: int = 1) -> Path:
    """The stand-in with one in `every` words. It is made once."""
    path = CACHE / "stand-ins" / f"wty-es-en-{every}.zip"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        listed = read_dictionary(DATA / "formats/dictionaries/stardict-es-en.tar.gz", "es")
        entries = [entry for entry in listed if entry.senses]
        nouns = [entry for entry in entries if entry.word_class == "noun"][::2]
        verbs = [entry for entry in entries if entry.word_class == "verb"][::9]
        entries += [replace(entry, word=f"ultra{entry.word}") for entry in nouns + verbs]
        entries = entries[::every]
        pairs = read_lines(DATA / "world/es/tatoeba-pairs.txt.xz")
        texts, chance = [line.split("\t")[1] for line in pairs], random.Random(0)
        lemmas = (lemma_row(entry, texts, chance) for entry in entries)
        forms = _form_rows(entries)
        write_yomitan(path.with_suffix(".part"), "es", "en", lemmas, forms).replace(path)
    return path


@click.command()
@click.option("--every", default=1, help="Take one in so many words.")
def main(every: int) -> None:
    """Run it twice: the first run makes the file, which counts in its memory."""
    import resource  # Windows lacks it, and tests use this module

    path = spanish_wiktionary(every)
    with zipfile.ZipFile(path) as archive:
        sizes = [member.file_size for member in archive.infolist()[1:]]
    click.echo(
        f"{path.stat().st_size / 1e6:.1f} MB, {sum(sizes) / 1e6:.0f} MB in {len(sizes)} banks"
    )
    with TemporaryDirectory() as home:
        library, start = Library(Path(home)), time.process_time()
        entries = library.import_dictionary(path, "es").kept
        seconds, stored = time.process_time() - start, library.items("dictionary")[0].size
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    click.echo(f"{entries:,} entries in {seconds:.1f} CPU s and {memory:.0f} MB of memory")
    click.echo(f"{stored / 1e6:.0f} MB stored")


if __name__ == "__main__":
    main()
