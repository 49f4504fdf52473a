"""Word classes and the names of forms in the learner's language. Everywhere else they are English.

A name is put together from terms, which are translated one by one, the longest first. So a
translator can give two words one translation where they must agree or change places.
"""

import re
from functools import cache

from ..messages import tr_data
from .tags import GENDERS, WORD_CLASSES

CONTEXT = "grammar"
_CLASSES = (*WORD_CLASSES, "prefix", "suffix", "auxiliary", "classifier", "phrase")
_KINDS_OF_WORD = (*_CLASSES, *(f"{gender} noun" for gender in GENDERS))
_FORMS = """
noun phrase, verb phrase, adjective phrase, reflexive verb, reflexive,
singular, dual, plural, definite, definite singular, definite plural, plural or definite,
masculine, feminine, neuter, comparative, superlative, adverbial,
1st person, 2nd person, 3rd person, 1st or 2nd person, 1st or 3rd person, 2nd or 3rd person,
1st, 2nd, 3rd,
nominative, accusative, genitive, dative, instrumental, locative, prepositional, vocative, ablative,
partitive, inessive, elative, illative, adessive, allative, essive, translative, abessive,
comitative,
present, past, non-past, imperfect, preterite, past historic, historic, perfect, pluperfect, aorist,
future, conditional, subjunctive, subjunctive I, subjunctive II, present subjunctive,
past subjunctive, imperfect subjunctive, future subjunctive, imperative, polite imperative,
negative imperative, hortative, interrogative, infinitive, infinitive with zu, gerund, participle,
present participle, past participle, adverbial participle, supine, passive, s-form, with pronoun,
polite, negative, plain, formal, honorific, stem, causative, passive or potential, continuous,
volitional, te-form"""
TERMS = (*_KINDS_OF_WORD, *(term.strip() for term in _FORMS.split(",")), "or", ", ", "; ")
_KIND = re.compile(rf"(?:^|(?<= · ))(?:{'|'.join(_KINDS_OF_WORD)})(?= · |$)")


@cache
def _pattern() -> re.Pattern[str]:
    words = "|".join(sorted((term for term in TERMS if term[-1] != " "), key=len, reverse=True))
    return re.compile(rf"(?<![\w-])(?:{words})(?![\w-])|[,;] ")


def tr_terms(name: str) -> str:
    """A name such as "noun, definite plural" in the learner's language."""
    return _pattern().sub(lambda term: tr_data(term[0], CONTEXT), name)


def kind_in(grammar_line: str) -> re.Match[str] | None:
    """The part of a back's grammar line that is made of terms: "neuter noun". The rest is words."""
    return _KIND.search(grammar_line)
