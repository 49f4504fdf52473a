"""The spellings that are one Japanese word: 諦める and あきらめる, 追いかける and 追い掛ける."""

from collections.abc import Sequence
from itertools import chain

from ...dictionary.entry import Entry
from ...dictionary.glosses import all_glosses
from ...language.furigana import differ_only_in_kana
from ...language.spellings import spellings_in_text
from ...language.tokens import as_hiragana, has_han
from ..resources import Resources


def _leading(entries: Sequence[Entry], word_class: str) -> list[Entry]:
    """The entries that a reader would think of first."""
    fitting = [entry for entry in entries if entry.word_class == word_class] or list(entries)
    return [entry for entry in fitting if "common" in entry.labels] or fitting


def _kanji_of(kana: str, word_class: str, resources: Resources) -> list[str] | None:
    """The spellings that all the leading entries of some kana share. None if no entry tells."""
    in_kana = [entry for entry in chain(*resources.entries([kana])) if entry.spellings]
    read_so = [e for e in chain(*resources.spelled([kana])) if has_han(e.word)]
    leading = _leading([*in_kana, *read_so], word_class)
    leading = [entry for entry in leading if "kana" in entry.labels] or leading
    if not leading:
        return None
    first, *others = ([entry.word, *entry.spellings] for entry in leading)
    shared = [word for word in first if has_han(word) and all(word in other for other in others)]
    # A dictionary that does not tell the common words lists obsolete ones beside them.
    return shared if shared or "common" in leading[0].labels else None


def _share_a_meaning(lemma: str, other: str, resources: Resources) -> bool:
    """Whether two words have a gloss in common, or one of them has none to go by."""
    ours, theirs = (
        all_glosses(sense for entry in chain(*resources.entries([word])) for sense in entry.senses)
        for word in (lemma, other)
    )
    return not (ours and theirs and ours.isdisjoint(theirs))


def other_spellings(lemma: str, sound: str, word_class: str, resources: Resources) -> list[str]:
    """A word's other spellings, by the dictionaries and else by the library's texts.

    Its kana are one of them unless they may be another word: かえる is no spelling of 帰る.
    """
    if not has_han(lemma) and lemma != sound and (own := list(chain(*resources.entries([lemma])))):
        # A loanword is not the native word that sounds like it: サラ is no 皿.
        return list(dict.fromkeys(w for entry in own for w in entry.spellings if has_han(w)))
    in_text = spellings_in_text(lemma, sound, word_class, resources.language)
    of_kana = _kanji_of(sound, word_class, resources)
    if not has_han(lemma):
        if of_kana is not None:
            return of_kana
        return [word for word in in_text if _share_a_meaning(lemma, word, resources)]
    entries = chain(*resources.entries([lemma]))
    own = [entry for entry in entries if as_hiragana(entry.pronunciation) in (sound, "")]
    listed = (word for entry in _leading(own, word_class)[:1] for word in entry.spellings)
    variants = (word for word in (*in_text, *(of_kana or ())) if differ_only_in_kana(word, lemma))
    spellings = [word for word in (*listed, *variants) if has_han(word) and word != lemma]
    if of_kana is None:
        owns_kana = sound in in_text and _share_a_meaning(lemma, sound, resources)
    else:
        owns_kana = not {lemma, *spellings}.isdisjoint(of_kana)
    return list(dict.fromkeys([*spellings, sound] if owns_kana else spellings))
