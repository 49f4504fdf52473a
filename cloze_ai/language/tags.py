"""Word classes and forms in a learner's words, from the tag sets that corpora use."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from .rules import Rules

CONTENT_CLASSES = ("noun", "verb", "adjective")

# Universal Dependencies, then SUC (Språkbanken), then Koala (Eukalyptus).
_TAGS = {
    "noun": "NOUN NN",
    "verb": "VERB AUX VB PC",
    "adjective": "ADJ JJ RO AJ",
    "adverb": "ADV AB HA",
    "name": "PROPN PM EN",
    "pronoun": "PRON PN PS HP HS PO",
    "determiner": "DET DT HD",
    "conjunction": "CCONJ KN KO",
    "subjunction": "SCONJ SN IE SU PART",
    "preposition": "ADP PP PE",
    "particle": "PL",
    "number": "NUM RG NU",
    "interjection": "INTJ IN IJ",
    "punctuation": "PUNCT SYM MAD MID PAD SY",
}
_CLASS_OF_TAG = {tag: name for name, tags in _TAGS.items() for tag in tags.split()}
_GENDERS = {
    "common": "UTR Gender=Com",
    "neuter": "NEU Gender=Neut",
    "masculine": "Gender=Masc",
    "feminine": "Gender=Fem",
}

WORD_CLASSES, GENDERS = tuple(_TAGS), tuple(_GENDERS)


@dataclass(frozen=True, slots=True)
class Tagged:
    """A token as a corpus or a tagger describes it. What is not known is empty."""

    form: str
    lemma: str = ""
    word_class: str = ""
    features: str = ""
    """Features as the source spells them: `NN.UTR.SIN.DEF.NOM` or `Gender=Com|Number=Sing`."""
    head: int = -1
    """The position in the sentence of the token that this one depends on."""
    relation: str = ""


def word_class(tag: str, features: str = "", relation: str = "") -> str:
    """The class that a tag stands for. PART is both the "to" of an infinitive and "not"."""
    if tag.upper() == "PART" and ("Polarity=Neg" in features or relation in ("advmod", "neg")):
        return "adverb"
    return _CLASS_OF_TAG.get(tag.upper(), "")


def stored_class(name: str, features: str, relation: str) -> str:
    """The class of a stored token. Some corpora's files have every PART as a subjunction."""
    return word_class("PART", features, relation) if name == "subjunction" else name


def _named(table: Mapping[str, str], features: str) -> list[str]:
    present = set(re.split(r"[.|]", features))
    return [name for name, marks in table.items() if not present.isdisjoint(marks.split())]


def gender(word_class: str, features: str) -> str:
    names = _named(_GENDERS, features) if word_class == "noun" else []
    return names[0] if len(names) == 1 else ""


def form_name(word_class: str, features: str, rules: Rules) -> str:
    """A form's name, such as "definite plural" or "past"."""
    names = _named(rules.forms.get(word_class, {}), features)
    return " ".join(names[-1:] if word_class == "adjective" and not rules.segmenter else names)
