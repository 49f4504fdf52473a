"""Wiktionary's habits, which reach us in many formats, undone for a card."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from ..language.tokens import UNSPACED, as_hiragana, is_unspaced
from .entry import Entry, Sense
from .glosses import glosses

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
_PRINCIPAL_PART = re.compile(
    rf"(?x)(?P<label>(?:(?:{_GRAMMAR}|and|sequential|adverbial|adnominal|stem)[ /-])+)(?P<form>.+)"
)
_LINK = re.compile(r" (?:of|for|in|as),? ")
_QUOTED = re.compile(r"“([^“”]+)”")
_AFTER = re.compile(r"(?:\([^()]*\))?\.?([:;,]) (?!used |see |with |and |or )(.+)")
_UNUSED = re.compile(
    r"Cantonese|Hokkien|obsolete|archaic|nonstandard|dialect|pronunciation|original", re.IGNORECASE
)

_FILED_UNDER = {"hr": "sh", "sr": "sh", "bs": "sh", "no": "nb", "nb": "no"}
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
    kind: Literal["form", "spelling", "related", "other"]
    """The kind "related" is for a word of its own, such as a synonym; "other" for a clipping."""
    word: str
    meaning: str
    """What the sense says besides: the "bike" of "Clipping of bicicleta; bike"."""


def pointer_in(text: str) -> Pointer | None:
    """The word that a sense only points to, in the English Wiktionary's wording."""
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


def principal_parts(head_line: str, word_class: str) -> tuple[str, ...]:
    """The forms in "Fuchs m (strong, genitive Fuchses, plural Füchse, feminine Füchsin)"."""
    inside = head_line.partition("\n")[0].rstrip().removesuffix(")")
    items = re.split(r", | \(", re.sub(r"\([^()]*\)", "", inside))[1:]
    named = (match for item in items if (match := _PRINCIPAL_PART.match(item.strip())))
    return tuple(
        match["form"].partition(" or ")[0].strip()
        for match in named
        if word_class != "noun" or not re.search("masculine|feminine", match["label"])
    )


def codes_for(language: str) -> set[str]:
    """The codes under which Wiktionary may file a language."""
    return {language, _FILED_UNDER.get(language, language)}


def _text(sense: Sense) -> str:
    return sense.gloss or sense.definition


def _worded(sense: Sense, text: str) -> Sense:
    return replace(sense, gloss=text) if sense.gloss else replace(sense, definition=text)


def _without_pointers(entries: Iterable[Entry]) -> Iterator[Entry]:
    """One word's entries. The word is another's spelling only if it has no meaning itself."""
    spellings, has_meaning = [], False
    for entry in entries:
        pairs = [(sense, pointer_in(_text(sense))) for sense in entry.senses]
        if not (pointers := [pointer for _, pointer in pairs if pointer]):
            has_meaning |= bool(pairs)
            yield entry
            continue
        for kind, word in dict.fromkeys((p.kind, p.word) for p in pointers if p.word != entry.word):
            lent = Entry(word, (), entry.word_class, inflections=(entry.word,))
            if kind == "form":
                yield lent
            elif kind == "spelling":
                spellings.append(lent)
        meanings = [_worded(s, p.meaning) if p else s for s, p in pairs if not p or p.meaning]
        if senses := meanings or [s for s, p in pairs if p and p.kind == "related"]:
            has_meaning = True
            yield replace(entry, senses=tuple(senses))
    if not has_meaning:
        yield from spellings


def _without_topolects(entries: list[Entry]) -> list[Entry]:
    """The entries without senses of Cantonese and the like, if the word has others."""
    kept = [
        replace(entry, senses=senses)
        for entry in entries
        if (senses := tuple(s for s in entry.senses if not _TOPOLECT.match(_text(s))))
    ]
    return kept + [entry for entry in entries if not entry.senses] if kept else entries


def _without_spellings(entry: Entry, spelled: dict[str, list[Entry]]) -> Entry:
    """Take "猫:" off the senses of ねこ, and note each sense in `spelled` under that spelling."""
    senses = []
    for sense in entry.senses:
        prefix = _SPELLINGS.match(text := _NOTE.sub("", _text(sense)).strip())
        if text := text[prefix.end() if prefix else 0 :]:
            senses.append(sense if text == _text(sense) else _worded(sense, text))
            words = re.split(", |、", prefix[1]) if prefix and _KANA.fullmatch(entry.word) else []
            for word in words:
                other = Entry(word, (senses[-1],), entry.word_class, pronunciation=entry.word)
                spelled.setdefault(word, []).append(other)
    return replace(entry, senses=tuple(senses))


def _with_reading(entry: Entry, spelled: list[Entry]) -> Entry:
    """The entry with the reading of the one kana word that is spelled so, if both mean the same."""
    readings = {as_hiragana(e.pronunciation) for e in spelled}
    if entry.pronunciation or not entry.senses or len(readings) != 1:
        return entry
    agrees = glosses(_text(entry.senses[0])) == glosses(_text(spelled[0].senses[0]))
    return replace(entry, pronunciation=spelled[0].pronunciation) if agrees else entry


def fit_for_cards(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Turn a sense such as "plural of gato" into an inflection of that word.

    What a word gets from its spellings in kana comes last, as rare readings are among it. They
    are left off a word whose own entry has none, or 水, "water", would be read すい.
    """
    spelled: dict[str, list[Entry]] = {}
    unread: set[str] = set()
    for word, same in groupby(entries, lambda entry: entry.word):
        if not is_unspaced(word):
            yield from _without_pointers(same)
            continue
        cleaned = [_without_spellings(entry, spelled) for entry in same]
        cleaned = [_with_reading(entry, spelled.get(word, [])) for entry in cleaned]
        if any(e.senses for e in cleaned) and not any(e.pronunciation for e in cleaned):
            unread.add(word)
        yield from _without_pointers(_without_topolects(cleaned))
    for word, others in spelled.items():
        yield from _without_pointers(
            replace(entry, pronunciation="") if word in unread else entry for entry in others
        )
