"""A language: all that is known about its words, apart from any gap model or corpus."""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from ..files.pack_files import loading
from .building.lemmas import listed_lemma
from .contexts import Contexts, Surroundings
from .cutters import Cutter, cutter_of
from .frequencies import Frequencies
from .lemma_fixes import Mender
from .lexicon import Form, Lexicon, Paradigm
from .neighbours import Neighbours
from .pmi import PmiTable
from .rules import rules_of
from .tokens import Span, fold
from .vocabulary import Vocabulary

_STRAY_SHARE = 0.005


class Language:
    """Read whole from a folder: a pack's, or one that `building.from_text` wrote."""

    def __init__(self, code: str, folder: Path, *, capital_nouns: bool = False) -> None:
        self.code, self.rules = code, rules_of(code)
        self.capital_nouns = capital_nouns or self.rules.capital_nouns
        """Whether, as in German, a capital does not tell a name."""
        with loading(folder / "words.json") as path:
            self.rules = self.rules.with_lists_of(path) if path.exists() else self.rules
        with loading(folder / "vocabulary.tsv") as path:
            self.vocabulary = Vocabulary(path)
        # A pack keeps them with its vectors.
        counted = folder / "frequencies.npz"
        self.is_counted = counted.exists()
        self.cutter = cutter_of(code) if self.is_counted else Cutter()
        with loading(folder / "parts.json") as path:
            if path.exists():
                self.cutter = self.cutter.parting(json.loads(path.read_bytes()))
        self.is_segmented = self.is_counted and bool(self.rules.segmenter)
        with loading(counted if self.is_counted else folder / "vectors.npz") as path:
            self.frequencies = Frequencies(path, self.vocabulary)
        with loading(folder / "lexicon.zip") as path:
            self.lexicon = Lexicon(path)
        with loading(folder / "pmi.npz") as path:
            self.pmi = PmiTable(path)
        with loading(folder / "contexts.npz") as path:
            self.contexts = Contexts.read(path) if path.exists() else None
        with loading(folder / "neighbours.npz") as path:
            self.neighbours = Neighbours(path, self.vocabulary) if path.exists() else None
        with loading(folder / "names.txt") as path:
            self.name_pairs = frozenset(path.read_text("utf-8").splitlines())
            """Two folded words that together are a name or part of one, such as "vita huset"."""
        mender = Mender(self.lexicon, self.vocabulary, self.rules)
        self.paradigms = lru_cache(8192)(mender.paradigms)
        """The words that a folded spelling can be a form of, its likeliest first."""
        self.whole_paradigms = mender.whole_paradigms
        """The same with every form, for a search."""
        self._usual = lru_cache(1 << 15)(self._usual_tag)

    def tokens(self, text: str) -> list[str]:
        return self.cutter.tokens(text)

    def spans(self, text: str) -> list[Span]:
        return self.cutter.spans(text)

    def words(self, text: str) -> list[str]:
        """The folded tokens that are no punctuation."""
        return self.cutter.words(text)

    def fold(self, token: str) -> str:
        return fold(token)

    def lemma(self, spelling: str) -> str:
        """The likeliest lemma of a folded spelling, as the PMI table has it."""
        row = self.vocabulary.index.get(spelling)
        if row is not None:
            return self.vocabulary.lemmas[row]
        return next((paradigm.lemma for paradigm in self.lexicon.paradigms(spelling)), spelling)

    def listed_as(self, word: str) -> list[str]:
        """The spellings under which a dictionary may have a folded word, the likeliest first."""
        return list(dict.fromkeys([*self.cutter.spellings(word), self.rules.as_typed(word)]))

    def unlisted(self, spelling: str) -> list[Paradigm]:
        """What a folded spelling is that no counted text has, with the forms that one has."""
        if not self.is_counted:
            return []
        tags = self.cutter.tags(spelling)
        if len(tags) == 1:
            lemma, word_class = tags[0].lemma, tags[0].word_class
        else:
            listed = "" if self.is_segmented else listed_lemma(spelling, self.code)
            lemma, word_class = listed.lower(), "noun" * (self.capital_nouns and listed.istitle())
        held = [p for p in self.paradigms(lemma) if p.lemma == lemma and p.word_class != "name"]
        bare = [Paradigm(lemma, word_class, "", (Form(lemma),))] * bool(lemma)
        return [paradigm.with_forms([Form(spelling)]) for paradigm in held or bare]

    def _usual_tag(self, spelling: str) -> tuple[str, bool]:
        """The class, gender and form that it most often has, and whether that is finite."""
        if not spelling.isalpha():
            return "number||" if spelling[:1].isdigit() else spelling[:1], False
        for paradigm in self.lexicon.paradigms(spelling):
            form = next(form for form in paradigm.forms if form.spelling == spelling)
            return paradigm.tag(form), self.rules.is_finite(paradigm.word_class, form.name)
        return "", False

    def _is_finite(self, spelling: str) -> bool:
        may_be = spelling in self.vocabulary.finite_verbs or spelling not in self.vocabulary.index
        return may_be and self._usual(spelling)[1]

    def surroundings(self, words: Sequence[str], place: int) -> Surroundings:
        near = [words[i] if 0 <= i < len(words) else "" for i in range(place - 2, place + 3)]
        before, after = (
            map(self._is_finite, words[:place]),
            map(self._is_finite, words[place + 1 :]),
        )
        tags = [self._usual(word)[0] if word else "edge" for word in near]
        return Surroundings(near, tags, (any(before), any(after)))

    def is_listed(self, spelling: str) -> bool:
        return spelling in self.vocabulary.index or self.lexicon.knows(spelling)

    def is_name(self, spelling: str) -> bool:
        if self.is_counted and self.vocabulary.usual(spelling)[1] == "name":
            return True
        return not self.capital_nouns and spelling in self.vocabulary.usually_capital

    def written(self, spelling: str, word_class: str = "") -> str:
        """A folded word with the capital that it has inside a sentence, if it is no name."""
        if not self.capital_nouns:
            return spelling
        is_noun = (
            word_class == "noun" if word_class else spelling in self.vocabulary.usually_capital
        )
        return spelling.capitalize() if is_noun else spelling

    def with_article(self, paradigm: Paradigm) -> str:
        article, word = self.article(paradigm), self.written(*paradigm.key[:2])
        return article + word if article.endswith("'") else f"{article} {word}".strip()

    def article(self, paradigm: Paradigm) -> str:
        """None for a word that lacks the form that the article takes: no "att måste"."""
        names = "", self.rules.base_forms.get(paradigm.word_class)
        own = [form for form in paradigm.forms if form.spelling == paradigm.lemma]
        as_base = sum(form.weight for form in own if form.name in names)
        has_base = as_base > _STRAY_SHARE * paradigm.weight(paradigm.lemma)
        is_modal = paradigm.word_class == "verb" and paradigm.lemma in self.rules.modals
        article = self.rules.article_for(*paradigm.key[1:], paradigm.lemma)
        return article if has_base and not is_modal else ""
