"""Lemmas that a lexicon's sources got wrong, put right as they are looked up.

Packs of any age hold them, so this is not left to the lexicon's builder.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from .lexicon import Form, Lexicon, Paradigm, likeliest_first
from .rules import Rules
from .vocabulary import Vocabulary

_BASE_SHARE = 0.1
"""A verb's base form with this share of its uses is no tagger's slip."""
_MISSED_AFTER = 20
"""A word that tagged text has shown this often would have stood in its dictionary form too."""


def _holding(spelling: str, paradigms: Iterable[Paradigm]) -> tuple[Paradigm, ...]:
    """The paradigms that hold a spelling, the likeliest first. Those with one key are merged."""
    by_key: dict[tuple[str, str, str], list[Paradigm]] = {}
    for paradigm in paradigms:
        if paradigm not in (alike := by_key.setdefault(paradigm.key, [])):
            alike.append(paradigm)
    joined = (alike[0] if len(alike) == 1 else _with_all_forms(alike) for alike in by_key.values())
    return likeliest_first(spelling, (paradigm for paradigm in joined if paradigm.weight(spelling)))


def _with_all_forms(alike: list[Paradigm]) -> Paradigm:
    counts: Counter[tuple[str, str]] = Counter()
    for form in (form for paradigm in alike for form in paradigm.forms):
        counts[form.spelling, form.name] += form.count
    return replace(alike[0], forms=tuple(Form(*form, n) for form, n in counts.most_common()))


class LemmaFixer:
    def __init__(self, lexicon: Lexicon, vocabulary: Vocabulary, rules: Rules) -> None:
        self._lexicon, self._vocabulary, self._rules = lexicon, vocabulary, rules
        self._endings = [*rules.misspelt_endings.items(), *rules.variant_endings]

    def paradigms(self, spelling: str) -> tuple[Paradigm, ...]:
        """The paradigms that hold a folded spelling, the likeliest first."""
        words = self._listed(spelling)
        mended = tuple(map(self._mended, words))
        is_sound = mended == words and len({word.key for word in words}) == len(words)
        return tuple(map(self._with_twins, mended if is_sound else _holding(spelling, mended)))

    def whole_paradigms(self, spelling: str) -> tuple[Paradigm, ...]:
        """Like `paradigms`, with the forms that are listed under another lemma too."""
        fixed = list(map(self._mended, self._listed(spelling)))
        fixed += [other for word in fixed for other in self._relatives(word)]
        return tuple(map(self._with_twins, _holding(spelling, fixed)))

    def _with_twins(self, word: Paradigm) -> Paradigm:
        """A verb with both names of a form that the lexicon lists under one: "stirred"."""
        twins = [
            form._replace(name=name)
            for ending, names in self._rules.twin_forms.items()
            for form in word.forms
            if form.name in names and form.spelling.endswith(ending)
            for name in names
            if all(other.name != name for other in word.forms)
        ]
        return replace(word, forms=(*word.forms, *twins)) if twins else word

    def _listed(self, spelling: str) -> Sequence[Paradigm]:
        """The lexicon's words for a spelling, or else for another way to type it."""
        if words := self._lexicon.paradigms(spelling):
            return words
        others = map(self._lexicon.paradigms, self._rules.look_alikes.spellings(spelling)[1:])
        return [word.with_forms([Form(spelling)]) for word in next(filter(None, others), ())]

    def _relatives(self, paradigm: Paradigm) -> Iterator[Paradigm]:
        """The paradigms in which the lexicon has more of a word's forms, under other lemmas."""
        lemma = paradigm.lemma
        endings = ((wrong, right) for wrong, right in self._endings if lemma.endswith(right))
        for spelling in (lemma, *(lemma.removesuffix(right) + wrong for wrong, right in endings)):
            for listed in self._lexicon.paradigms(spelling):
                mended = self._mended(listed)
                if mended.key == paradigm.key or (mended is not listed and mended.lemma == lemma):
                    yield mended

    def _mended(self, paradigm: Paradigm) -> Paradigm:
        if paradigm.word_class == "verb":
            lemma = self._base_form(paradigm) or self._respelt(paradigm)
        else:
            lemma = self._commonest_form(paradigm) or self._commoner_word(paradigm)
        if lemma in ("", paradigm.lemma):
            return paradigm
        forms = [form for form in paradigm.forms if form.count or form.spelling != paradigm.lemma]
        if not paradigm.weight(lemma):
            forms.append(Form(lemma, self._rules.base_forms.get(paradigm.word_class, "")))
        return replace(paradigm, lemma=lemma, forms=tuple(forms))

    def _base_form(self, verb: Paradigm) -> str:
        """The right lemma of a verb that is listed under its participle: "gifta" for "gift"."""
        base = next((f for f in verb.forms if f.name == self._rules.base_forms.get("verb")), None)
        is_sure = base and base.count > max(1, _BASE_SHARE * verb.count)
        return base.spelling if base and is_sure else ""

    def _respelt(self, verb: Paradigm) -> str:
        """The right lemma of a verb that no text has in its spelling: "dispel" for "dispell"."""
        lemma, vocabulary = verb.lemma, self._vocabulary
        if lemma in vocabulary.index or verb.times(lemma):
            return ""
        for wrong, right in self._endings:
            respelt = lemma.removesuffix(wrong) + right
            is_common = vocabulary.usual(respelt) == (respelt, "verb")
            if lemma.endswith(wrong) and (is_common or wrong in self._rules.misspelt_endings):
                return respelt
        return ""

    def _commoner_word(self, noun: Paradigm) -> str:
        """The common word whose form is listed under a rare one: "tax" for "taxis"."""
        is_unseen = noun.count >= _MISSED_AFTER * max(1, noun.times(noun.lemma))
        if not (is_unseen and self._rules.doubt_lemmas):
            return ""
        others = self._lexicon.paradigms(noun.forms[0].spelling)
        alike = (other for other in others if other.word_class == noun.word_class)
        return next((other.lemma for other in alike if other.times(other.lemma) > noun.count), "")

    def _commonest_form(self, paradigm: Paradigm) -> str:
        """The right lemma of a word that is listed under its root: "anställda" for "anställa"."""
        lemma = paradigm.lemma
        if self._vocabulary.usual(lemma)[1] in ("", paradigm.word_class):
            return ""
        is_missed = paradigm.count >= _MISSED_AFTER and not paradigm.times(lemma)
        return paradigm.forms[0].spelling if is_missed else ""
