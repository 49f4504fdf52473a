"""The verb forms that simplemma gives to another word: it has "salgo" only under "salgar"."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping

from ..inflections.tables import inflect

Lexeme = tuple[str, str]
Conjugated = Mapping[str, Mapping[Lexeme, frozenset[str]]]
"""For a spelling, the verbs that it is a form of, each with that form's tags."""


def conjugated(
    words: Iterable[tuple[str, Lexeme]], spellings: Container[str], code: str
) -> Conjugated:
    """For each of a text's spellings, the text's verbs whose table has it.

    `words` are spellings with their lemma and class. A word with no class is a verb if one of
    its spellings is a conjugated form.
    """
    shown: dict[Lexeme, set[str]] = defaultdict(set)
    for spelling, word in words:
        if word[1] in ("verb", ""):
            shown[word].add(spelling)
    verbs: dict[str, dict[Lexeme, frozenset[str]]] = defaultdict(dict)
    for (lemma, word_class), own in shown.items():
        forms = {form: tags for form, tags in inflect(lemma, "verb", code)[::-1] if form != lemma}
        for form in forms if word_class or not own.isdisjoint(forms) else ():
            if form in spellings:
                verbs[form][lemma, word_class] = forms[form]
    return verbs
