"""Reading Wiktionary's wording: senses that point to another word, and headword lines."""

import re
from dataclasses import dataclass
from typing import Literal

_GRAMMAR = """(?:inflection|plural|singular|masculine|feminine|neuter|participle|gerund|infinitive
    |past|present|future|preterite|imperfect|perfect|historic|simple|tense|conditional|supine
    |indicative|subjunctive|imperative|passive|active|first|second|third|person|definite|indefinite
    |nominative|genitive|dative|accusative|instrumental|prepositional|vocative|comparative
    |superlative|degree|conjunctive|continuative|imperfective|hypothetical|volitional
    |causative|stem)"""
_EVERYDAY = "person|degree|first|second|third|present|future|past|tense|imperative|perfect|stem"
_POINTER = re.compile(
    rf"""(?P<label>\([^()]*\)\ )?
    (?: (?P<form> (?!(?:{_EVERYDAY})\ of) {_GRAMMAR}
            (?:(?:[ /,-]+|\ and\ |\ or\ ){_GRAMMAR}){{0,12}} (?<!first)
            (?:(?:\ \(or\ \w+\))?\ forms?|\ combined\ with\ \w+(?:\ and\ \w+)?)?\ of
            | compound\ of\ (?:[^,]+,\ )?(?:the\ )?[\w ()-]*?{_GRAMMAR}(?:\ form)?\ of )
      | (?P<spelling> (?:alternative|alternate|variant|apocopic|apocopated|syncopic|aphetic|elided
            |prevocalic|elongated|original|simplified|traditional|archaic|dated|obsolete|rare
            |nonstandard|superseded|informal|pronunciation|eye\ dialect|kyūjitai
            |kanji|[hk]\w+[gk]ana)
            \ (?:[\w-]+\ )?(?:form|spelling)\ of )
      | (?P<short> (?:clipping|abbreviation|initialism|acronym|ellipsis|short(?:ened)?\ form)\ of
            | short\ for )
      | (?P<other> (?:misspelling|romanization|(?-i:Contraction)|r[oō]maji\ transcription)\ of
            | only\ used\ (?:in|for) | (?:(?-i:Used)\ in|same\ as)(?=\ [^ -~]) )
      | (?P<related> (?:synonym|agent\ noun|female\ equivalent|diminutive|augmentative
            |pejorative)\ of
            | (?:alternative|former|old)\ (?:name|term)\ (?:of|for) )
    ),?\ (?!(?<!\ in\ )(?:an?|the|one's)\ [a-z][^“]*$)(?P<word>[^(:;,“]+)(?P<rest>.*)""",
    re.VERBOSE | re.IGNORECASE,
)
_PRINCIPAL_PART = re.compile(
    rf"(?x)(?P<label>(?:(?:{_GRAMMAR}|and|sequential|adverbial|adnominal)[ /-])+)(?P<form>.+)"
)
_OTHER_NOUN, _OTHER_VERB = re.compile("masculine|feminine"), re.compile("^imperfective $")
_BRACKETED = re.compile(r"\([^()]*\)")
_PLAIN_TAGS = re.compile(rf"(?x)(?!inflection){_GRAMMAR}(?:[ /-]{_GRAMMAR})*")
_NO_SENSE = re.compile(r"Used other than figuratively or idio|See Etymology|same as \S+ above")
_VERB_AND_PRONOUN = re.compile(r"es-compound of (\w*), (\w+),")
_LINK = re.compile(r" (?:of|for|in|as),? ")
_QUOTED = re.compile(r"“([^“”]+)”")
_AFTER = re.compile(r"(?:\([^()]*\))?\.?([:;,]) (?!used |see |with |and |or )(.+)")
_UNUSED = re.compile(
    r"Cantonese|Hokkien|obsolete|archaic|nonstandard|dialect|pronunciation|original", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Pointer:
    kind: Literal["form", "spelling", "short", "related", "other"]
    """The kind "related" is a word of its own, such as a synonym. A misspelling is "other"."""
    word: str
    meaning: str
    """What the sense says besides: the "bike" of "Clipping of bicicleta; bike"."""
    label: str = ""
    tags: str = ""
    """A form's: "feminine plural"."""


def pointer_in(text: str) -> Pointer | None:
    """The word that a sense only points to, in the English Wiktionary's wording."""
    if _NO_SENSE.match(text):
        return Pointer("other", "", "")
    if compound := _VERB_AND_PRONOUN.match(text):
        return Pointer("form", compound[1] + compound[2], "")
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
    label = match["label"] or ""
    meaning = meaning and label + meaning
    word = word.partition("／")[0]
    if match["related"]:
        return Pointer("related", word, meaning, label)
    if match["other"] or _UNUSED.search(text, 0, match.start("word")):
        return Pointer("other", word, meaning)
    if not match["form"]:
        return Pointer("short" if match["short"] else "spelling", word, meaning, label)
    tags = match["form"].lower().removesuffix(" of")
    return Pointer("form", word, meaning, label, tags if _PLAIN_TAGS.fullmatch(tags) else "")


def principal_parts(head_line: str, word_class: str) -> tuple[str, ...]:
    """The forms in "Fuchs m (strong, genitive Fuchses, plural Füchse, feminine Füchsin)"."""
    inside = _BRACKETED.sub("", head_line.partition("\n")[0].rstrip().removesuffix(")"))
    other_word, parts = _OTHER_NOUN if word_class == "noun" else _OTHER_VERB, []
    for item in inside.replace(" (", ", ").split(", ")[1:]:
        match = _PRINCIPAL_PART.match(item.strip())
        if match and not other_word.search(match["label"]):
            parts.append(match["form"].partition(" or ")[0].strip())
    return tuple(parts)
