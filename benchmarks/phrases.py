"""How many of a dictionary's phrases get a card of that phrase, with its definition.

A phrase counts as held by the corpus where two sentences have its words side by side, in their
order and each in any form that simplemma gives the same lemma. That owes nothing to the search.
"""

import argparse
import random
import re
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import replace
from functools import cache

import simplemma

from cloze_ai.corpus.search import CorpusFile
from cloze_ai.language.tokens import bracketed
from cloze_ai.library import Library
from cloze_ai.suggest import Options, Suggestion
from cloze_ai.suggest.pipeline import suggest_word
from cloze_ai.suggest.resources import Resources, load_resources
from cloze_ai.suggest.words.query import Query

from .data import CACHE
from .languages import _library
from .learner_library import is_for_tuning

_CODES = "sv", "en", "es", "de"
_DRAWN, _FEWEST_SENTENCES, _LONGEST = 50, 2, 6
_WORD = re.compile(r"[\w'-]+|[^\w\s]")


@cache
def _lemma(word: str, code: str) -> str:
    return simplemma.lemmatize(word, code).lower()


def _lemmas(text: str, code: str) -> tuple[str, ...]:
    """Spanish "darse" is the two words "se dar", as a sentence has them."""
    lemmas = []
    for word in _WORD.findall(text):
        if code == "es" and word.endswith(("arse", "erse", "irse")):
            lemmas.append(_lemma("se", code))
        lemmas.append(_lemma(word, code))
    return tuple(lemmas)


def held_phrases(library: Library, code: str) -> list[str]:
    """The headwords of several words that the corpora hold, names aside."""
    query = "select distinct word from entries where key like '% %' and word_class != 'name'"
    listed = defaultdict(list)
    with closing(sqlite3.connect(library.items("dictionary")[0].path)) as db:
        for (word,) in db.execute(query):
            if word.replace(" ", "").replace("'", "").isalpha():
                listed[_lemmas(word, code)].append(word)
    counts = Counter[tuple[str, ...]]()
    for item in library.items("corpus"):
        for text in CorpusFile(item.path).texts():
            lemmas = _lemmas(text, code)
            runs = {lemmas[i : i + n] for i in range(len(lemmas)) for n in range(2, _LONGEST + 1)}
            counts.update(runs & listed.keys())
    return sorted(listed[run][0] for run, count in counts.items() if count >= _FEWEST_SENTENCES)


def _verdict(phrase: str, card: Suggestion | None, resources: Resources) -> str:
    if not card:
        return "no card"
    if card.word.lower() != phrase.lower():
        return "another word"
    senses = (s for entries in resources.entries([phrase]) for e in entries for s in e.senses)
    said = {
        w for s in senses for w in _WORD.findall(" ".join([s.gloss, s.definition, *s.synonyms]))
    }
    shown = [word for word in _WORD.findall(card.definition or "") if word[0].isalpha()]
    if not shown:
        return "no definition"
    return "right" if 2 * sum(word in said for word in shown) > len(shown) else "another definition"


def measure(code: str, draw: int, *, is_dev: bool, shows_all: bool) -> None:
    library = _library(code)
    resources = load_resources(library, code)
    resources = replace(resources, starter=None, dictionaries=resources.dictionaries[:1])
    if not (path := CACHE / f"phrases-{code}.txt").exists():
        path.write_text("\n".join(held_phrases(library, code)), "utf-8")
    held = [
        phrase for phrase in path.read_text("utf-8").splitlines() if is_for_tuning(phrase) == is_dev
    ]
    verdicts = Counter[str]()
    first = random.Random(1).sample(held, _DRAWN)
    others = [phrase for phrase in held if phrase not in first]
    drawn = random.Random(draw).sample(others, min(_DRAWN, len(others))) if draw else first
    for phrase in drawn:
        query = Query.parse(phrase, resources.language)
        cards = suggest_word(query, resources, Options(1, hurry=True)).suggestions
        card = cards[0] if cards else None
        verdict = _verdict(phrase, card, resources)
        verdicts[verdict] += 1
        if verdict == "right" and card and card.is_doubtful:
            verdicts["right but doubtful"] += 1
        if shows_all or verdict != "right":
            shown = card and f"{card.word}: {bracketed(card.sentence, card.gaps)} {card.definition}"
            print(f"  {phrase} ({verdict}) {shown or ''}")
    print(f"{code}: {verdicts['right']} of {len(drawn)}, drawn from {len(held)}: {dict(verdicts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", default=_CODES)
    parser.add_argument("--dev", action="store_true", help="the phrases that are for tuning")
    parser.add_argument("--all", action="store_true", help="show the right cards too")
    parser.add_argument("--draw", type=int, default=0, help="other phrases than those of draw 0")
    asked = parser.parse_args()
    for code in asked.codes:
        measure(code, asked.draw, is_dev=asked.dev, shows_all=asked.all)


if __name__ == "__main__":
    main()
