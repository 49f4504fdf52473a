"""Senses that only point to another word, in the English Wiktionary's wording."""

import re
from dataclasses import dataclass
from typing import Literal

_GRAMMAR = """(?:inflection|plural|singular|masculine|feminine|neuter|participle|gerund|infinitive
    |past|present|future|preterite|imperfect|perfect|historic|simple|tense|conditional|supine
    |indicative|subjunctive|imperative|passive|active|first|second|third|person|definite|indefinite
    |nominative|genitive|dative|accusative|instrumental|prepositional|vocative|comparative
    |superlative|degree)"""
_EVERYDAY = "person|degree|first|second|third|present|future|past|tense|imperative|perfect"
_POINTER = re.compile(
    rf"""(?P<label>\([^()]*\)\ )?
    (?: (?P<form> (?!(?:{_EVERYDAY})\ of) {_GRAMMAR}
            (?:(?:[ /,-]+|\ and\ |\ or\ ){_GRAMMAR}){{0,12}} (?<!first)
            (?:\ form|\ combined\ with\ \w+(?:\ and\ \w+)?)?\ of
            | compound\ of\ (?:[^,]+,\ )?(?:the\ )?[\w ()-]*?{_GRAMMAR}(?:\ form)?\ of )
      | (?P<spelling> (?:alternative|alternate|variant|apocopic|apocopated|syncopic|aphetic|elided
            |prevocalic|elongated|original|simplified|traditional|archaic|dated|obsolete|rare
            |nonstandard|superseded|informal|pronunciation|eye\ dialect|kyūjitai|[hk]\w+[gk]ana)
            \ (?:[\w-]+\ )?(?:form|spelling)\ of )
      | (?P<other> (?:clipping|abbreviation|initialism|acronym|ellipsis|misspelling|romanization
            |(?-i:Contraction)|short(?:ened)?\ form|r[oō]maji\ transcription)\ of
            | short\ for | only\ used\ (?:in|for) | (?:(?-i:Used)\ in|same\ as)(?=\ [^ -~]) )
      | (?P<related> (?:synonym|agent\ noun|female\ equivalent|diminutive|augmentative
            |pejorative)\ of
            | (?:alternative|former|old)\ (?:name|term)\ (?:of|for) )
    ),?\ (?!(?<!\ in\ )(?:an?|the|one's)\ [a-z][^“]*$)(?P<word>[^(:;,“]+)(?P<rest>.*)""",
    re.VERBOSE | re.IGNORECASE,
)
_LINK = re.compile(r" (?:of|for|in|as),? ")
_QUOTED = re.compile(r"“([^“”]+)”")
_AFTER = re.compile(r"(?:\([^()]*\))?\.?([:;,]) (?!used |see |with |and |or )(.+)")
_UNUSED = re.compile(
    r"Cantonese|Hokkien|obsolete|archaic|nonstandard|dialect|pronunciation|original", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Pointer:
    kind: Literal["form", "spelling", "related", "other"]
    """The kind "related" is for a word of its own, such as a synonym; "other" for a clipping."""
    word: str
    meaning: str
    """What the sense says besides: the "bike" of "Clipping of bicicleta; bike"."""


def pointer_in(text: str) -> Pointer | None:
    if text.startswith("Used other than figuratively or idiomatically"):
        return Pointer("other", "", "")
    if not (_LINK.search(text) and (match := _POINTER.fullmatch(text))):
        return None
    word, rest = match["word"].strip(" ."), match["rest"]
    after, quoted = _AFTER.fullmatch(rest), _QUOTED.search(rest)
    if after and (after[1] != "," or " " not in word) and not _POINTER.fullmatch(after[2]):
        meaning = after[2]
    else:
        meaning = quoted[1] if quoted else ""
    if match["form"] and re.match(rf"(?x){_GRAMMAR}\b", meaning):
        meaning = ""
    meaning = meaning and (match["label"] or "") + meaning
    word = word.partition("／")[0]
    if match["related"]:
        return Pointer("related", word, meaning)
    if match["other"] or _UNUSED.search(text, 0, match.start("word")):
        return Pointer("other", word, meaning)
    return Pointer("form" if match["form"] else "spelling", word, meaning)
