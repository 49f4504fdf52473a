"""The one entry point: a word in, ranked suggestions out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from ..corpus.search import CorpusFile
from ..corpus.sentence import Sentence
from ..errors import ClozeError
from ..files.documents import Progress, no_progress
from ..language.codes import language_code
from ..language.tags import CONTENT_CLASSES
from ..language.tokens import normalize
from ..library import Library
from ..models.pack import Pack
from ..ranking.passage import Passage
from ..ranking.weights import POOR_GUESSABILITY
from .query import MOST_TOKENS, Query, resolve
from .search import Search
from .stock import Stock
from .values import Options, Reading, Result, Suggestion

_DEFAULTS = Options()
_LONGEST_SENTENCE = 600
_FREQUENT_SPELLINGS = 60_000
_TRIES_A_WORD = 8
_OWN_SOURCE = "Your own sentence"


class Suggester:
    """Cheap to make and safe in any thread. It sees each change of the library."""

    def __init__(self, library: Library, language: str, *, pack: Path | None = None) -> None:
        self._library, self._language, self._pack = library, language_code(language), pack

    def _stock(self, options: Options = _DEFAULTS) -> Stock:
        return Stock(self._library, self._language, self._pack, options.corpus)

    def warm_up(self) -> None:
        """Load the pack now, so that the first search does not."""
        self._stock().pack.load()

    def suggest(
        self,
        query: str,
        options: Options = _DEFAULTS,
        *,
        meaning: str = "",
        reading: Reading | None = None,
    ) -> Result:
        """`query` may be a raw field. `meaning`, the learner's translation, chooses the sense."""
        stock = self._stock(options)
        asked = Query.parse(query, stock.pack)
        if not 0 < len(asked.words) <= MOST_TOKENS:
            return Result(
                query, asked.text, (), (), f"Type a word, or a phrase of up to {MOST_TOKENS} words."
            )
        target, readings = resolve(asked, stock, meaning, reading)
        search = Search(stock, target, options, meaning)
        found = search.suggestions()
        advice = " ".join([_advice(target.lemma, found, search.dropped), *stock.problems])
        return Result(query, target.lemma, tuple(found), readings, advice.strip())

    def _in_sentence(
        self, stock: Stock, word: str, sentence: Sentence, options: Options, *, any_gap: bool
    ) -> Suggestion | None:
        asked = Query.parse(word, stock.pack)
        if not asked.words:
            return None
        target, _ = resolve(asked, stock)
        search, passage = Search(stock, target, options), Passage(sentence, stock.pack)
        gaps = target.find(passage)
        if not gaps or not (any_gap or search.ranker.is_fair(passage, gaps)):
            return None
        candidate = search.candidate(passage, gaps, _OWN_SOURCE)
        finalists = search.ranker.shortlist([candidate], search.effort, any_reading=True)
        return search.finish(finalists)[0]

    def best_gaps(self, sentence: str, options: Options = _DEFAULTS) -> list[Suggestion]:
        """A suggestion for each word of the learner's own sentence that makes a fair gap."""
        stock, own = self._stock(), Sentence(normalize(sentence))
        if len(own.text) > _LONGEST_SENTENCE:
            raise ClozeError(f"The sentence is longer than {_LONGEST_SENTENCE} characters.")
        pack, passage = stock.pack, Passage(own, stock.pack)
        spellings = (passage.folded[i] for i in passage.words if i not in passage.names)
        lemmas = dict.fromkeys(pack.lemma(s) for s in spellings if _is_worth_a_card(s, pack))
        found = (self._in_sentence(stock, lemma, own, options, any_gap=False) for lemma in lemmas)
        return sorted(filter(None, found), key=lambda suggestion: -suggestion.guessability)

    def regap(self, suggestion: Suggestion, sentence: str) -> Suggestion | None:
        """The suggestion after its sentence was edited; None if the word is gone from it."""
        edited = Sentence(normalize(sentence))
        if edited.text == suggestion.sentence:
            return suggestion
        found = self._in_sentence(self._stock(), suggestion.word, edited, _DEFAULTS, any_gap=True)
        kept = ("definition", "other_senses", "grammar", "source", "url")
        return found and replace(found, **{name: getattr(suggestion, name) for name in kept})

    def next_words(self, options: Options, progress: Progress = no_progress) -> list[Result]:
        """Frequent words of the corpora that the learner lacks and that have a good sentence."""
        known = options.known or frozenset()
        lemmas = (lemma for lemma in _frequent_lemmas(self._stock(options)) if lemma not in known)
        results: list[Result] = []
        for lemma in islice(lemmas, _TRIES_A_WORD * options.count):
            progress(len(results) / options.count)
            result = self.suggest(lemma, replace(options, count=1, hurry=True))
            if result.suggestions and result.suggestions[0].guessability >= 2 * POOR_GUESSABILITY:
                results.append(result)
            if len(results) == options.count:
                break
        return results

    def lemma(self, query: str) -> str:
        """What `suggest` would search for."""
        stock = self._stock()
        asked = Query.parse(query, stock.pack)
        return resolve(asked, stock)[0].lemma if 0 < len(asked.words) <= MOST_TOKENS else asked.text

    def known_lemmas(self, fields: Iterable[str]) -> frozenset[str]:
        """For `Options.known` and `Options.blocked`, from words or raw fields."""
        pack = self._stock().pack
        index, lemmas = pack.vocabulary.index, pack.vocabulary.lemmas
        words = {word for field in set(fields) for word in Query.parse(field, pack).words}
        return frozenset(words | {lemmas[index[word]] for word in words if word in index})

    def commonest(self, count: int) -> frozenset[str]:
        """The language's commonest lemmas, names left out."""
        pack = self._stock().pack
        vocabulary = pack.vocabulary
        lemmas = dict.fromkeys(
            lemma
            for word, lemma in zip(vocabulary.words, vocabulary.lemmas, strict=True)
            if count and word.isalpha() and not _is_name(word, pack)
        )
        return frozenset(islice(lemmas, count))


def _is_name(spelling: str, pack: Pack) -> bool:
    return not pack.capital_nouns and spelling in pack.vocabulary.usually_capital


def _is_worth_a_card(spelling: str, pack: Pack) -> bool:
    row = pack.vocabulary.index.get(spelling)
    content = row is None or pack.vocabulary.classes[row] in (*CONTENT_CLASSES, "adverb", "")
    plain = spelling.isalpha() and len(spelling) > 1 and not _is_name(spelling, pack)
    return content and plain and pack.lemma(spelling) not in pack.lists.function_words


def _frequent_lemmas(stock: Stock) -> Iterator[str]:
    """In the corpora, or with none in the pack's own text."""
    pack = stock.pack
    spellings: Counter[str] = Counter()
    for corpus in stock.corpora:
        spellings.update(CorpusFile(corpus.path).commonest_words(_FREQUENT_SPELLINGS))
    counts: Counter[str] = Counter()
    for rank, spelling in enumerate(pack.vocabulary.words, 1):
        count = spellings[spelling] if spellings else round(1e6 / rank)
        if count and _is_worth_a_card(spelling, pack):
            counts[pack.lemma(spelling)] += count
    return (lemma for lemma, _ in counts.most_common())


def _advice(lemma: str, found: list[Suggestion], dropped: Counter[str]) -> str:
    if found:
        if max(suggestion.guessability for suggestion in found) >= POOR_GUESSABILITY:
            return ""
        return f"No sentence leads well to “{lemma}”. Import more text, or write your own."
    if reasons := ", ".join(f"{count} {reason}" for reason, count in (+dropped).most_common()):
        return f"No sentence with “{lemma}” is left: {reasons}. Import more text."
    return f"No sentence holds “{lemma}”. Check the spelling and language, or import more text."
