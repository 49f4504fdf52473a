"""A class for each language that needs what no other does. The word lists are model-written."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from types import MappingProxyType

from .common import Rules


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class English(Rules):
    gloss_fillers = _words("a an the to of or and be in")
    """Words that mean nothing in a gloss: the "to" of "to walk"."""
    clitics = _words("'s 're 've 'll 'd 'm n't")
    """Tokens that join the word before them, in text that comes as tokens."""
    doubt_lemmas = True
    """simplemma has many obsolete and made-up lemmas, such as "measle" and "dispell". One goes
    on a card only if a text or a dictionary has it too."""
    misspelt_endings = MappingProxyType({"fie": "fy"})
    variant_endings = ("ie", "y"), ("ll", "l"), ("l", "ll"), ("tt", "t"), ("rr", "r"), ("e", "")
    """Wrong and right endings of a lemma, where the right one makes a common verb."""
    twin_forms = MappingProxyType({"ed": ("past", "past participle")})
    """The forms that a regular verb's ending stands for. Tagged text may have shown only one."""

    def uncontracted(self, spelling: str) -> str:
        irregular = {"can't": "can", "won't": "will", "shan't": "shall", "ain't": "be"}
        return irregular.get(spelling) or spelling.removesuffix("n't").partition("'")[0] or spelling

    def article_for(self, word_class: str, gender: str, lemma: str = "") -> str:
        is_modal = word_class == "verb" and lemma in _words("can may must will shall ought")
        return "" if is_modal else super().article_for(word_class, gender, lemma)


class French(Rules):
    spaced_signs = True
    """A space before ? and ! is no damage."""
    hyphenated_words = _words(
        "je tu il elle on nous vous ils elles ce moi toi lui leur le la les y en t là ci"
    )
    """Words of their own after a hyphen: "dis-moi"."""
    unsplit_words = _words(
        "rendez-vous d'accord d'abord d'ailleurs c'est-à-dire au-delà celui-ci celle-ci ceux-ci"
    )

    def attached_reflexive(self, words: Sequence[str], verb: int, lemma: str) -> int | None:
        return verb + 2 if list(words[verb + 1 : verb + 3]) == ["-", "toi"] else None


class German(Rules):
    ordinal_words = _words("am im vom zum dem der des den")
    """After these, the stop of "3." makes an ordinal and ends no sentence."""


class Hebrew(Rules):
    _PREFIX = re.compile("^(?:ו?[שמ]?ה|ו?ב)")
    _NO_VOWELS = str.maketrans("", "", "וי")

    def written_lemma(self, spelling: str, lemma: str) -> str:
        """Vowel letters may be left out, so simplemma reads "the window" as "secularisation"."""
        rest = self._PREFIX.sub("", spelling)
        is_alike = rest.translate(self._NO_VOWELS) == lemma.translate(self._NO_VOWELS)
        return rest if rest != spelling and is_alike else lemma


class Japanese(Rules):
    light_verbs = _words("する")
    """Such a verb makes a verb of a noun, and dictionaries list that under the noun."""


class Swedish(Rules):
    buttons = _words("lyssna")
    """Labels that are copied along with an article: "Lyssna Nu har bron öppnat"."""
    adverb_forms = _words("neuter comparative")
    """The forms of an adjective that can be adverbs too."""
    only_subjects_split = True
    """No object stands inside a phrase, so "hitta en lösning på" is not "hitta på"."""


class _Enclitic(Rules):
    """A Romance language whose pronouns join the end of a verb: "dímelo", "alzarsi"."""

    _pronouns = _reflexive = ""
    _UNSTRESSED = str.maketrans("áéíóúâêô", "aeiouaeo")

    @cached_property
    def _endings(self) -> tuple[str, ...]:
        pronouns = sorted(self._pronouns.split())
        return *pronouns, *map("".join, product(pronouns, repeat=2))

    def plain_verbs(self, word: str) -> list[str]:
        stem = word.removesuffix(self._reflexive)
        is_infinitive = stem != word and stem.endswith("r")
        return [stem + ending for ending in ("", *self.stem_endings) if is_infinitive]

    def without_pronouns(self, spelling: str) -> Iterator[tuple[str, bool, bool]]:
        for ending in self._endings if spelling.endswith(self._endings) else ():
            if spelling.endswith(ending) and len(stem := spelling.removesuffix(ending)) > 1:
                bare = stem.translate(self._UNSTRESSED)
                for form in (stem, bare, *(bare + end for end in self.stem_endings)):
                    yield form, bare.endswith("r"), bare != stem or "-" in ending

    def attached_reflexive(self, words: Sequence[str], verb: int, lemma: str) -> int | None:
        stem = words[verb].removesuffix(self._reflexive)
        is_infinitive, is_gerund = stem[-1:] == "r" and lemma.startswith(stem), stem[-3:] == "ndo"
        is_verb = is_infinitive or is_gerund or "-" in self._reflexive
        return verb if stem != words[verb] and is_verb else None


class Italian(_Enclitic):
    _pronouns, _reflexive = "mi ti si ci vi ne lo la li le gli me te se ce ve glie", "si"


class Portuguese(_Enclitic):
    _pronouns = "-me -te -se -nos -vos -lhe -lhes -o -a -os -as -lo -la -los -las -no -na"
    _reflexive = "-se"


class Spanish(_Enclitic):
    _pronouns, _reflexive = "me te se nos os le les lo los la las", "se"


CLASSES: dict[str, type[Rules]] = {
    "de": German,
    "en": English,
    "es": Spanish,
    "fr": French,
    "he": Hebrew,
    "it": Italian,
    "ja": Japanese,
    "pt": Portuguese,
    "sv": Swedish,
}
