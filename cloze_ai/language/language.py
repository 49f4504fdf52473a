"""A language: all that is known about its words, apart from any gap model or corpus."""

from collections.abc import Iterator
from copy import copy
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from ..files.pack_files import loading
from .building.lemmas import lemma_finder, listed_lemma
from .building.turkish import TurkishWords
from .contexts import Contexts, Neighbours
from .lemma_fixes import LemmaFixer
from .lexicon import Form, Lexicon, Paradigm
from .pmi import PmiTable
from .rules import rules_of
from .tokenizers import Tokenizer, tokenizer_of
from .tokenizers.headwords import Headwords
from .tokens import Span
from .vocabulary import Frequencies, Vocabulary

_STRAY_SHARE = 0.005
_SHORTEST, _SHORTEST_LINKED, _LONGEST_FIRST = 2, 3, 40
"""The lengths of a compound's parts."""


class Language:
    """The tables in a pack's folder, or in one that `building.from_text` wrote."""

    def __init__(self, code: str, folder: Path, *, capital_nouns: bool = False) -> None:
        self.code, self.rules = code, rules_of(code)
        self.capital_nouns = capital_nouns or self.rules.capital_nouns
        """Whether, as in German, a capital does not tell a name."""
        self.is_segmented = bool(self.rules.segmenter)
        self.library_sentences: int | None = None
        """How many of the library's sentences the counts come from. None if they are a pack's."""
        with loading(folder / "words.json") as path:
            self.rules = self.rules.with_lists_of(path) if path.exists() else self.rules
        with loading(folder / "vocabulary.tsv") as path:
            self.vocabulary = Vocabulary(path)
        self.is_tagged = bool(self.vocabulary.finite_verbs)
        """Whether the lexicon comes from tagged text, so that its forms have names."""
        with loading(folder / "headwords.json") as path:
            self._headwords = Headwords.read(path)
        path = folder / "frequencies.npz"
        with loading(path if path.exists() else folder / "vectors.npz") as path:
            self.frequencies = Frequencies(path, self.vocabulary)
        self.tag_lifts = self.frequencies.lifts  # stays in `with_pack`, as the word classes do
        with loading(folder / "lexicon.zip") as path:
            self.lexicon = Lexicon(path)
        with loading(folder / "pmi.npz") as path:
            self.pmi = PmiTable(path)
        tables = self.lexicon, self.vocabulary, self.rules
        with loading(folder / "contexts.npz") as path:
            self.contexts = Contexts(*tables, path) if path.exists() else None
        with loading(folder / "neighbours.npz") as path:
            self.neighbours = Neighbours(path, self.vocabulary) if path.exists() else None
        with loading(folder / "names.txt") as path:
            self.name_pairs = frozenset(path.read_text("utf-8").splitlines())
            """Two folded words that together are a name or part of one, such as "vita huset"."""
        fixer = LemmaFixer(*tables)
        self.paradigms = lru_cache(8192)(fixer.paradigms)
        """The words that a folded spelling can be a form of, the likeliest first."""
        self.whole_paradigms = fixer.whole_paradigms

    def with_pack(self, pack: "Language", *, its_counts: bool) -> "Language":
        """A copy with a pack's word lists, and with `its_counts` its frequencies, names and PMI.

        Tokens, forms and word classes stay, as a pack has seen none of the learner's dictionaries.
        """
        joined = copy(self)
        joined.rules, joined.capital_nouns = pack.rules, self.capital_nouns or pack.capital_nouns
        if its_counts:
            joined.vocabulary = self.vocabulary.ranked_by(pack.vocabulary)
            joined.frequencies, joined.pmi = pack.frequencies, pack.pmi
            joined.name_pairs, joined.library_sentences = self.name_pairs | pack.name_pairs, None
        return joined

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """Loaded on first use, so that a pack can be installed before its segmenter."""
        return tokenizer_of(self.code).with_headwords(self._headwords)

    def tokens(self, text: str) -> list[str]:
        return self.tokenizer.tokens(text)

    def spans(self, text: str) -> list[Span]:
        return self.tokenizer.spans(text)

    def words(self, text: str) -> list[str]:
        """The folded tokens that are no punctuation."""
        return self.tokenizer.words(text)

    def lemma(self, spelling: str) -> str:
        """The likeliest lemma of a folded spelling, as the PMI table has it."""
        if (row := self.vocabulary.index.get(spelling)) is not None:
            return self.vocabulary.lemmas[row]
        return next((paradigm.lemma for paradigm in self.lexicon.paradigms(spelling)), spelling)

    def listed_as(self, word: str) -> list[str]:
        """The spellings under which a dictionary may have a folded word, the likeliest first."""
        look_alikes = self.rules.look_alikes
        typed = *look_alikes.spellings(word), *look_alikes.stressed(word)
        return list(dict.fromkeys([*self.tokenizer.spellings(word), *typed]))

    def guessed_paradigms(self, spelling: str) -> list[Paradigm]:
        """What the segmenter or simplemma makes of a folded spelling that the lexicon lacks."""
        if self.is_tagged and not self.capital_nouns:  # the lexicon has all that simplemma lists
            return []
        tags = self.tokenizer.tags(spelling)
        if len(tags) == 1:
            lemma, word_class = tags[0].lemma, tags[0].word_class
        elif self.code == "tr":
            words = TurkishWords(lemma_finder(self.code)).of(spelling)
            lemma, word_class = words[0] if words else ("", "")
        else:
            listed = "" if self.is_segmented else listed_lemma(spelling, self.code)
            lemma = listed.lower()
            word_class = "noun" if self.capital_nouns and listed.istitle() else ""
        if not lemma:
            return []
        held = [p for p in self.paradigms(lemma) if p.lemma == lemma and p.word_class != "name"]
        bare = Paradigm(lemma, word_class, "", (Form(lemma),))
        return [paradigm.with_forms([Form(spelling)]) for paradigm in held or [bare]]

    def is_listed(self, spelling: str) -> bool:
        return spelling in self.vocabulary.index or self.lexicon.knows(spelling)

    def is_name(self, spelling: str) -> bool:
        if self.vocabulary.usual(spelling)[1] == "name":
            return True
        return not self.capital_nouns and spelling in self.vocabulary.usually_capital

    def written(self, spelling: str, word_class: str = "") -> str:
        """A folded word with the capital that it has inside a sentence, if it is no name."""
        is_usually_capital = spelling in self.vocabulary.usually_capital
        is_noun = word_class == "noun" if word_class else is_usually_capital
        return spelling.capitalize() if self.capital_nouns and is_noun else spelling

    def with_article(self, paradigm: Paradigm) -> str:
        article, word = self.article(paradigm), self.written(*paradigm.key[:2])
        return article + word if article.endswith("'") else f"{article} {word}".strip()

    def article(self, paradigm: Paradigm) -> str:
        """A word's article. Empty if it lacks the form that the article takes: no "att måste"."""
        names = "", self.rules.base_forms.get(paradigm.word_class)
        bases = (f for f in paradigm.forms if f.spelling == paradigm.lemma and f.name in names)
        has_base = sum(f.weight for f in bases) > _STRAY_SHARE * paradigm.weight(paradigm.lemma)
        return self.rules.article_for(*paradigm.key[1:], paradigm.lemma) if has_base else ""


class Compound(NamedTuple):
    first: str
    """The first part as a word of its own: "skola" in "skolbarn"."""
    last: str


def compounds(word: str, language: Language) -> Iterator[Compound]:
    """Each way to cut a folded word after a word of the lexicon, the longest last part first."""
    rules = language.rules
    links, endings = ["", "-", *sorted(rules.linking_letters)], ["", *sorted(rules.stem_endings)]
    for cut in range(_SHORTEST, min(len(word) - _SHORTEST, _LONGEST_FIRST) + 1):
        before, last = word[:cut], word[cut:]
        allowed = links if len(last) >= _SHORTEST_LINKED else [""]
        stems = [before.removesuffix(link) for link in allowed if before.endswith(link)]
        firsts = [*stems, *(before + ending for ending in endings if cut >= _SHORTEST_LINKED)]
        for first in dict.fromkeys(firsts):
            if len(first) >= _SHORTEST and (before[-1] == "-" or language.lexicon.knows(first)):
                yield Compound(first, last)
