"""How often a card's front names the form of a finite verb, and how often rightly.

Each finite verb and auxiliary of a treebank becomes a card as a learner's own sentence does: its
lemma is the query. The library has the treebank's plain text, a dictionary that tags no forms, and
no pretrained model. Only the front's text is read.

- Named: the front gives a tense or mood, a person and a number, and at most two such forms.
- Right: one of those has the treebank's mood, tense, person and number. A name without a mood
  is an indicative. What the treebank leaves out is not compared.
- Right, by the form alone: Spanish PUD gives Tense=Past to many an imperfect, and to the present
  "ha" of "ha dicho". Here the imperfect, and the present of "haber", are right for those too.
- Two forms: the front names two, as in "1st or 3rd person singular".

These last three are shares of the named.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from cloze_ai.corpus.sentence import Sentence
from cloze_ai.files.documents import read_lines
from cloze_ai.language.tokens import fold, normalize
from cloze_ai.library import Library
from cloze_ai.suggest import Options, Reading
from cloze_ai.suggest.gap import Gap, guess_gaps
from cloze_ai.suggest.grammar import Grammar
from cloze_ai.suggest.resources import Resources, load_resources
from cloze_ai.suggest.scoring.homographs import identify
from cloze_ai.suggest.search import Search
from cloze_ai.suggest.words.passage import Passage
from cloze_ai.suggest.words.query import Query
from cloze_ai.suggest.words.resolving import resolve

from .data import CACHE, DATA

_KINDS = {
    "present": "Ind Pres",
    "imperfect": "Ind Imp",
    "preterite": "Ind Past",
    "past historic": "Ind Past",
    "pluperfect": "Ind Pqp",
    "future": "Ind Fut",
    "conditional": "Cnd",
    "present subjunctive": "Sub Pres",
    "imperfect subjunctive": "Sub Imp",
    "future subjunctive": "Sub Fut",
    "subjunctive I": "Sub Pres",
    "subjunctive II": "Sub Past",
    "imperative": "Imp",
    "negative imperative": "Imp",
    "polite imperative": "Imp",
}
_DICTIONARIES = {"fr": "wiktionary-fr-en.dsl.dz"}
_NUMBERS = {"singular": "Sing", "plural": "Plur"}


class Verb(NamedTuple):
    text: str
    form: str
    lemma: str
    features: dict[str, str]
    earlier: int
    """How often the sentence has had this spelling before."""


def finite_verbs(path: Path) -> Iterator[Verb]:
    text, seen = "", Counter[str]()
    for line in read_lines(path):
        cells = line.split("\t")
        if line.startswith("# text = "):
            text, seen = normalize(line.removeprefix("# text = ")), Counter()
        elif len(cells) > 5 and cells[0].isdigit():
            form, features = fold(cells[1]), dict(re.findall(r"(\w+)=([^|]+)", cells[5]))
            if cells[3] in ("VERB", "AUX") and "Mood" in features and cells[2] != "_":
                yield Verb(text, form, cells[2], features, seen[form])
            seen[form] += 1


def library_of(path: Path, code: str) -> Library:
    library = Library(CACHE / f"{code}-forms-{path.name.partition('.')[0]}")
    if not library.items("corpus"):
        name = _DICTIONARIES.get(code, f"stardict-{code}-en.tar.gz")
        library.import_dictionary(DATA / "formats/dictionaries" / name, code)
        texts = dict.fromkeys(verb.text for verb in finite_verbs(path))
        library.import_text("\n\n".join(texts), code, name="treebank")
    return library


def named_forms(front: str) -> set[tuple[str, str, str]]:
    """The mood and tense, person and number of each form that a front names."""
    forms: set[tuple[str, str, str]] = set()
    for name in front.partition(", ")[2].replace(" with pronoun", "").split("; or "):
        kinds, _, agreement = name.partition(", ")
        pairs = re.findall(r"((?:\d\w\w (?:or |person ))*)(singular|plural)", agreement)
        for kind, (persons, number) in product(kinds.split(" or "), pairs or [("", "")]):
            unsaid = "3" if "polite" in kind else "2" if "imperative" in kind else ""
            for person in re.findall(r"\d", persons) or [unsaid]:
                forms.add((_KINDS.get(kind, kind), person, _NUMBERS.get(number, "")))
    return forms


def is_right(form: tuple[str, str, str], features: dict[str, str]) -> bool:
    (mood, _, tense), person, number = form[0].partition(" "), *form[1:]
    if form[0] == "Sub Imp" and features.get("Tense") == "Past":  # PUD has it both ways
        tense = "Past"
    named = {"Mood": mood, "Tense": tense, "Person": person, "Number": number}
    return all(features.get(key, value) == value for key, value in named.items() if value)


def as_labelled_past(form: tuple[str, str, str], lemma: str) -> tuple[str, str, str]:
    mood, _, tense = form[0].partition(" ")
    is_past = tense == "Imp" or (tense == "Pres" and lemma == "haber")
    return (f"{mood} Past", *form[1:]) if is_past else form


def front_of(verb: Verb, search: Search, grammar: Grammar) -> str:
    """The front's line about the form. It is empty if a search would not find the verb."""
    passage, target = Passage(Sentence(verb.text), search.language), search.target
    places = [i for i, word in enumerate(passage.folded) if word == verb.form][verb.earlier :][:1]
    if not places or verb.form not in target.slots[0]:
        return ""
    (guessed,) = guess_gaps(search.resources.best_model, [Gap(passage, tuple(places))])
    return grammar.wanted_form(identify(guessed, target, least=0) or guessed, None)


def measure(verbs: list[Verb], resources: Resources, *, show: bool) -> Counter[str]:
    counts, searches = Counter[str](), dict[str, tuple[Search, Grammar]]()
    for verb in verbs:
        if verb.lemma not in searches:
            query = Query.parse(verb.lemma, resources.language, "", Reading(verb.lemma, "verb"))
            search = Search.of(resources, resolve(query, resources)[0], Options())
            searches[verb.lemma] = search, Grammar(search)
        front = front_of(verb, *searches[verb.lemma])
        forms = named_forms(front)
        finite = [form for form in forms if form[0] in _KINDS.values() and form[1] and form[2]]
        is_named = bool(finite) and len(forms) <= 2
        right = is_named and any(is_right(form, verb.features) for form in finite)
        as_past = [as_labelled_past(form, verb.lemma) for form in finite]
        is_es = is_named and resources.language.code == "es"
        by_form = right or (is_es and any(is_right(form, verb.features) for form in as_past))
        is_non_finite = all(re.search("infinitive|participle|gerund", form[0]) for form in forms)
        counts.update(
            verbs=1,
            named=is_named,
            right=right,
            by_form=by_form,
            two=is_named and len(forms) == 2,
            non_finite=is_non_finite,
        )
        if show and not by_form:
            print(verb.form, verb.lemma, *verb.features.values(), "|", front, "|", verb.text)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", default=["es", "fr", "de"])
    parser.add_argument("--dev", type=Path, metavar="CONLLU", help="read this, and list the misses")
    parser.add_argument("--most", type=int, help="so many verbs only")
    asked = parser.parse_args()
    print("| | Verbs | Named | Right | By the form alone | Two forms | Called non-finite |")
    for code in asked.codes:
        path = asked.dev or DATA / "world" / code / "pud-test.conllu.xz"
        verbs = list(islice(finite_verbs(path), asked.most))
        n = measure(verbs, load_resources(library_of(path, code), code), show=bool(asked.dev))
        named, total = max(1, n["named"]), n["verbs"]
        of_named = (n[key] / named for key in ("right", "by_form", "two"))
        shares = n["named"] / total, *of_named, n["non_finite"] / total
        print("|", " | ".join([code, f"{total:,}", *(f"{share:.1%}" for share in shares)]), "|")


if __name__ == "__main__":
    main()
