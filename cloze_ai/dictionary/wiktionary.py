"""Wiktionary's habits, which reach us in many formats, undone for a card."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from ..language.tokens import UNSPACED, is_unspaced
from .entry import Entry, Sense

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
_PLAIN_TAGS = re.compile(rf"(?x)(?!inflection){_GRAMMAR}(?:[ /-]{_GRAMMAR})*")
_NO_SENSE = re.compile(r"Used other than figuratively or idio|See Etymology|same as \S+ above")
_VERB_AND_PRONOUN = re.compile(r"es-compound of (\w*), (\w+),")
_LINK = re.compile(r" (?:of|for|in|as),? ")
_QUOTED = re.compile(r"“([^“”]+)”")
_AFTER = re.compile(r"(?:\([^()]*\))?\.?([:;,]) (?!used |see |with |and |or )(.+)")
_UNUSED = re.compile(
    r"Cantonese|Hokkien|obsolete|archaic|nonstandard|dialect|pronunciation|original", re.IGNORECASE
)

_FILED_UNDER = {"hr": "sh", "sr": "sh", "bs": "sh", "no": "nb", "nb": "no", "en": "simple"}
_NOTE = re.compile(
    r" ?\((?:Classifier|Verb): (?:[^()]|\([^()]*\))*\)"
    rf"| ?\((?=[^()]*[{UNSPACED}])(?=[^()]*(?:[~～〜…]|\.\.\.))[^()a-z]*\)"
)
_SPELLING = rf"[A-Z\d]*[{UNSPACED}][{UNSPACED}A-Z\d]*"
_SPELLINGS = re.compile(rf"({_SPELLING}(?:(?:, |、){_SPELLING})*):(?: |$)")
_KANA = re.compile("[\u3041-\u30ff]+")
_TOPOLECT = re.compile(
    r"\((?![^()]*(?:(?<!dialectal )Mandarin|literary|Classical|Mainland|chiefly))[^()]*\b"
    r"(?:Cantonese|Hokkien|Hakka|Teochew|Taishanese|Hainanese|Sichuanese|Shanghainese|Dungan"
    r"|Min|Wu|Xiang|Gan|Jin)\b(?! dynasty)[^()]*\)"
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
    inside = head_line.partition("\n")[0].rstrip().removesuffix(")")
    items = re.split(r", | \(", re.sub(r"\([^()]*\)", "", inside))[1:]
    named = (match for item in items if (match := _PRINCIPAL_PART.match(item.strip())))
    other_word = "masculine|feminine" if word_class == "noun" else "^imperfective $"
    own = (match["form"] for match in named if not re.search(other_word, match["label"]))
    return tuple(form.partition(" or ")[0].strip() for form in own)


def codes_for(language: str) -> set[str]:
    """The codes under which Wiktionary may file a language."""
    return {language, _FILED_UNDER.get(language, language)}


def _text(sense: Sense) -> str:
    return sense.gloss or sense.definition


def _worded(sense: Sense, text: str) -> Sense:
    return replace(sense, gloss=text) if sense.gloss else replace(sense, definition=text)


def _without_pointers(entries: Iterable[Entry]) -> Iterator[Entry]:
    """One word's entries, with only such pointers as a look-up should follow.

    A word that is nothing but another's spelling counts as a form of that word.
    """
    read = [(entry, [pointer_in(_text(sense)) for sense in entry.senses]) for entry in entries]
    has_meaning = any(
        not p or p.meaning or p.kind == "related" for _, pointers in read for p in pointers
    )
    for entry, pointers in read:
        if not any(pointers):
            yield entry
            continue
        unspaced, senses = is_unspaced(entry.word), []
        for sense, pointer in zip(entry.senses, pointers, strict=True):
            if not pointer:
                senses.append(sense)
                continue
            is_variant = pointer.kind == "spelling" and not has_meaning
            if pointer.word != entry.word and (is_variant or pointer.kind == "form"):
                lent = Entry(pointer.word, (), entry.word_class, inflections=(entry.word,))
                if is_variant and unspaced:
                    entry = replace(entry, spellings=(*entry.spellings, pointer.word))
                    lent = replace(lent, spellings=(entry.word,))
                yield replace(lent, form_tags=((entry.word, pointer.tags),) if pointer.tags else ())
            if pointer.meaning:
                senses.append(_worded(sense, pointer.meaning))
            elif pointer.kind not in ("form", "other") and (unspaced or not is_variant):
                senses.append(sense)
        if senses:
            yield replace(entry, senses=tuple(senses))


def _without_topolects(entries: list[Entry]) -> list[Entry]:
    """The entries without senses of Cantonese and the like, if the word has others."""
    if not any(_TOPOLECT.match(_text(sense)) for entry in entries for sense in entry.senses):
        return entries
    kept = [
        replace(entry, senses=senses)
        for entry in entries
        if (senses := tuple(s for s in entry.senses if not _TOPOLECT.match(_text(s))))
    ]
    return kept + [entry for entry in entries if not entry.senses] if kept else entries


def _by_spelling(entry: Entry, spelled: dict[str, list[Entry]]) -> Iterator[Entry]:
    """Take "猫:" off the senses of ねこ, and note them in `spelled` under that spelling."""
    if not any(_NOTE.search(text) or _SPELLINGS.match(text) for text in map(_text, entry.senses)):
        yield entry
        return
    groups: dict[tuple[str, ...], list[Sense]] = {}
    for sense in entry.senses:
        prefix = _SPELLINGS.match(text := _NOTE.sub("", _text(sense)).strip())
        if text := text[prefix.end() if prefix else 0 :]:
            words = re.split(", |、", prefix[1]) if prefix and _KANA.fullmatch(entry.word) else []
            groups.setdefault(tuple(words), []).append(_worded(sense, text))
    for spellings, senses in groups.items():
        yield replace(entry, senses=tuple(senses), spellings=spellings or entry.spellings)
        for word in spellings:
            other = Entry(word, tuple(senses), entry.word_class, pronunciation=entry.word)
            spelled.setdefault(word, []).append(replace(other, spellings=spellings))
    if not groups:
        yield replace(entry, senses=())


def fit_for_cards(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Turn a sense such as "plural of gato" into an inflection of that word.

    What a word gets from its spellings in kana comes last, as rare readings are among it.
    """
    spelled: dict[str, list[Entry]] = {}
    for word, same in groupby(entries, lambda entry: entry.word):
        if is_unspaced(word):
            cleaned = [one for entry in same for one in _by_spelling(entry, spelled)]
            yield from _without_pointers(_without_topolects(cleaned))
        else:
            yield from _without_pointers(same)
    for others in spelled.values():
        yield from _without_pointers(others)
