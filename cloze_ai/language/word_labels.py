"""What lists print around a word: "llave f", "kitchen n. A1", "和1", "jdm. helfen", "ab|holen"."""

import re
from functools import cache

from .fields import BEFORE_MEANING, first_item, word_line
from .readings import Reading
from .rules import Rules, all_rules
from .tokens import HAN, is_unspaced, normalize

# Each is a word in some language, and so a label only with a full stop, in brackets or in a cell.
_LABELS = {
    "noun": "s sb sost",
    "verb": "modal aux tr intr prnl refl",
    "adjective": "agg",
    "adverb": "avv",
    "other": "exclam exclamation phrase phr expr auxiliary indefinite definite irr inf fam coll "
    "ugs akk dat gen acc",
}
"""What only lists print. The languages' files have the labels that dictionaries use too."""
_BARE_LABELS = {
    "noun": "n mf nmf pl sg",
    "verb": "vt vtr",
    "adjective": "adj",
    "adverb": "adv",
    "noun masculine": "m nm sm mpl nmpl м",
    "noun feminine": "f nf sf fpl nfpl ж ż",
    "noun neuter": "nt ср",
    "other": "a1 a2 b1 b2 c1 c2 n1 n2 n3 n4 n5",
}
_BARE = frozenset(" ".join(_BARE_LABELS.values()).split())
_GENDERS = "common", "neuter", "masculine", "feminine"
_LABEL = re.compile(r"\w+")
_BRACKETS = re.compile(r"[(\[{]([^()\[\]{}]{1,30})[)\]}]")
_GOVERNED_CASE = re.compile(r"(?<=\w\w) ?\+ ?\w.*")
_HOMOGRAPH_NUMBER = re.compile(rf"(?:(?<=[{HAN}가-힣])0?|(?<=[a-zß-ÿа-я]{{3}}))[1-9¹²³⁴](?![\w-])")
_STRESS = re.compile("(?<=[аеёиоуыэюяіїєАЕЁИОУЫЭЮЯІЇЄ])['`´’]")
_JOINT = re.compile(r"\b(\w+)(\|+|[/·•.])(\w+)")
_PLACEHOLDER_PAIR = re.compile(r"\b([\w-]+)(\.?) ?/ ?([\w-]+)\.?")
_LONGEST = 300


@cache
def _marks(rules: Rules) -> dict[str, tuple[str, str]]:
    """The word class and the gender of each label. The language's own labels have the last word."""
    marks: dict[str, tuple[str, str]] = {}
    for table in (*(other.labels for other in all_rules()), _LABELS, _BARE_LABELS, rules.labels):
        for name, labels in table.items():
            word_class, _, gender = (f"noun {name}" if name in _GENDERS else name).partition(" ")
            is_told = word_class in ("noun", "verb", "adjective", "adverb")
            marks |= dict.fromkeys(labels.split(), (word_class, gender) if is_told else ("", ""))
    if "common" in {gender for _, gender in rules.articles.values()}:
        marks["v"] = "", ""  # in Dutch lists, also "vrouwelijk"
    return marks


def is_label(text: str, rules: Rules) -> bool:
    """Whether a text is nothing but labels and articles: "n. f.", "noun-en", "der"."""
    labels = [] if text.startswith("-") else _LABEL.findall(text.lower())  # "-en" is an ending
    return bool(labels) and all(one in _marks(rules) or one in rules.articles for one in labels)


def marks_of(text: str, rules: Rules) -> tuple[str, str]:
    """The word class and the gender that some labels name. Each is empty where they disagree."""
    if not (labels := _LABEL.findall(text.lower())):
        return "", ""
    marks = [rules.articles.get(one) or _marks(rules).get(one, ("", "")) for one in labels]
    classes, genders = ({mark[i] for mark in marks} - {""} for i in (0, 1))
    if of_language := {gender for _, gender in rules.articles.values()}:
        genders &= of_language
    return classes.pop() if len(classes) == 1 else "", genders.pop() if len(genders) == 1 else ""


def _is_bare(text: str) -> bool:
    """Whether a text is plainly just a word, perhaps after another such as its article."""
    first, _, last = text.partition(" ")
    is_pair = last.isalpha() and len(last) > 5 and not is_unspaced(last)
    return first.isalpha() and (first == text or is_pair)


def _is_printed_label(token: str, rules: Rules) -> bool:
    labels = _LABEL.findall(token.lower())
    if not labels or token[0] == "-" or token.rstrip(".") in rules.placeholders:
        return False
    if token.rstrip(",").endswith("."):
        # A sentence ends in a full stop too, after a word such as "verb".
        return all(one in _marks(rules) and (len(one) < 4 or not _is_name(one)) for one in labels)
    return token == "modal" or _BARE.issuperset(labels)


def _is_name(label: str) -> bool:
    return label in ("noun", "verb") or len(label) > 5


def _joined(joint: re.Match[str], rules: Rules) -> str:
    """The verbs "ab|holen" and "an/rufen" as one word. "bil|bilen" and "bil/vagn" are two."""
    left, sign, right = joint.groups()
    is_verb = left in rules.separable and right not in rules.separable and right.endswith("n")
    is_compound = "|" in sign and right.islower() and not right.startswith(left[:3].lower())
    is_compound = is_compound and joint.string.count("|") == len(sign)  # unlike "go|went|gone"
    return left + right if is_verb or is_compound else joint[0]


def _one_placeholder(pair: re.Match[str], rules: Rules) -> str:
    return pair[1] + pair[2] if {pair[1], pair[3]} <= rules.placeholders else pair[0]


def unlabelled(line: str, rules: Rules) -> tuple[str, str]:
    """A line of plain text without the labels, numbers and signs of its word, and those labels."""
    if _is_bare(line) or len(line) > _LONGEST:
        return line, ""
    labels = [aside for aside in _BRACKETS.findall(line) if is_label(aside, rules)]
    line = _PLACEHOLDER_PAIR.sub(lambda pair: _one_placeholder(pair, rules), line)
    line = _JOINT.sub(lambda joint: _joined(joint, rules), _STRESS.sub("", line))
    line = _HOMOGRAPH_NUMBER.sub("", line)
    if "(" not in line.partition("+")[0]:
        line = _GOVERNED_CASE.sub("", line)
    tokens = line.split(" ")
    while len(tokens) > 1 and not tokens[-2].isdigit() and _is_printed_label(tokens[-1], rules):
        labels.append(tokens.pop())
    word, _, article = " ".join(tokens).rpartition(", ")
    if word and article in rules.articles:  # "Hund, der"
        return word, " ".join([*labels, article])
    return " ".join(tokens), " ".join(labels)


def labelled_word(field: str, rules: Rules) -> Reading:
    """The word that a field is about, as `word_of` gives it, with what its labels say of it."""
    if _is_bare(field):
        return Reading(normalize(field))
    if _is_bare(line := word_line(field)):
        return Reading(line)
    head = BEFORE_MEANING.split(line)[0]
    bare, labels = unlabelled(head, rules)
    word = (first_item(bare) if bare != head else "") or first_item(line) or line
    if "," in head and not labels:  # "Tisch m, -e"
        word, labels = unlabelled(word, rules)
    return Reading(word, *marks_of(labels, rules))


def without_placeholders(word: str, rules: Rules) -> str:
    """The one word that is left of "jdm. etw. erklären" or "aider qn". A phrase stays whole."""
    kept = [token for token in word.split() if not _is_abbreviated_placeholder(token, rules)]
    return kept[0] if len(kept) == 1 else word


def _is_abbreviated_placeholder(token: str, rules: Rules) -> bool:
    """Written out, one can be a part of the phrase: "etwas anderes"."""
    bare = token.rstrip(".")
    is_short = bare != token or bare == "etw" or not re.search("[aeiouå]", bare)
    return is_short and bare in rules.placeholders
