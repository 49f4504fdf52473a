"""WikDict's articles, as PyGlossary lays them out for StarDict.

Each translation stands in a `div`. The loose text before a group of them describes their sense in
the headword's own language.
"""

import html
import re

from ..entry import Entry, Sense
from ..labels import class_of, gender_of, labels_in

_TRANSLATION = r"<div[^<>]*>([^<>]+)</div>"
_TRANSLATIONS = re.compile(rf"<ol>(?:<li>{_TRANSLATION}</li>)+</ol>|{_TRANSLATION}")
_SOUND = re.compile(r"/<font[^<>]*>([^<>]*)</font>/(?:, )?")
_GRAMMAR = re.compile(r"<font[^<>]*>([^<>]*)</font>")
_TAG = re.compile(r"<[^<>]*>")
_LABELS = {"male": "masculine", "female": "feminine", "neutral": "neuter"}


def _texts(markup: str) -> list[str]:
    return [html.unescape(text) for text in _TAG.split(markup) if text.strip()]


def entries(word: str, markup: str) -> list[Entry]:
    sound, markup = _SOUND.search(markup), _SOUND.sub("", markup)
    labels = [_LABELS.get(x, x) for x in labels_in(" ".join(_GRAMMAR.findall(markup)))]
    markup, senses, position = _GRAMMAR.sub("", markup), list[Sense](), 0
    for group in _TRANSLATIONS.finditer(markup):
        gloss = ", ".join(_texts(group[0]))
        senses += [Sense(text, gloss) for text in _texts(markup[position : group.start()]) or [""]]
        position = group.end()
    word_class = class_of(labels)
    if word_class == "pronoun" and word.istitle() and word not in ("I", "Sie"):
        word_class = "name"  # PyGlossary takes WikDict's "pn", a proper noun, for a pronoun
    spoken = html.unescape(sound[1]) if sound else ""
    return [Entry(word, tuple(senses), word_class, gender_of(labels), (), spoken)] if senses else []
