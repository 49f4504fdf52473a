"""What the tags of a Yomitan term say: JMdict's, and Wiktionary's in each of its editions."""

import re
from functools import lru_cache

from ..labels import class_of, gender_of, labels_in

_LABELS = {
    "common": re.compile(r"P|⭐|★|priority\W*(?:form)?|(?:ichi|news|spec|gai)(?:\d+k?)?"),
    "transitive": re.compile("vt"),
    "intransitive": re.compile("vi"),
    "kana": re.compile("uk"),
    "affix": re.compile("(?:n-)?(?:suf|pref)|ctr"),
}
_NO_FORM = re.compile(
    "roman|r[oō]maji|obsolete|archaic|misspell|nonstandard|diminutive|augmentative|relational"
    "|abbreviation|initialism|acronym|clipping|auxiliary"
)
_CLASSES = {"pn": "pron", "prt": "particle", "ptcl": "particle", "artic": "det", "adj-pn": "det"}
_CLASSES |= dict.fromkeys(("n-pr", "prop-n", "surn"), "name")
_KIND = re.compile(r"^(v)(?:[1-5kznr]|s-).*|^(adj|adv|n)-.*")
_TRANSLATIONS = {
    "noun": "S ουσ 名",
    "verb": "ρ ρ.αμ ρ.μετ 動 自動 他動",
    "adj": "επίθ 形 形容動詞",
    "adv": "副",
    "name": "Vorn όνομα 名前",
    "pron": "代",
    "det": "Artik 定 連体詞",
    "conj": "Konj 接続",
    "prep": "Präp 前",
    "particle": "Ptkl 助",
    "num": "数詞",
    "intj": "感動詞",
    "masc": "Mask αρ",
    "fem": "θηλ",
    "neut": "ουδ",
}
"""The tags of the German, Greek and Japanese editions, where they differ from the English ones."""
_IN_ENGLISH = {tag: name for name, tags in _TRANSLATIONS.items() for tag in tags.split()}


def class_of_tags(tags: list[str]) -> str:
    return class_of(_CLASSES.get(tag) or _KIND.sub(r"\1\2", tag) for tag in tags)


@lru_cache(10_000)
def is_form(tags: str) -> bool:
    """False for the tags of a related word, or of a spelling that is not in use."""
    return not _NO_FORM.search(tags)


@lru_cache(10_000)
def grammar_of(tags: str, rules: str) -> tuple[str, str]:
    """Class and gender. The first "n" says noun, and a second one neuter."""
    labels = labels_in(" ".join(_IN_ENGLISH.get(tag, tag) for tag in tags.split()))
    ruled = labels_in(rules)
    rules_agree = len({class_of_tags([rule]) for rule in ruled} - {""}) == 1
    word_class = class_of_tags(labels) or (class_of_tags(ruled) if rules_agree else "")
    is_neuter = labels.count("n") > 1 or {"noun", "n"} <= {*labels}
    gender = gender_of([*labels, "neuter"] if is_neuter else labels)
    return word_class or ("noun" if gender else ""), gender


@lru_cache(10_000)
def labels_of(tags: str) -> tuple[str, ...]:
    """`Entry.labels` from JMdict's tags."""
    every = tags.split()
    named = [label for label, tag in _LABELS.items() if any(map(tag.fullmatch, every))]
    is_word = any(class_of_tags([tag]) for tag in every if not _LABELS["affix"].fullmatch(tag))
    return tuple(label for label in named if not (label == "affix" and is_word))
