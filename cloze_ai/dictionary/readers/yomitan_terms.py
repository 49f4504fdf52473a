"""Entries from the rows of Yomitan's term banks."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter
from typing import Any

from ...language.tokens import is_unspaced
from ..article import article_entries
from ..entry import Entry
from ..wiktionary import principal_parts
from .yomitan_content import plain_list, read_content
from .yomitan_tags import grammar_of, is_form, labels_of

_NO_MEANINGS = frozenset(("forms", "non-lemma"))
_REDIRECT = re.compile(r"⟶ ?([^（]+)(?:（(.+)）)?")
"""All that JMdict says of a spelling that it lists only to be found: ⟶生（なま）."""

_MOST_FORMS = 2000
"""How many forms are gathered before they are passed on. More are slower, as they fill memory."""

_Forms = defaultdict[tuple[str, str, str], list[tuple[str, str]]]
"""By a lemma and the tags and rules of its rows, its forms with their own tags."""
_Waiting = tuple[float, Entry, list[str]]
"""A score, an entry, and its spellings, to which later rows add."""


def _downstep(position: int | str) -> int:
    """A pitch accent as a number. It may be given mora by mora, as "LHHL"."""
    return position.find("HL") + 1 if isinstance(position, str) else int(position)


def _sounds(word: str, kind: str, data: Any) -> Iterator[Entry]:
    """What a row of a meta bank says of a word's sound. Frequencies are left out."""
    if kind == "pitch":
        pitch = tuple(dict.fromkeys(_downstep(one["position"]) for one in data["pitches"]))
        if pitch:
            yield Entry(word, (), pronunciation=data["reading"] or word, pitch=pitch)
    elif kind == "ipa" and not is_unspaced(word):
        for one in data["transcriptions"][:1]:
            yield Entry(word, (), pronunciation=one["ipa"].strip("/[]\\"))


@lru_cache(1000)
def _are_all_forms(tags: tuple[str, ...]) -> bool:
    return all(tags) and all(map(is_form, tags))


def _lent_forms(forms: _Forms) -> Iterator[Entry]:
    """For each lemma, an entry that lends it its forms."""
    for (lemma, tags, rules), tagged in forms.items():
        kept = with_tags = tagged
        if not _are_all_forms(tuple(map(itemgetter(1), tagged))):
            kept = [pair for pair in tagged if is_form(pair[1])]
            with_tags = [pair for pair in kept if pair[1]]
        if kept:
            word_class = grammar_of(tags or "", rules)[0]
            yield Entry(lemma, (), word_class, "", tuple(dict(kept)), form_tags=tuple(with_tags))


class TermReader:
    """Reads term banks. Japanese and Chinese words wait for the end, to be sorted by score."""

    def __init__(self, *, monolingual: bool) -> None:
        self._monolingual = monolingual
        self._scored: dict[str, list[_Waiting]] = {}
        self._spellings: dict[tuple[int, str], list[str]] = {}
        self._redirects: list[tuple[str, str, str | None]] = []
        self._marks_kana = False

    def _entries(self, term: list[Any], meanings: list[Any]) -> Iterator[Entry]:
        word, spoken, tags = term[0], term[1], term[2] or ""
        word_class, gender = grammar_of(tags, term[3])
        is_spaced = not is_unspaced(word)
        if is_spaced and (plain := plain_list(meanings, monolingual=self._monolingual)):
            sound, parts = spoken if spoken != word else "", principal_parts(plain[1], word_class)
            yield Entry(word, tuple(plain[0]), word_class, gender, (), sound, parts)
            return
        # JMdict has a row for each sense, and numbers them.
        lines, codes, head_line = read_content(meanings, one_sense=tags[:1].isdigit())
        parts = principal_parts(head_line, word_class) if head_line else ()
        entries = article_entries(word, lines, monolingual=self._monolingual)
        if is_spaced:
            for entry in entries:
                sound = spoken if spoken not in ("", word) else entry.pronunciation
                named = word_class or entry.word_class, gender or entry.gender
                yield Entry(word, entry.senses, *named, (), sound, parts)
            return
        if len(lines) == 1 and (redirect := _REDIRECT.fullmatch(lines[0].text)):
            self._redirects.append((word, redirect[1], redirect[2]))
            return
        term_tags = term[7] if isinstance(term[5], list) and term[7:] else ""
        labels = labels_of(" ".join([tags, *codes, term_tags or ""]))
        in_kana = "kana" in labels
        self._marks_kana |= in_kana
        # The rows of one JMdict entry share a sequence number.
        sequence = term[6] if isinstance(term[5], list) and term[6:] else 0
        key, is_numbered = (sequence, spoken or word), isinstance(sequence, int) and sequence > 0
        spellings = self._spellings.setdefault(key, []) if is_numbered else []
        if word not in spellings:
            spellings.append(word)
        for entry in entries:
            sound = spoken if spoken not in ("", word) else entry.pronunciation
            # No gender: JMdict's "fem" is women's speech.
            grammar = entry.word_class or word_class, "", (), sound, parts
            entry = Entry(word, entry.senses, *grammar, labels=labels)
            self._scored.setdefault(word, []).append((term[4], entry, spellings))
            if in_kana and sound:
                self._add_in_kana(term[4], entry, spellings)

    def _add_in_kana(self, score: float, entry: Entry, spellings: list[str]) -> None:
        in_kana = replace(entry, word=entry.pronunciation, pronunciation="")
        self._scored.setdefault(in_kana.word, []).append((score, in_kana, spellings))
        if in_kana.word not in spellings:
            spellings.append(in_kana.word)

    def bank(self, blocks: Iterable[list[list[Any]]]) -> Iterator[Entry]:
        """A bank's entries. Most rows only name a form's lemma, and are gathered cheaply."""
        forms: _Forms = defaultdict(list)
        for terms in blocks:
            last_word, tagged = None, []
            for term in terms:
                if len(term) == 3:
                    yield from _sounds(*term)
                    continue
                meanings = []
                # Version 1 has its glosses one by one at the end of the term.
                for item in term[5] if type(term[5]) is list else term[5:]:
                    if type(item) is not list:
                        meanings.append(item)
                        continue
                    if (word := (item[0], term[2], term[3])) != last_word:
                        last_word, tagged = word, forms[word]
                    tagged.append((term[0], " ".join(item[1])))
                if meanings and _NO_MEANINGS.isdisjoint((term[2] or "").split()):
                    yield from self._entries(term, meanings)
            if sum(map(len, forms.values())) > _MOST_FORMS:
                yield from _lent_forms(forms)
                forms.clear()
        yield from _lent_forms(forms)

    def waiting(self) -> Iterator[Entry]:
        """The words that waited. If none is marked as in kana, any with no homophone may be."""
        for spelling, word, reading in self._redirects:
            for _, entry, spellings in self._scored.get(word, ()):
                if reading in (None, entry.pronunciation) and spelling not in spellings:
                    spellings.append(spelling)
        by_sound: dict[str, list[_Waiting]] = {}
        for scored in () if self._marks_kana else self._scored.values():
            for row in scored:
                if row[0] > 0 and is_unspaced(sound := row[1].pronunciation):
                    by_sound.setdefault(sound, []).append(row)
        for sound, rows in by_sound.items():
            if sound not in self._scored and len({entry.word for _, entry, _ in rows}) == 1:
                for row in rows:
                    self._add_in_kana(*row)
        for scored in self._scored.values():
            for _, entry, spellings in sorted(scored, key=lambda row: -row[0]):
                yield replace(entry, spellings=tuple(spellings)) if spellings[1:] else entry
