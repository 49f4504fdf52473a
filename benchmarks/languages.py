"""How well a language works with no training, for each that has a data file.

With --blind FOLDER, first picks that nobody has read are written to sheets there, as in `blind`.
"""

import argparse
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from cloze_ai.corpus.search import CorpusFile
from cloze_ai.corpus.sentence import Sentence
from cloze_ai.files.documents import read_lines
from cloze_ai.language.building.turkish import infinitive
from cloze_ai.language.tags import CONTENT_CLASSES, word_class
from cloze_ai.language.tokens import fold, normalize
from cloze_ai.library import Library
from cloze_ai.suggest import Options, Reading
from cloze_ai.suggest.pipeline import suggest_word
from cloze_ai.suggest.resources import Resources, load_resources
from cloze_ai.suggest.search import Search
from cloze_ai.suggest.sentences.gaps import fair_gaps
from cloze_ai.suggest.sentences.sources import corpus_hits
from cloze_ai.suggest.words.known import is_worth_a_card
from cloze_ai.suggest.words.look_up import look_up
from cloze_ai.suggest.words.passage import Passage
from cloze_ai.suggest.words.query import Query
from cloze_ai.suggest.words.resolving import resolve

from .data import CACHE, DATA
from .installed import with_model
from .learner_library import learner_library
from .reader import Asked, answers_to, record, sheets, write_sheet

CODES = "sv", "en", "es", "fr", "de", "it", "pt", "nl", "ru", "ja", "zh"
_ONLY_GOLD = "ko", "tr"
"""These have no text or dictionary here but the treebank, so only their recall is measured."""
_GOLD = {
    "sv": "sv/test/talbanken-test.conllu.xz",
    "nl": "world/nl/alpino-test.conllu.xz",
    "ko": "world/ko/gsd-test.conllu.xz",
}
_KOREAN_WORD = re.compile(r"((?:XPN\+)?(?:(?:NNG|XR|XSN)\+)*)(VV|VA|XSV|XSA)?(?:\+|$)")
_COMMONEST, _BLIND = 500, 50

Gold = tuple[str, list[tuple[str, str, str]]]


def _files(code: str) -> tuple[Path, Path]:
    pairs = DATA / "world" / code / "tatoeba-pairs.txt.xz"
    text = pairs if pairs.exists() else pairs.with_name("commonvoice.txt.xz")
    return text, DATA / f"formats/dictionaries/stardict-{code}-en.tar.gz"


def _library(code: str) -> Library:
    if code in ("sv", "en"):
        return learner_library(code)
    library, (text, dictionary) = Library(CACHE / f"{code}-world"), _files(code)
    if not library.items("corpus"):
        library.import_corpus([text], code)
        if dictionary.exists():
            library.import_dictionary(dictionary, code)
    return library


def _korean_word(form: str, lemma: str, tags: str) -> tuple[str, str, str] | None:
    """GSD's word less its particles, or under its form in -다. None for other word classes."""
    parts, match = lemma.split("+"), _KOREAN_WORD.match(f"{tags}++")
    if not match or len(parts) != tags.count("+") + 1:
        return None
    head = "".join(parts[: match[1].count("+") + bool(match[2])])
    if match[2]:
        return form[0], f"{head}다", "verb" if match[2][-1] == "V" else "adjective"
    head = head.removesuffix("들")
    return (head, head, "noun") if head else None


def gold_of(path: Path, code: str) -> Iterator[Gold]:
    """Each text, with the form, lemma and class of its nouns, verbs and adjectives."""
    text, words = "", []
    for line in (*read_lines(path), ""):
        cells = line.split("\t")
        if line.startswith("# text = "):
            text = normalize(line.removeprefix("# text = "))
        elif len(cells) > 4 and code == "ko":
            words += filter(None, [_korean_word(cells[1], cells[2], cells[4])])
        elif len(cells) > 3 and cells[3] in ("NOUN", "VERB", "ADJ") and cells[2] != "_":
            # In Turkish a verb's lemma is its stem, and a participle is a noun or an adjective.
            is_verb = cells[3] == "VERB" or cells[4] in ("VN", "VJ") or "Polarity" in cells[5]
            if code == "tr" and is_verb:
                is_infinitive = cells[2].endswith(("mak", "mek"))
                words.append(
                    (cells[1], cells[2] if is_infinitive else infinitive(cells[2]), "verb")
                )
            else:
                words.append((cells[1], cells[2], word_class(cells[3])))
        elif not line and text:
            yield text, words
            text, words = "", []


def _finds(passage: Passage, word: tuple[str, str, str], resources: Resources) -> bool:
    """Whether a search for the lemma can put its gap on that form, or on a word that it opens."""
    form, lemma, own_class = word
    lemma = lemma.replace("_", "").replace("=", "")  # Alpino marks a compound's joints
    query = Query.parse(lemma, resources.language, "", Reading(lemma, own_class))
    if not query.is_searchable:
        return False
    target = resolve(query, resources)[0]
    if resources.language.code in _ONLY_GOLD:  # their index holds other terms than the tokens
        rows = CorpusFile(resources.corpora[0].path).find(target.slots)
        if not any(text in passage.text for text, _ in rows):
            return False
    gaps = passage.gap_spans(target.find(passage))
    held = [passage.text[start:end] for start, end in gaps]
    held += [
        t for t, own in zip(passage.tokens, passage.folded, strict=True) if own in target.slots[0]
    ]
    inflects = own_class != "noun"  # UD cuts off clitics, and the endings of Japanese
    return any(fold(t) == fold(form) or (inflects and fold(t).startswith(fold(form))) for t in held)


def recall(code: str, *, dev: bool = False) -> tuple[float, float] | None:
    """With the test text as the only corpus, and the share of forms that are their own lemma."""
    path = DATA / _GOLD.get(code, f"world/{code}/pud-test.conllu.xz")
    path = path.with_name("gsd-dev.conllu.xz") if dev else path
    return recall_in(list(gold_of(path, code)), code) if path.exists() else None


def findings(gold: list[Gold], code: str) -> list[bool]:
    """For each word in turn, whether its lemma finds it."""
    with TemporaryDirectory() as home:
        library = Library(Path(home))
        library.import_text("\n\n".join(text for text, _ in gold), code, name="raw")
        for item in () if code in _ONLY_GOLD else _library(code).items("dictionary"):
            (library.home / "dictionary").mkdir(exist_ok=True)
            (library.home / "dictionary" / item.path.parent.name).symlink_to(item.path.parent)
        resources = load_resources(library, code)
        passages = ((Passage(Sentence(text), resources.language), words) for text, words in gold)
        return [_finds(passage, word, resources) for passage, words in passages for word in words]


def recall_in(gold: list[Gold], code: str) -> tuple[float, float]:
    found = findings(gold, code)
    same = [fold(form) == fold(lemma) for _, words in gold for form, lemma, _ in words]
    return sum(found) / len(found), sum(same) / len(same)


def commonest(resources: Resources) -> list[str]:
    """By OpenSubtitles. A spelling that we cannot place counts as a content word."""
    language, found = resources.language, dict[str, None]()
    for line in read_lines(DATA / "world" / language.code / "opensubtitles-50k.txt.xz"):
        spelling = fold(line.partition(" ")[0])
        if spelling.isascii() if language.is_segmented else len(language.tokens(spelling)) > 1:
            continue
        own = max(look_up(spelling, resources).paradigms, key=lambda p: p.weight(spelling))
        if own.word_class in (*CONTENT_CLASSES, "") and is_worth_a_card(*own.key[:2], language):
            found[language.written(own.lemma, own.word_class)] = None
        if len(found) == _COMMONEST:
            break
    return list(found)


def _defined(resources: Resources) -> float | None:
    if not resources.dictionaries:
        return None
    asked = (Query.parse(word, resources.language) for word in commonest(resources))
    cards = [suggest_word(query, resources, Options(1, hurry=True)).suggestions for query in asked]
    return sum(bool(own and own[0].definition) for own in cards) / len(cards)


def first_card(code: str) -> str:
    """Three commands in an empty library."""
    (text, dictionary), word = _files(code), commonest(load_resources(_library(code), code))[100]
    with TemporaryDirectory() as home:
        start = time.perf_counter()
        for step in (["import", text], ["import-dictionary", dictionary], ["suggest", word]):
            command = [sys.executable, "-m", "cloze_ai.cli", "--home", home, *step, "--lang", code]
            subprocess.run(command, check=True, capture_output=True)
        counts = (f"{item.count:,}" for item in Library(Path(home)).items(None, code))
        return f"{time.perf_counter() - start:.0f} s ({' + '.join(counts)})"


def _picks(code: str) -> dict[str, dict[Asked, str]]:
    """Words with one gap in both picks, drawn from the commonest."""
    resources = with_model(load_resources(_library(code), code), "multilingual")
    words, chance = commonest(resources), random.Random(1)
    picks: dict[str, dict[Asked, str]] = {"first pick": {}, "random match": {}}
    for word in chance.sample(words, len(words)):
        query = Query.parse(word, resources.language)
        search = Search.of(resources, resolve(query, resources)[0], Options())
        hits = list(corpus_hits(search, search.target.slots, 10**6))
        other = next(fair_gaps(chance.sample(hits, len(hits)), search), None)
        first = suggest_word(query, resources, Options()).suggestions[:1]
        if first and other and len(first[0].gaps) == len(other.places) == 1:
            picks["first pick"][Asked(first[0].sentence, first[0].gaps[0])] = word
            picks["random match"][Asked(other.passage.text, other.blank.spans[0])] = word
        if len(picks["first pick"]) == _BLIND:
            break
    return picks


def blind(code: str, folder: Path) -> None:
    (corpus,), picks = _library(code).items("corpus"), _picks(code)
    read = answers_to(code, "test", CorpusFile(corpus.path).texts())
    unread = {gap: word for own in picks.values() for gap, word in own.items() if gap not in read}
    folder.mkdir(parents=True, exist_ok=True)
    for number, sheet in enumerate(filter(None, sheets(unread))):
        path = folder / f"{code}-{number}.txt"
        write_sheet(path, sheet)
        if path.with_suffix(".out").exists():
            record(code, "test", dict.fromkeys(sheet, "pick"), path.with_suffix(".out"))
            path.with_suffix(".out").unlink()
    read = answers_to(code, "test", CorpusFile(corpus.path).texts())
    for name, own in picks.items():
        if all(gap in read for gap in own):
            print(f"{code}, {name}: {sum(read[g].guess == g.answer for g in own)} of {len(own)}")
        else:
            print(f"{code}, {name}: sheets in {folder} wait for their readers")


def _print_row(code: str, shares: Iterable[float | None]) -> None:
    print("|", " | ".join([code, *(f"{s:.1%}" if s else "" for s in shares)]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", default=(*CODES, *_ONLY_GOLD))
    parser.add_argument("--recall", action="store_true", help="only the recall of forms")
    parser.add_argument("--dev", action="store_true", help="only that, on a development set")
    parser.add_argument("--blind", type=Path, metavar="FOLDER")
    parser.add_argument("--time", action="store_true", help="from the files to the first card")
    asked = parser.parse_args()
    for code in asked.codes:
        if asked.recall or asked.dev or code in _ONLY_GOLD:
            if not (asked.blind or asked.time):
                _print_row(code, recall(code, dev=asked.dev) or ())
        elif asked.blind:
            blind(code, asked.blind)
        elif asked.time:
            print(code, first_card(code), flush=True)
        else:
            shares = *(recall(code) or (None, None)), _defined(load_resources(_library(code), code))
            _print_row(code, shares)


if __name__ == "__main__":
    main()
