"""The bundled tables of inflection, for a word whose dictionary does not tag its forms.

`scripts/inflection-tables` writes them. A table gives each ending of a lemma a pattern, and the
longest ending wins, so a word that it lacks inflects like those that rhyme with it.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

Inflection = tuple[str, frozenset[str]]
"""A spelling, with Wiktionary's tags for one of its readings."""

FOLDER = Path(__file__).parent / "data"


@cache
def _table(code: str, word_class: str) -> dict[str, Any] | None:
    path = FOLDER / f"{code}-{word_class}.json"
    if not path.exists():
        return None
    table: dict[str, Any] = json.loads(path.read_bytes())
    return table | {"tags": [frozenset(tags.split()) for tags in table["tags"]]}


def inflect(lemma: str, word_class: str, code: str) -> list[Inflection]:
    """A folded lemma's forms. A separable verb's stand as in a main clause: "ruft an"."""
    if not (table := _table(code, word_class)):
        return []
    whole, endings = f" {lemma}", table["endings"]
    rule = next((endings[whole[i:]] for i in range(len(whole)) if whole[i:] in endings), None)
    if rule is None:
        return []
    number, particle_length = rule
    particle, rest = lemma[:particle_length], lemma[particle_length:]
    ending, *cells = table["patterns"][number].split(",")
    if not rest.endswith(ending):
        return []
    stem = rest.removesuffix(ending)
    return [
        (template.replace("~", stem).replace("+", particle).strip(), tags)
        for tags, cell in zip(table["tags"], cells, strict=True)
        for template in cell.split("/")
        if template
    ]
