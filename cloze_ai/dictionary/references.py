"""Following a sense that only names another word: "alternative form of X", "see X"."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from ..language.tokens import UNSPACED, fold, is_unspaced
from .entry import Entry, Sense
from .wiktionary import pointer_in

_SEE = re.compile(
    rf"""(?P<label>\([^()]*\)\ )?
    (?: (?P<sure> [→⇒⟶☞=]\ ?
            | (?:[Ss]ee\ also|[Ss]ee:|[Vv]éase|[Ss]iehe|[Сс]м\.
              |[Vv]ariante?\ (?:av|de|di|of|van|von)
              |[Nn]ebenform\ von|[Aa]utre\ orthographe\ de|[Gg]rafía\ alternativa\ de)\  )
      | (?:[Ss]ee|[Ss]e|[Vv]er|[Vv]oir|[Vv]edi|[Zz]ie|[Ss]ame\ as)\ (?=\w)
      | [见見同](?=[{UNSPACED}]) )
    (?P<word>[\w'’ -]+?) (?:\ \([^()]*\))? [.。]?""",
    re.VERBOSE,
)
_NAMED_RELATION = re.compile(r"(?i)(?:\([^()]*\) )?(diminutive|augmentative|pejorative|agent noun)")
_SHARED_START, _MOST_STEPS = 4, 2


@dataclass(frozen=True, slots=True)
class _Reference:
    word: str
    label: str = ""
    """What to put before the word's senses: "(slang) "."""
    is_synonym: bool = False
    """Whether it is another word, which shares one sense and not all."""
    is_useless_alone: bool = True
    """Whether to drop the text if the word is not listed. "See through" may be a meaning."""


def _reference(sense: Sense, entry: Entry) -> _Reference | None:
    if sense.gloss and sense.definition:
        return None
    text = sense.text
    if (pointer := pointer_in(text)) and pointer.kind != "form" and not pointer.meaning:
        relation = _NAMED_RELATION.match(text)
        label = f"({relation[1].lower()}) " if relation else pointer.label
        is_useless = bool(sense.gloss) and (pointer.kind == "spelling" or len(entry.senses) > 1)
        return _Reference(pointer.word, label, pointer.kind == "related", is_useless)
    if not (see := _SEE.fullmatch(text)):
        return None
    word = see["word"]
    is_akin = fold(word)[:_SHARED_START] == fold(entry.word)[:_SHARED_START]
    if see["sure"] or is_akin or is_unspaced(word):
        is_useless = bool(sense.gloss and see["sure"] and (text[0].isalpha() or is_unspaced(word)))
        return _Reference(word, see["label"] or "", is_useless_alone=is_useless)
    return None


def _labelled(sense: Sense, label: str) -> Sense:
    return sense if sense.text.startswith("(") else sense.with_text(label + sense.text)


def _senses(entry: Entry, others: list[Entry]) -> Iterator[Sense]:
    for sense in entry.senses:
        if not (reference := _reference(sense, entry)):
            yield sense
            continue
        named = [e for e in others if e.word == reference.word != entry.word]
        named = [e for e in named if e.word_class == entry.word_class] or named
        senses = [_labelled(one, reference.label) for e in named for one in e.senses]
        yield from senses[:1] if reference.is_synonym else senses
        if not (senses or reference.is_useless_alone):
            yield sense


def follow_references(
    entries: list[Entry],
    look_up: Callable[[Collection[str]], list[Entry]],
    steps: int = _MOST_STEPS,
) -> list[Entry]:
    """The entries with the senses that they refer to, less those that lead nowhere."""
    references = (_reference(sense, entry) for entry in entries for sense in entry.senses)
    if not (words := {reference.word for reference in references if reference}):
        return entries
    others = follow_references(look_up(words), look_up, steps - 1) if steps else []
    resolved = (replace(e, senses=tuple(dict.fromkeys(_senses(e, others)))) for e in entries)
    return [entry for entry in resolved if entry.senses]
