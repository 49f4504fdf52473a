"""How many of the words that a dictionary has get a clue, and whether the clues are clean.

Each sense of each word is put as on a card's front, with the starter off. The words are Kelly's
for Swedish, and else the 500 commonest nouns, verbs, adjectives and adverbs of the library.
"""

import re
import sys
from collections import Counter

from cloze_ai.dictionary.store import DictionaryFile
from cloze_ai.language.language import Language
from cloze_ai.language.lexicon import Paradigm
from cloze_ai.language.tags import CONTENT_CLASSES
from cloze_ai.language.tokens import fold, is_unspaced
from cloze_ai.suggest.resources import load_resources
from cloze_ai.suggest.senses.masking import front_text
from cloze_ai.suggest.words.target import Target

from .languages import _library
from .word_sample import kelly_readings

_COMMONEST, _LONGEST = 500, 110
_STRAY = re.compile(r";|[\[\]]|\( | \)|\(\)|…|(?:form|spelling) of ")


def _words(language: Language) -> list[str]:
    if language.code == "sv":
        return list(dict.fromkeys(fold(reading.lemma) for reading in kelly_readings()))
    usual = (language.vocabulary.usual(w) for w in language.vocabulary.words if w.isalpha())
    lemmas = (own[0] for own in usual if own[1] in (*CONTENT_CLASSES, ""))
    return list(dict.fromkeys(lemmas))[:_COMMONEST]


def _spells(text: str, word: str, language: Language) -> bool:
    """Whether the text holds the word. One of two letters may be another language's."""
    return word in text if is_unspaced(word) else len(word) > 2 and word in language.words(text)


def measure(code: str) -> Counter[str]:
    resources, counts = load_resources(_library(code), code), Counter[str]()
    language = resources.language
    files = [one for one in resources.dictionaries if isinstance(one, DictionaryFile)]
    for word in _words(language):
        target = Target(word, (frozenset([word]),), (Paradigm(word),))
        senses = [s for file in files for entry in file.entries([word]) for s in entry.senses]
        texts = [front_text(sense, target, language, "")[0] for sense in senses]
        if texts:
            counts["words"] += 1
            counts["with no clue"] += not any(texts)
            counts["only called a twin"] += all("same word in your" in text for text in texts)
        counts["senses"] += len(texts)
        counts["empty"] += texts.count("")
        counts["spelling the word"] += sum(_spells(text, word, language) for text in texts)
        counts["stray or too long"] += sum(
            bool(_STRAY.search(text)) or len(text) > _LONGEST for text in texts
        )
    return counts


if __name__ == "__main__":
    for code in sys.argv[1:] or ("sv", "es", "de", "en", "ja"):
        print(code, ", ".join(f"{count} {name}" for name, count in measure(code).items()))
