"""What a learner means by what they typed: the lemma, its homographs and all its spellings."""

from dataclasses import dataclass, replace

from ..dictionary.entry import Entry
from ..language.fields import word_of
from ..language.lexicon import Form, Paradigm
from ..language.tags import CONTENT_CLASSES
from ..language.tokens import fold, is_word, tokenize
from ..models.pack import Pack
from ..ranking.target import Target
from .senses import fits, meaning_overlap
from .stock import Stock
from .values import Reading

MOST_TOKENS = 12
_LONGEST_FIELD = 20_000
_RARE_READING = 0.02


@dataclass(frozen=True)
class Query:
    text: str
    """Folded, and without its article."""
    words: tuple[str, ...]
    word_class: str = ""
    gender: str = ""

    @classmethod
    def parse(cls, field: str, pack: Pack) -> "Query":
        text = fold(word_of(field[:_LONGEST_FIELD]) or " ").strip()
        article, _, rest = text.partition(" ")
        marks = pack.lists.articles.get(article) if rest else None
        if marks and (" " not in rest or marks[0] == "verb" or not _is_phrase(rest, pack)):
            text = rest
        else:
            marks = None
        first, *others = tokenize(text) or [""]
        words = (first, *(word for word in others if word not in pack.lists.placeholders))
        return cls(text, words if first else (), *(marks or ()))

    def allows(self, paradigm: Paradigm) -> bool:
        return self.word_class in ("", paradigm.word_class) and (
            not self.gender or self.gender == paradigm.gender
        )


def _is_phrase(words: str, pack: Pack) -> bool:
    """As in "en gång till", where the article belongs to the phrase, unlike in "en röd bil"."""
    last = pack.lexicon.paradigms(words.rpartition(" ")[2])
    return bool(last) and last[0].word_class not in ("noun", "")


def _merged(paradigms: list[Paradigm], entry: Entry) -> None:
    """Add a dictionary's inflections to the paradigm that they belong to, or as a new one."""
    lemma = fold(entry.word)
    spellings = [lemma, *(fold(form) for form in entry.inflections if len(tokenize(form)) == 1)]
    for i, paradigm in enumerate(paradigms):
        if paradigm.lemma == lemma and fits(entry, paradigm):
            new = (
                Form(spelling)
                for spelling in dict.fromkeys(spellings)
                if not paradigm.weight(spelling)
            )
            if not paradigm.word_class:
                paradigm = replace(paradigm, word_class=entry.word_class, gender=entry.gender)
            paradigms[i] = replace(paradigm, forms=(*paradigm.forms, *new))
            return
    if entry.word_class in CONTENT_CLASSES or not paradigms:
        forms = tuple(map(Form, dict.fromkeys(spellings)))
        paradigms.append(Paradigm(lemma, entry.word_class, entry.gender, forms))


def _by_last_part(word: str, pack: Pack) -> Paradigm:
    """A compound that no list has inflects as its last part does."""
    for cut in range(2, min(len(word) - 2, 40)):
        for last in pack.lexicon.paradigms(word[cut:]):
            if (
                last.word_class in CONTENT_CLASSES
                and last.count
                and (pack.lexicon.knows(word[:cut]) or word[cut - 1] in "s-")
            ):
                forms = tuple(Form(word[:cut] + form.spelling, form.name) for form in last.forms)
                return Paradigm(word[:cut] + last.lemma, last.word_class, last.gender, forms)
    return Paradigm(word, forms=(Form(word),))


def _paradigms(word: str, stock: Stock, meaning: str = "") -> list[Paradigm]:
    """A learner types the dictionary form, so "får" is first of all the sheep."""
    found = list(stock.pack.lexicon.paradigms(word))
    lemmas = {word, *(p.lemma for p in found), *map(fold, stock.headwords(word))}
    entries = [entry for own in stock.entries(lemmas) for entry in own if " " not in entry.word]
    for entry in sorted(entries, key=lambda entry: not entry.word_class):
        _merged(found, entry)
    found = [paradigm for paradigm in found if paradigm.weight(word)]
    if all(len(paradigm.forms) == 1 and not paradigm.count for paradigm in found):
        compound = _by_last_part(word, stock.pack)
        found = [compound] if not found or compound.lemma == word else found
    total = sum(paradigm.weight(word) for paradigm in found)
    most = max(paradigm.count for paradigm in found)

    def likelihood(paradigm: Paradigm) -> tuple[float, ...]:
        own = [e for e in entries if fold(e.word) == paradigm.lemma and fits(e, paradigm)]
        senses = (sense for entry in own for sense in entry.senses)
        meant = max((meaning_overlap(meaning, sense) for sense in senses), default=0)
        share = paradigm.weight(word) / total
        others = sum(form.count for form in paradigm.forms if form.spelling != word)
        listed = any(entry.word_class for entry in own)
        real = listed or share > 0.25 or others > 1 or not most
        # "till" is the preposition, whatever nouns share its spelling.
        small_word = paradigm.word_class not in CONTENT_CLASSES and share > 0.5
        return meant > 0, paradigm.lemma == word and real, small_word, paradigm.count + listed

    return sorted(found, key=likelihood, reverse=True)


def _spellings(paradigms: list[Paradigm]) -> frozenset[str]:
    """Without the abbreviations that tagged text gives a noun: "m" is no gap for "meter"."""
    return frozenset(
        form.spelling
        for paradigm in paradigms
        for form in paradigm.forms
        if paradigm.word_class != "noun" or 2 * len(form.spelling) >= len(paradigm.lemma)
    )


def _label(paradigm: Paradigm, pack: Pack) -> Reading:
    article = pack.lists.article_for(paradigm.word_class, paradigm.gender)
    kind = f"({paradigm.word_class})" if paradigm.word_class else ""
    return Reading(*paradigm.key, " ".join(filter(None, (article, paradigm.lemma, kind))))


def _phrase(query: Query, stock: Stock) -> Target:
    """Its verb inflects, or else its last word does."""
    pack, words = stock.pack, query.words
    first = _paradigms(words[0], stock)
    verbs = [p for p in first if p.word_class == "verb" and (p.count or p is first[0])]
    last = [p for p in _paradigms(words[-1], stock) if p.word_class == "noun"][:1]
    is_verb = verbs and (query.word_class == "verb" or verbs[0] is first[0] or not last)
    slots = [pack.lists.reflexives if w in pack.lists.reflexives else frozenset([w]) for w in words]
    if is_verb and query.word_class != "noun":
        slots[0] = _spellings(verbs[:1])
        return Target(verbs[0].lemma + query.text[len(words[0]) :], tuple(slots), (verbs[0],))
    if last and first[0].word_class in CONTENT_CLASSES:
        slots[-1] = _spellings(last)
        if first[0].word_class == "adjective":
            slots[0] = _spellings(first[:1])
        return Target(query.text, tuple(slots), tuple(last), len(words) - 1)
    head = max(range(len(words)), key=lambda i: (is_word(words[i]), len(words[i])))
    return Target(query.text, tuple(slots), tuple(_paradigms(words[head], stock)), head)


def resolve(
    query: Query, stock: Stock, meaning: str = "", reading: Reading | None = None
) -> tuple[Target, tuple[Reading, ...]]:
    """What to search for, and the choices to offer, with the searched one first."""
    if len(query.words) > 1:
        target = _phrase(query, stock)
        return target, (Reading(target.lemma, label=target.lemma),)
    word = query.words[0]
    found = _paradigms(word, stock, meaning)
    if reading:
        asked = [p for p in found if p.key == (reading.lemma, reading.word_class, reading.gender)]
    else:
        asked = [p for p in found if query.allows(p)]
    first = (asked or found)[0]
    wanted = [p for p in asked or found if p.lemma == first.lemma]
    most = max(paradigm.weight(word) for paradigm in found)
    offered = [
        paradigm
        for paradigm in found
        if paradigm is not first
        and (paradigm.word_class in CONTENT_CLASSES or paradigm.lemma != first.lemma)
        and paradigm.count
        and (paradigm.lemma == word or paradigm.weight(word) > max(1, _RARE_READING * most))
    ]
    choices = tuple(_label(paradigm, stock.pack) for paradigm in (first, *offered))
    return Target(first.lemma, (_spellings(wanted),), tuple(wanted)), choices
