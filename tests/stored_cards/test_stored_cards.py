"""Whole cards, stored as text, so that any change to them shows as a diff.

`scripts/test --rewrite-cards` rewrites each language's cards.txt. To add a word, give it a line
"== word" there and rewrite. The cards come from the starter and from the corpus and dictionary
beside that file, which are model-written. They record what the program does, not what is right.
Empty fields are left out.
"""

import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from cloze_ai.cards.card import Word, enrich
from cloze_ai.cards.plan import Plan, PlanRules
from cloze_ai.cards.search import MAX_WORDS, MIN_WORDS
from cloze_ai.library import Library
from cloze_ai.notes.draft import fields_of
from cloze_ai.suggest import Options, Suggester

FILES = {path.parent.name: path for path in sorted(Path(__file__).parent.glob("*/cards.txt"))}
TIE = 0.05
"""Processors round a model's numbers differently, so either of two scores this close can win."""


def read_cards(language):
    _, *parts = re.split(r"(?m)^== (.*)\n", FILES[language].read_text("utf-8"))
    return dict(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))


def load_suggester(language, home):
    library, folder = Library(home), FILES[language].parent
    library.import_corpus([*folder.glob("corpus.*")], language, name="Corpus")
    library.import_dictionary(folder / "dictionary.tsv", language)
    return Suggester(library, language)


def card_text(card):
    lines = fields_of(enrich(card)) | {"problems": " ".join(card.suggestion.problems)}
    return "\n".join(f"{name}: {value}" for name, value in lines.items() if value)


def first_cards(query, suggester):
    """The text of the query's card, then of each card that ties with it."""
    options = Options(min_words=MIN_WORDS, max_words=MAX_WORDS)
    plan = Plan([Word(query)], suggester, options, PlanRules())
    plan.run()
    plan.find_spares(0)
    (card,) = plan.cards
    if not (first := card.suggestion):
        return [f"no card: {' '.join(notice.kind.name for notice in card.result.notices)}"]
    ties = [other for other in card.candidates if abs(other.score - first.score) < TIE]
    return [card_text(replace(card, suggestion=each)) for each in (first, *ties)]


@pytest.fixture(scope="module")
def suggesters(tmp_path_factory):
    return {code: load_suggester(code, tmp_path_factory.mktemp(code)) for code in FILES}


@pytest.mark.parametrize(
    ("language", "query"), [(code, query) for code in FILES for query in read_cards(code)]
)
def test_the_card_is_as_stored(suggesters, language, query):
    stored, cards = read_cards(language)[query], first_cards(query, suggesters[language])
    if stored not in cards:
        assert cards[0] == stored, "If the change is meant, run scripts/test --rewrite-cards"


def rewrite(language, home):
    suggester, blocks = load_suggester(language, home), []
    for query, stored in read_cards(language).items():
        cards = first_cards(query, suggester)
        blocks.append(f"== {query}\n{stored if stored in cards else cards[0]}\n")
    FILES[language].write_text("\n".join(blocks), "utf-8", newline="\n")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for code in FILES:
            rewrite(code, Path(scratch) / code)
