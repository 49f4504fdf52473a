"""The form that a card's front asks for, and the grammar line on its back."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import chain

from ..dictionary.entry import Entry
from ..language.homographs import Analysis
from ..language.inflections.features import name_of
from ..language.lexicon import MOST_SLIPS, Form, Paradigm
from ..language.tags import CONTENT_CLASSES
from ..language.tokens import fold
from .answers.verdicts import without_accents
from .gap import Gap, GuessedGap
from .scoring.homographs import read_in_context
from .search import Search
from .sounds import pronunciation
from .word_forms import WordForms
from .words.genders import genders_at, genders_in_text, usual_gender
from .words.target import spellings

_MOST_INFLECTIONS = 4
_INFLECTING = "noun", "verb", "adjective", ""
"""A dictionary may give one list of forms to all of a spelling's classes, so others show none."""
_OFTEN_SEEN, _STRAY_SHARE = 20, 0.01
_LIKELY_FORM, _SURE_FORM = 0.7, 0.98
"""The share that a spelling needs to be named at all, and that one of its names needs alone."""


def _is_misfiled(form: Form, word: Paradigm, named: list[Form]) -> bool:
    """Whether a tagged text has broken a form at a line's end, or missed a noun's genitive."""
    if form.spelling.count("-") > word.lemma.count("-"):
        return True
    if word.word_class != "noun":
        return False
    bare = (o for o in named if o.name == form.name and f"{o.spelling}s" == form.spelling)
    return any(other.spelling != word.lemma or other.count > form.count for other in bare)


class Grammar:
    """Describes the gaps of one search, for which it looks up each word's forms once."""

    def __init__(self, search: Search) -> None:
        self._resources, self._language = search.resources, search.language
        self._target = search.target
        self._forms: dict[tuple[str, ...], WordForms] = {}

    def _forms_of(self, paradigm: Paradigm) -> WordForms:
        return self._forms.setdefault(paradigm.key, WordForms(paradigm, self._resources))

    def _word_class(self, paradigm: Paradigm) -> str:
        """A word's class, or none where a segmenter calls it a noun and no dictionary does."""
        word_class = self._forms_of(paradigm).word_class
        is_doubted = self._language.is_segmented and word_class == "noun" and self._is_never_noun
        return "" if is_doubted else word_class

    @cached_property
    def _is_never_noun(self) -> bool:
        classes = {e.word_class for e in chain(*self._resources.entries([self._target.lemma]))}
        return bool(classes) and classes.isdisjoint(("noun", "name", "verb", ""))

    def _is_plural(self, noun: Paradigm) -> bool:
        """Whether a headword is another noun's plural, and takes no singular article: "muebles"."""
        language, lemma = self._language, noun.lemma
        if language.is_tagged or language.capital_nouns or not lemma.endswith("s"):
            return False
        return any(p.word_class == "noun" and p.lemma != lemma for p in language.paradigms(lemma))

    def wanted_form(self, guessed: GuessedGap, entry: Entry | None) -> str:
        """The word class, and the form that the gap wants: "verb, future, 1st person plural"."""
        analysis, gap, target = guessed.analysis, guessed.gap, self._target
        word_class = self._word_class(analysis.paradigm) if analysis else ""
        is_phrase, is_listed_so = len(target.slots) > 1, entry and entry.word_class == word_class
        if not analysis or word_class not in CONTENT_CLASSES:
            return "phrase" if is_phrase else ""
        if is_phrase and word_class != "verb" and not is_listed_so:
            return "phrase"  # it need not be what its last word is
        label, after = word_class, gap.places[-1] + 1
        if is_phrase:
            label += " phrase"
        elif target.is_reflexive:
            label = f"reflexive {label}"
        name = self._form_name(guessed, analysis)
        may_be_adverb = analysis.form.name in self._language.rules.adverb_forms
        if (
            label == "adjective"
            and may_be_adverb
            and gap.passage.classes[after : after + 1] != ["noun"]
        ):
            label += " or adverb"
        return f"{label}, {name}" if name else label

    def _form_name(self, guessed: GuessedGap, analysis: Analysis) -> str:
        """By a word's tags, unless a segmenter or a pack has read the form and misses no person."""
        gap, paradigm = guessed.gap, analysis.paradigm
        head = self._target.head_among(gap.passage, gap.places)
        readings = self._forms_of(paradigm).in_gap(gap, gap.places[head])
        is_read = analysis.form.name and (self._language.is_tagged or self._language.is_segmented)
        if readings and (not is_read or any(reading.person for reading in readings)):
            return name_of(readings)
        named = self._named_forms(paradigm)
        names = [form.name for form in named if form.spelling == analysis.form.spelling]
        if analysis.form.name not in names or len(spellings([paradigm])) == 1:
            return ""
        if analysis.share > (_SURE_FORM if len(set(names)) > 1 else _LIKELY_FORM):
            return analysis.form.name
        if paradigm.word_class != "verb":  # "singular or plural" tells nothing
            return ""
        likeliest = read_in_context(guessed, head, [paradigm])[:2]
        is_either = sum(one.share for one in likeliest) > _SURE_FORM
        names = [one.form.name for one in likeliest]
        if not (is_either and len(names) == 2 and all(names)):
            return ""
        shorter, longer = sorted(names, key=len)
        return shorter if longer.endswith(f" {shorter}") else " or ".join(names)

    def _named_forms(self, paradigm: Paradigm) -> list[Form]:
        """The lexicon's, less a tagger's slips: the lemma "hedgehog" as nothing but a plural."""
        base = self._language.rules.base_forms.get(paradigm.word_class)
        own = [form for form in paradigm.forms if form.spelling == paradigm.lemma]
        is_slip = base and self._language.is_tagged and all(form.name != base for form in own)
        slips = [form for form in own if is_slip and form.count <= MOST_SLIPS]
        named = [form for form in paradigm.forms if form.name and form not in slips]
        return [form for form in named if not _is_misfiled(form, paradigm, named)]

    def _principal_parts(self, paradigm: Paradigm, entry: Entry | None) -> list[str]:
        """The dictionary's own, else by tags, else the lexicon's. Never a piece of a long table."""
        if self._language.is_segmented:
            return []
        if entry and entry.principal_parts:
            return list(entry.principal_parts)
        named, listed = self._named_forms(paradigm), entry.inflections if entry else ()
        parts = self._forms_of(paradigm).principal_parts(listed)
        if parts and not self._target.gendered:  # tags are by spelling, so twins share them
            return parts
        # Lists have stray forms, such as "funs". Only a rare word with few is taken on trust.
        trusted = every = spellings([paradigm])
        parts = []
        named = [form for form in named if form.spelling in trusted]
        if len(trusted) > _MOST_INFLECTIONS or paradigm.count > _OFTEN_SEEN:
            trusted = frozenset(filter(self._language.vocabulary.index.__contains__, trusted))
        for name in self._language.rules.shown_forms.get(paradigm.word_class, ()):
            forms = [form for form in named if form.name == name]
            most = max((form.count for form in forms), default=0)
            forms = [form for form in forms if not 0 < form.count < _STRAY_SHARE * most]
            inflected = [form for form in forms if form.spelling != paradigm.lemma]
            is_sure = len(inflected) == 1 and paradigm.word_class != "adjective"
            forms = inflected if inflected or name == "present" else forms  # "put" is a past too
            real = (f for f in forms if f.count or (is_sure and f.spelling in trusted))
            parts += [form.spelling for form in real][:1]
        if self._language.is_tagged:  # WordNet lists only the irregular forms
            is_known = set(map(fold, listed)) <= {form.spelling for form in named}
            return parts if is_known and len(listed) < len(parts) else list(listed) or parts
        if len(listed) > _MOST_INFLECTIONS or paradigm.word_class not in _INFLECTING:
            return []
        # A converted list has the other gender, its table's notes, and spellings that are gone.
        known = trusted if paradigm.count > _OFTEN_SEEN else every
        known -= {without_accents(paradigm.lemma)} - {paradigm.lemma}  # "futbol" is no plural
        own = (form for form in listed if fold(form) in known)
        return [form for form in own if not any(self._language.rules.without_pronouns(form))]

    def _gender(self, gap: Gap, noun: Paradigm, entry: Entry | None) -> str:
        """A noun's gender. Its articles, here and in other text, win: a dictionary can be wrong."""
        shown = genders_at(gap.passage.folded, gap.places[0], noun.lemma, self._language)
        if len(shown) == 1:
            return shown[0]
        listed, counts = noun.gender or (entry.gender if entry else ""), self._genders_in_text
        is_belied = counts.total() > 1 and not any(listed in genders.split() for genders in counts)
        return usual_gender(counts) or ("" if is_belied else listed)

    @cached_property
    def _genders_in_text(self) -> Counter[str]:
        return genders_in_text(self._target.lemma, self._resources)

    def line(self, gap: Gap, paradigm: Paradigm, entry: Entry | None) -> str:
        """The back's line, where `notes/identity.py` reads an untagged note's class and gender."""
        language, target = self._language, self._target
        if len(target.slots) > 1:
            return " · ".join(filter(None, ("phrase", pronunciation(gap, target, None))))
        forms = dict.fromkeys(self._principal_parts(paradigm, entry))
        word_class = self._word_class(paradigm)
        is_known = paradigm.gender and (language.is_tagged or target.gendered)
        if word_class == "noun" and not is_known:
            paradigm = replace(paradigm, gender=self._gender(gap, paradigm, entry))
        article = "" if self._is_plural(paradigm) else language.article(paradigm)
        shows_gender = article and language.rules.gender_after(article) == paradigm.gender
        parts = (
            language.with_article(paradigm) if article else "",
            word_class if shows_gender else f"{paradigm.gender} {word_class}".strip(),
            ", ".join(list(forms)[:_MOST_INFLECTIONS]),
            pronunciation(gap, target, entry),
        )
        return " · ".join(filter(None, parts))
