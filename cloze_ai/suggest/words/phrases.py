"""The target for a query of several words, or for a verb with its pronoun."""

from functools import cache
from itertools import chain

from ...dictionary.entry import Entry
from ...language.language import Language
from ...language.lexicon import Paradigm
from ...language.tokens import fold
from ..resources import Resources
from .look_up import by_likelihood, look_up
from .phrase_building import Readings, phrase_of, phrase_verb, reflexive_target
from .phrase_pattern import Phrase
from .query import Query
from .target import Target, spellings


def _asked_reflexive(query: Query, language: Language, readings: Readings) -> Target | None:
    rules = language.rules
    rest = [word for word in query.words if word not in rules.reflexives]
    if not (rules.reflexive_place and len(rest) == 1):
        return None
    has_pronoun = len(query.words) == 2
    if has_pronoun and language.vocabulary.usual(rest[0])[1] == "preposition":  # "unter uns"
        return None
    for word in rest if has_pronoun else rules.plain_verbs(query.text):
        for verb in readings(word):
            is_named = rules.reflexive_name(verb.lemma) == query.text and len(verb.forms) > 1
            is_verb = verb.word_class == "verb" or verb.key[:2] == (word, "")
            if is_verb and (has_pronoun or is_named):
                return reflexive_target(verb, language)
    return None


def _in_dictionary_form(query: Query, language: Language, readings: Readings) -> str:
    """A phrase that was typed as a sentence has it, "tycker om", with its verb's infinitive."""
    words, rules = query.words, language.rules
    is_formula = "_".join(words) in rules.formulas
    if is_formula or phrase_verb(words, "", language, readings):
        return query.text
    has_pronoun = rules.reflexive_place == "before" and words[0] in rules.reflexives
    if has_pronoun and (verb := readings(words[1])[0]).word_class == "verb":  # "me doy cuenta"
        return " ".join([rules.reflexive_name(verb.lemma), *words[2:]])
    verb, last = readings(words[0])[0], readings(words[-1])[0]
    is_noun_phrase = query.asked.word_class == "noun" or any(
        f.name in rules.weak_forms for f in verb.forms if f.spelling == words[0]
    )
    if (
        verb.word_class != "verb"
        or is_noun_phrase
        or (rules.separable and last.word_class == "verb")
    ):
        return query.text
    if rules.separable:  # "macht Spaß"
        return " ".join(
            [*words[1:], verb.lemma] if last.word_class == "noun" else [verb.lemma, *words[1:]]
        )
    return query.text.replace(words[0], verb.lemma, 1)


def _entries_with_article(query: Query, resources: Resources) -> list[Entry]:
    """The entries that open with the article that the query has lost: "a lot", "the least bit"."""
    typed = fold(query.typed)
    article, _, rest = typed.partition(" ")
    if rest != query.text or resources.language.rules.articles.get(article, ("",))[0] != "noun":
        return []
    entries = chain(*resources.entries([typed]))
    return [
        entry for entry in entries if " " in rest or entry.word_class not in ("noun", "name", "")
    ]


def asked_phrase(query: Query, resources: Resources) -> Target | None:
    """The target of a query that is more than one word, and else None."""
    language, words = resources.language, query.words

    @cache
    def readings(word: str) -> list[Paradigm]:
        return by_likelihood(word, look_up(word, resources))

    if reflexive := _asked_reflexive(query, language, readings):
        is_own_entry = reflexive.lemma != query.text and any(resources.entries([query.text]))
        if not is_own_entry:  # "nos vemos" is a greeting
            return reflexive
    entries = _entries_with_article(query, resources)
    if len(words) == 1 and not entries:
        return None
    if language.is_segmented:  # only the last part of 勉強する or 誕生日 can inflect
        slots, last = [frozenset([word]) for word in words], readings(words[-1])
        slots[-1] |= spellings([p for p in last if p.lemma == words[-1]])
        return Phrase(query.text, tuple(slots), tuple(last), len(words) - 1)
    asked = query.asked.word_class
    if entries := entries or list(chain(*resources.entries([query.text]))):
        entry = min(
            entries,
            key=lambda e: (e.word_class != asked, not e.word.islower(), e.word_class != "verb"),
        )
        return phrase_of(entry.word, entry.word_class, resources, readings)
    name = _in_dictionary_form(query, language, readings)
    if language.capital_nouns:  # a capital makes no noun phrase, but is kept
        typed = query.typed
        return phrase_of(typed if fold(typed) == name else name, "", resources, readings)
    return phrase_of(name, asked, resources, readings)
