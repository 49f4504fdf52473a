"""A lexicon from tagged counts, filled out with the forms that only simplemma lists."""

import os
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ..lexicon import Form, Paradigm, shard_of
from ..tags import CONTENT_CLASSES

TaggedWord = tuple[str, str, str, str, str]
"""Form, lemma, word class, gender and form name."""
Kind = tuple[str, str]
"""Word class and gender."""
Forms = Counter[tuple[str, str]]
"""Counts by spelling and form name."""

_SLIP = 0.04
"""An analysis with less than this share of its spelling may be a tagger's slip."""


def _ending(lemma: str, form: str) -> tuple[str, str]:
    """What is cut from the lemma, with the letter before it, and what is put in its place."""
    shared = max(0, len(os.path.commonprefix([lemma, form])) - 1)  # noqa: RUF071
    return lemma[shared:], form[shared:]


class _Endings:
    """What each change of ending usually means, learnt from the tagged words."""

    def __init__(self, seen: Mapping[str, Mapping[Kind, Forms]]) -> None:
        self._names: dict[tuple[str, str], dict[Kind, Counter[str]]] = {}
        for lemma, kinds in seen.items():
            for kind, forms in kinds.items():
                if kind[0] in (*CONTENT_CLASSES, "adverb"):
                    for spelling, name in forms:
                        names = self._names.setdefault(_ending(lemma, spelling), {})
                        names.setdefault(kind, Counter())[name] += 1
        self._shares = {}
        for ending, by_kind in self._names.items():
            total = sum(names.total() for names in by_kind.values()) + 1
            self._shares[ending] = {kind: names.total() / total for kind, names in by_kind.items()}

    def shares(self, lemma: str, spelling: str) -> Mapping[Kind, float]:
        return self._shares.get(_ending(lemma, spelling), {})

    def kind(self, lemma: str, spellings: Iterable[str]) -> Kind:
        votes: defaultdict[Kind, float] = defaultdict(float)
        for spelling in spellings:
            for kind, share in self.shares(lemma, spelling).items():
                votes[kind] += share
        return max(votes, key=votes.__getitem__, default=("", ""))

    def name(self, lemma: str, spelling: str, kind: Kind) -> str:
        names = self._names.get(_ending(lemma, spelling), {}).get(kind)
        return names.most_common(1)[0][0] if names else ""


def _without_slips(kinds: dict[Kind, Forms]) -> dict[Kind, Forms]:
    """A lemma's classes and genders, less the rare ones that have no spelling of their own."""
    total = sum(forms.total() for forms in kinds.values())
    kept: dict[Kind, Forms] = {}
    for kind, forms in sorted(kinds.items(), key=lambda item: (not item[0][1], -item[1].total())):
        with_gender = next((k for k in kept if k[0] == kind[0] and not kind[1]), None)
        taken = {s for other, others in kinds.items() if other != kind for s, _ in others}
        unique = sum(count for (spelling, _), count in forms.items() if spelling not in taken)
        if with_gender:
            kept[with_gender].update(forms)
        elif forms.total() >= _SLIP * total or unique > 1:
            kept[kind] = forms
    return kept


def _seen(counts: Counter[TaggedWord], listed: Mapping[str, str]) -> dict[str, dict[Kind, Forms]]:
    seen: dict[str, dict[Kind, Forms]] = defaultdict(lambda: defaultdict(Counter))
    for (form, lemma, word_class, gender, name), count in counts.items():
        if word_class != "name":
            inflects = word_class in CONTENT_CLASSES
            lemma = (lemma or listed.get(form, form).lower()) if inflects else form
            seen[lemma][word_class, gender][form, name] += count
    return {lemma: _without_slips(kinds) for lemma, kinds in seen.items()}


def build_paradigms(counts: Counter[TaggedWord], listed: Mapping[str, str]) -> Iterator[Paradigm]:
    """The tagged words, and simplemma's `listed` forms with classes guessed from their endings."""
    seen = _seen(counts, listed)
    endings = _Endings(seen)
    spellings: dict[str, set[str]] = {lemma: set() for lemma in seen}
    nouns = [lemma for lemma, kinds in seen.items() if any(kind[0] == "noun" for kind in kinds)]
    capital = sum(noun.capitalize() in listed and noun not in listed for noun in nouns)
    capitals_are_names = 2 * capital < len(nouns)  # not in German, and with no tags nothing tells
    for form, lemma in listed.items():
        is_name = capitals_are_names and not lemma.islower()
        if not is_name and (form + lemma).replace("-", "").isalpha():
            spellings.setdefault(lemma.lower(), set()).add(form.lower())
    for lemma in sorted(spellings):
        kinds = seen.get(lemma) or {endings.kind(lemma, sorted(spellings[lemma])): Counter()}
        tagged = {spelling for forms in kinds.values() for spelling, _ in forms}
        for spelling in sorted(spellings[lemma] - tagged - {lemma}):
            shares = endings.shares(lemma, spelling)
            kind = max(kinds, key=lambda k: (shares.get(k, 0), k[0] in CONTENT_CLASSES))
            likeliest = endings.kind(lemma, [spelling])
            if shares.get(kind, 0) < _SLIP and shares.get(likeliest, 0) > 0.5:
                kind = likeliest
            kinds.setdefault(kind, Counter())[spelling, endings.name(lemma, spelling, kind)] = 0
        for kind, forms in kinds.items():
            if all(spelling != lemma for spelling, _ in forms):
                forms[lemma, endings.name(lemma, lemma, kind)] = 0
            yield Paradigm(lemma, *kind, tuple(Form(*form, n) for form, n in forms.most_common()))


def write_lexicon(path: Path, paradigms: Iterable[Paradigm], *, quick: bool = False) -> None:
    shards = defaultdict(list)
    for paradigm in paradigms:
        line = paradigm.line()
        for shard in {shard_of(form.spelling) for form in paradigm.forms}:
            shards[shard].append(line)
    with zipfile.ZipFile(path, "w") as archive:
        level = 1 if quick else 9
        for shard, lines in sorted(shards.items()):
            archive.writestr(zipfile.ZipInfo(shard), "".join(lines), zipfile.ZIP_DEFLATED, level)
