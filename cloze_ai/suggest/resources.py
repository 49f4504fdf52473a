"""The three things that a search draws on: a language, gap models, and the library's texts."""

from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ..corpus.search import CorpusFile
from ..dictionary.entry import Entry, TaggedForm
from ..dictionary.glosses import all_glosses
from ..dictionary.store import DictionaryFile
from ..errors import ClozeError
from ..files.damage import noted_damage
from ..language.language import Language
from ..language.lexicon import Paradigm
from ..language.readings import Reading
from ..language.tokens import as_hiragana, fold
from ..library import Item, Library
from ..library.choice import packs_for
from ..library.counted import load_language
from ..media.heteronyms import is_heteronym
from ..models.blend import with_lstm
from ..models.interface import GapModel, MeaningModel
from ..models.lstm import Lstm
from ..models.no_model import NoModel
from ..models.pack import Pack, open_pack
from ..models.transformer import Transformer, meanings_beside
from ..starter import SOURCE, Starter
from .notices import Advice, Notice
from .values import Credit

ByDictionary = list[list[Entry]]
"""Entries from each of the learner's dictionaries, in their order."""

_starter = cache(Starter)


def entry_fits(entry: Entry, paradigm: Paradigm) -> bool:
    """Whether an entry's word class and gender, where it has them, are the paradigm's."""
    return Reading(*paradigm.key).allows(entry.word_class, entry.gender)


def _with_sound(entry: Entry, sounds: list[Entry], *, has_homograph: bool) -> Entry:
    """The entry with the pitch of its reading, and with a pronunciation if it had none.

    A list of sounds does not say which homograph it means: *wind* or *to wind*.
    """
    own = [sound for sound in sounds if sound.word == fold(entry.word)]
    reading = as_hiragana(entry.pronunciation or entry.word)
    pitches = (s.pitch for s in own if s.pitch and as_hiragana(s.pronunciation) == reading)
    listed = "" if has_homograph else next((s.pronunciation for s in own if not s.pitch), "")
    return replace(entry, pronunciation=entry.pronunciation or listed, pitch=next(pitches, ()))


@dataclass(frozen=True)
class Resources:
    """The language, models and library as they are at the moment of one search."""

    language: Language
    quick_model: GapModel
    best_model: GapModel
    corpora: tuple[Item, ...] = ()
    dictionaries: tuple[DictionaryFile | Starter, ...] = ()
    starter: Starter | None = None
    damage: tuple[Notice, ...] = ()
    meanings: MeaningModel | None = None
    all_corpora: tuple[Item, ...] = ()
    """Also those that are not searched, as their translations tell how a word is used."""

    @property
    def has_two_models(self) -> bool:
        return self.best_model is not self.quick_model

    @property
    def _files(self) -> list[DictionaryFile]:
        return [one for one in self.dictionaries if isinstance(one, DictionaryFile)]

    def _with_sounds(self, every: ByDictionary) -> ByDictionary:
        """The entries with what any dictionary knows of their sound."""
        words = {entry.word for entries in every for entry in entries}
        if not (sounds := [sound for file in self._files for sound in file.sounds(words)]):
            return every
        counts = (Counter(fold(entry.word) for entry in entries) for entries in every)
        homographs = {word for count in counts for word in count if count[word] > 1}
        homographs |= {fold(word) for word in words if is_heteronym(word, "", self.language.code)}
        return [
            [_with_sound(e, sounds, has_homograph=fold(e.word) in homographs) for e in entries]
            for entries in every
        ]

    def entries(self, words: Collection[str]) -> ByDictionary:
        """The words' entries from each dictionary, in the user's order of dictionaries."""
        return self._with_sounds(self._listed(words))

    def spelled(self, words: Collection[str]) -> ByDictionary:
        """The entries of other headwords that have one of these as a spelling or as reading."""
        return self._with_sounds(
            [d.spelled(words) if isinstance(d, DictionaryFile) else [] for d in self.dictionaries]
        )

    def pitch(self, word: str, reading: str) -> tuple[int, ...]:
        """`Entry.pitch` for a word that is read so, whether or not it has an entry."""
        return self._with_sounds([[Entry(word, (), pronunciation=reading)]])[0][0].pitch

    def tagged_forms(self, word: str) -> list[TaggedForm]:
        """The forms of a headword, from each dictionary that tags them."""
        return list(dict.fromkeys(f for file in self._files for f in file.tagged_forms(word)))

    def _listed(self, words: Collection[str]) -> ByDictionary:
        spellings = {word: self.language.listed_as(fold(word)) for word in words}
        if all(len(listed) == 1 for listed in spellings.values()):
            return [dictionary.entries(words) if words else [] for dictionary in self.dictionaries]
        pairs = [(word, spelling) for word, listed in spellings.items() for spelling in listed]
        every = []
        for dictionary in self.dictionaries:
            entries = defaultdict(list)
            for entry in dictionary.entries({spelling for _, spelling in pairs}):
                entries[fold(entry.word)].append(entry)
            every.append([replace(e, word=word) for word, listed in pairs for e in entries[listed]])
        return every

    def phrase_names(self, words: Collection[str]) -> list[str]:
        """The folded headwords of several words that hold one of these folded words."""
        return list(dict.fromkeys(n for one in self.dictionaries for n in one.phrase_names(words)))

    def glossed(self, wanted: Collection[str]) -> list[Entry]:
        """The entries that have one of these glosses."""
        if not wanted:
            return []
        return [entry for dictionary in self.dictionaries for entry in dictionary.glossed(wanted)]

    def words_by_gloss(self, wanted: set[str], left_out: str) -> dict[str, list[str]]:
        """For each of these glosses, the folded words that have it, but for one."""
        words: dict[str, dict[str, None]] = defaultdict(dict)
        for entry in self.glossed(wanted):
            if fold(entry.word) != left_out:
                for gloss in sorted(wanted & all_glosses(entry.senses)):
                    words[gloss][fold(entry.word)] = None
        return {gloss: list(group) for gloss, group in words.items()}

    def headwords(self, form: str) -> list[str]:
        """The words of which a dictionary lists this as a form."""
        return [word for dictionary in self.dictionaries for word in dictionary.headwords(form)]

    def credits(self, text: str) -> list[Credit]:
        """A credit from each corpus that holds this very sentence."""
        credits = []
        if self.starter and text in self.starter.sentences_with(self.language.words(text)):
            credits.append(Credit(source=SOURCE))
        for item in self.corpora:
            rows = CorpusFile(item.path, self.language.spans).find([[text]])
            for sentence in (unpack() for stored, unpack in rows if stored == text):
                origin = sentence.origin
                source = origin.credit(item.name)
                credits.append(Credit(sentence.translation, source, origin.url, origin.clip))
        return credits

    def has(self, *spellings: str) -> bool:
        """Whether any corpus holds any of the spellings."""
        for item in self.corpora:
            with closing(CorpusFile(item.path).find([spellings])) as rows:
                if any(word in spellings for text, _ in rows for word in self.language.words(text)):
                    return True
        return False


def _corpus_named(library: Library, name: str, code: str) -> Item:
    item = library.find(name, code)
    if item.problem:
        raise ClozeError(item.problem)
    if item.kind not in ("corpus", "starter"):
        raise ClozeError("{name}: not a corpus", name=name)
    return item


def _packs(
    items: list[Item], code: str, given: Path | None
) -> tuple[Pack | None, Transformer | None]:
    gap, large = packs_for(items, code, given)
    return open_pack(gap) if gap else None, Transformer(large, code) if large else None


def packs_of(library: Library, code: str, given: Path | None) -> tuple[Pack, Transformer | None]:
    """The trained pack and any pretrained model, for the commands that cannot do without a pack."""
    pack, large = _packs(library.items(None, code), code, given)
    if not pack:
        raise ClozeError(
            "{code}: no pack for this language; make one with cloze-ai train", code=code
        )
    return pack, large


def best_of(quick: GapModel, large: Transformer | None) -> GapModel:
    """The best model that these make: a blend where there are two, else whichever there is."""
    return with_lstm(large, quick) if large and isinstance(quick, Lstm) else large or quick


def load_resources(
    library: Library,
    code: str,
    pack_folder: Path | None = None,
    corpus: str | None = None,
    *,
    quick_only: bool = False,
) -> Resources:
    items = library.items(None, code)
    pack, large = _packs(items, code, pack_folder)
    large = None if quick_only else large
    language = load_language(library, code, pack)
    if any(item.usable and noted_damage(item.path) for item in items):  # counting has found damage
        items = library.items(None, code)
    usable = [item for item in items if item.usable]
    searched = [_corpus_named(library, corpus, code)] if corpus else usable
    quick: GapModel = pack.model if pack else NoModel(language)
    dictionaries: list[DictionaryFile | Starter]
    dictionaries = [DictionaryFile(item.path) for item in usable if item.kind == "dictionary"]
    if any(item.kind == "starter" for item in (*usable, *searched)):
        dictionaries.append(_starter(code))
    return Resources(
        language,
        quick,
        best_of(quick, large),
        tuple(item for item in searched if item.kind == "corpus"),
        tuple(dictionaries),
        _starter(code) if any(item.kind == "starter" for item in searched) else None,
        tuple(Notice(Advice.DAMAGED, item.problem) for item in items if item.problem),
        meanings_beside(large.folder) if large else None,
        tuple(item for item in usable if item.kind == "corpus"),
    )
