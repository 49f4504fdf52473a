"""Glosses and phrases in the form in which they are compared."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import filterfalse

from ..language.rules import Rules, all_rules
from ..language.tokens import folded_words
from .entry import Sense

_ASIDE = re.compile(r"\[[^\]]*\]|\([^()]*\)")
_OR_ELSE = re.compile(r"/[^\s/]+")
_UNUSUAL_IN_EDITIONS = (
    "veraltet altmodisch vulgär abwertend απαρχαιωμένο ξεπερασμένο αργκό χυδαίο "
    "古語 古風 廃語 俗語 卑語 方言"
)
"""As the German, Greek and Japanese editions of Wiktionary are labelled for Yomitan."""


@cache
def _fillers() -> frozenset[str]:
    """Words such as "to" that add nothing to a gloss, in all languages."""
    return frozenset().union(*(rules.gloss_fillers for rules in all_rules()))


@cache
def unusual_labels() -> frozenset[str]:
    """The labels that open a sense which a learner seldom meets."""
    labels = [_UNUSUAL_IN_EDITIONS, *(rules.labels.get("unusual", "") for rules in all_rules())]
    return frozenset(" ".join(labels).split())


def glosses(text: str) -> set[str]:
    """The separate translations in "to walk, go (on foot)"."""
    if "(" in text or "[" in text:
        text = _ASIDE.sub("", text)
    is_filler = _fillers().__contains__
    items = map(folded_words, text.replace(";", ",").replace("/", ",").split(","))
    return {" ".join(filterfalse(is_filler, item)) for item in items} - {""}


def all_glosses(senses: Iterable[Sense]) -> set[str]:
    return glosses(", ".join([sense.gloss for sense in senses]))


def phrase_key(text: str, rules: Rules) -> str:
    """A key that is the same for "att bry sig om ngn/ngt" and "bry mig om"."""
    words = folded_words(_OR_ELSE.sub("", _ASIDE.sub("", text)))
    if len(words) > 1 and rules.articles.get(words[0]) == ("verb", ""):
        del words[0]
    rest = (word for word in words[1:] if word.rstrip(".") not in rules.placeholders)
    return " ".join(
        [*words[:1], *(min(rules.reflexives) if w in rules.reflexives else w for w in rest)]
    )
