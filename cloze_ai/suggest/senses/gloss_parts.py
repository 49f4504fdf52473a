"""Taking a dictionary's gloss apart, into the translations and all that is said about them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ...dictionary.glosses import unusual_labels
from ...dictionary.tidy import gloss_items
from ...dictionary.wiktionary import pointer_in
from ...language.tokens import folded_words
from .translations import english

_LONGEST_LABEL, _MOST_WORDS = 24, 4
_RARE_IN_ENGLISH = -14.0
"""The log of a share of text, between those of "ample" and "gaol"."""

ASIDE = re.compile(r"(?:^| )\(((?:[^()]|\([^()]*\))*)\)(?!\w)")
# "[zool.]" is a note on a gloss. "[sound:a.mp3]" and "[latex]x[/latex]" are the learner's text.
_SQUARE = re.compile(r"\[(?!/|\w+:\S)([^\[\]]*)\](?![^\[\]]*\[/)")
_INNER = re.compile(r" ?\([^()]*\)")
_LABEL = re.compile(r"\(((?:[^()]|\([^()]*\))*)\) ")
_GRAMMAR = re.compile(
    r"""(?x)\b(?: \w*transitive | (?:un)?countable | reflexive | impersonal | pronominal | auxiliary
    | attributive(?:ly)? | predicative(?:ly)? | relational | idiomatic | collective | invariable
    | nominative | genitive | dative | accusative | subjunctive | infinitive | plural | singular
    | (?:[Aa]lternative|honorific|humble|polite|short)\ form\ of
    | by\ extension | literally | proscribed | unspecified\ gender | (?:the|a)\ (?:noun|verb)
    | (?:all|both|its|most|various)\ (?:\w+\ )?senses | clipping\ of | US | UK | BrE | AmE )\b"""
)
_CONSTRUCTION = re.compile(r"(?:(?:often|usually|also|used|chiefly) )*(?:with|takes|\+|followed) ")
_LONE_ADVERB = re.compile("also|chiefly|especially|mostly|now|often|sometimes|usually")
_REGISTERS = frozenset(("colloquial", "informal", "formal", "literary", "humble", "honorific"))
_CLAUSE = re.compile(r"(?:\([^()]*\)|(?![;:] |\. [A-Z]| [—–-] ).)+")
_COMMENT = re.compile(r"(?:especially|esp\.|usually|often|particularly|e\.g\.|i\.e\.) |etc\b")
_NEW_PHRASE = re.compile(r"(?:an?|the|to|any|one|as|or|used|someone|something) ")
_OPENER = re.compile(
    r"(?:An?|The|To|Any|One|Of|If|When|Your|Used|Someone|Something)(?=[ '’])(?! [A-Z])"
)
_FULL_STOP = re.compile(r"(?<!\betc)(?<!\bsth)(?<=[\w)]{3})\.$")


@dataclass(frozen=True)
class GlossParts:
    label: str
    """A short note on usage or subject, with its brackets and a space after it."""
    translations: tuple[str, ...]
    descriptions: tuple[str, ...]
    """The clauses that explain and do not translate."""


def without_asides(text: str) -> str:
    return ASIDE.sub("", text).strip()


def as_phrase(text: str) -> str:
    """A text that was written as a sentence, without its capital and its full stop."""
    text = _FULL_STOP.sub("", text.strip(" ,;:"))
    return text[0].lower() + text[1:] if _OPENER.match(text) else text


def _is_grammar(note: str) -> bool:
    return bool(_GRAMMAR.search(note) or _LONE_ADVERB.fullmatch(note))


def split_label(text: str) -> tuple[str, str]:
    """The label that opens a text, less its grammar and any long list of regions, and the rest."""
    if not (match := _LABEL.match(text)):
        return "", text
    kept = [x for x in gloss_items(match[1]) if not (_is_grammar(x) or _CONSTRUCTION.match(x))]
    if len(", ".join(kept)) > _LONGEST_LABEL:
        kept = [label for label in kept if label in _REGISTERS | unusual_labels()][:1]
    return f"({', '.join(kept)}) " if kept else "", text[match.end() :]


def clauses_of(text: str) -> list[str]:
    """The parts between semicolons, colons, dashes and full stops, outside brackets."""
    parts = (re.sub(r"^[—–-]? ", "", part) for part in _CLAUSE.findall(text))
    return [clause for part in parts if (clause := as_phrase(part.replace("; ", ", ")))]


def _is_short(item: str) -> bool:
    words = without_asides(item).removeprefix("to ").split()
    return len(words) <= _MOST_WORDS and not _COMMENT.match(item)


def _without_rare_words(items: list[str]) -> list[str]:
    """English translations without the rare ones after the first, as "gaol" is after "prison"."""
    if len(items) < 2:
        return items
    log_share = english().frequencies.log_share
    rarest = [min(map(log_share, folded_words(without_asides(x))), default=0) for x in items]
    common = [item for item, share in zip(items, rarest, strict=True) if share > _RARE_IN_ENGLISH]
    is_english = 2 * len(common) > len(items) or all(x in english().vocabulary.index for x in items)
    return list(dict.fromkeys([items[0], *common])) if is_english else items


def _split_clause(clause: str) -> tuple[list[str], str]:
    """A clause's translations, and what it says besides."""
    items = [as_phrase(item) for item in gloss_items(clause) if without_asides(item)]
    items = [item for item in items if not pointer_in(item)]
    count = next((i for i, item in enumerate(items) if not _is_short(item)), len(items))
    rest = ", ".join(items[count:])
    # The comma in "large, round tent with walls" does not end a translation.
    if count == 0 or (
        count == 1 and rest and not (_NEW_PHRASE.match(rest) or _COMMENT.match(rest))
    ):
        return [], ", ".join(items)
    later = [item for item in items[count:] if _is_short(item) and item.startswith("to ")]
    return items[:count] + later, rest


@lru_cache(2000)
def gloss_parts(gloss: str) -> GlossParts:
    label, text = split_label(_SQUARE.sub(r"(\1)", gloss))
    text = ASIDE.sub(lambda a: "" if _is_grammar(a[1]) else f" ({_INNER.sub('', a[1])})", text)
    translations, descriptions = list[str](), list[str]()
    for items, rest in map(_split_clause, clauses_of(text)):
        translations += items
        is_remark = (translations or descriptions) and (_COMMENT.match(rest) or _is_grammar(rest))
        if rest and not is_remark:
            descriptions.append(rest)
    if not (translations or descriptions):
        descriptions.append(gloss)
    return GlossParts(label, tuple(_without_rare_words(translations)), tuple(descriptions))
