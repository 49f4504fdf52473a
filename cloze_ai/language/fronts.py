"""What the front of any cloze card gives the learner: a gapped sentence, and its other clues."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .building.lemmas import share_listed
from .cloze_markup import hidden_clozes, lines_of
from .detection import language_fit
from .fields import MEDIA, ends_as_sentence, is_sentence, plain_text
from .rules import described_languages, rules_of
from .tags import WORD_CLASSES
from .tokens import Span, ends_with_stop, fold, folded_words, is_unspaced, tokenize
from .word_labels import is_label

_ASIDE = re.compile(r" ?(?<!\\)[(\[（]([^()\[\]（）]*)[)\]）]")
_PART = re.compile(r" [-–—=/|→] |(?<=[.!?。！？]) ")
_LETTERS = re.compile(r"(\w{1,2}?)[….·_ -]*")
_OUR_LETTER = re.compile(r"(?:^|, )(\w…)(?:, |$)")
_MOST_RIVALS = 4
_LEAST_LISTED = 0.6
"""The share of a sentence's words that simplemma lists. Set on sentences in eight languages."""


@dataclass(frozen=True)
class Front:
    sentence: str
    """In plain text, with the gaps filled in."""
    gaps: tuple[Span, ...]
    letters: str = ""
    """The first letter or two of the answer, if a hint shows them."""
    meaning: str = ""
    """A definition, or any other short clue."""
    translation: str = ""
    """Any other sentence."""
    has_media: bool = False
    is_choice: bool = False
    """Whether the hint lists words to choose among: "lend / borrow"."""

    @property
    def answer(self) -> str:
        return " ".join(self.sentence[start:end] for start, end in self.gaps)

    @property
    def has_clue(self) -> bool:
        """Whether more than the sentence and a letter may lead to the answer."""
        return bool(self.meaning or self.translation or self.has_media)


def is_in_language(text: str, language: str) -> bool:
    """Whether one sentence is more like the language than like its likeliest rivals, and English.

    It takes a second for each language that it first meets.
    """
    if rules_of(language).is_unspaced or is_unspaced(text):
        return rules_of(language).is_unspaced and language_fit([text], language) > 0
    words = folded_words(text)
    tokens = list(filter(str.isalpha, tokenize(text)))
    plain = [token for token in tokens if not token[0].isupper()] or tokens

    def votes(code: str) -> int:
        return sum(word in rules_of(code).function_words for word in words)

    def fit(code: str) -> float:
        return (share_listed(plain, code) or 0) + votes(code) / max(1, len(words))

    listed = share_listed(plain, language)
    least = votes(language) + 1 if listed == 1 else max(1, votes(language))
    others = sorted((code for code in described_languages() if votes(code) >= least), key=votes)
    rivals = {"en", *others[-_MOST_RIVALS:]} - {language}
    if listed is None:
        return bool(plain) and all(fit(code) < 1 for code in rivals)
    return listed >= _LEAST_LISTED and all(fit(code) < fit(language) for code in rivals)


def _is_foreign(part: str, language: str) -> bool:
    """Many languages could have "Great!", so a whole sentence needs a word that this one lacks."""
    is_whole = part.strip()[:1].isalpha() and ends_with_stop(part.strip())
    is_listed = is_whole and share_listed(folded_words(part), language) == 1
    return not (is_listed or is_in_language(part, language))


def _tells_a_meaning(clue: str, language: str) -> bool:
    """Whether a clue is more than a number or a word class, as "noun" and "adj." are not."""
    if clue.endswith(".") and is_label(clue, rules_of(language)):
        return False
    return any(word not in WORD_CLASSES and not word.isdigit() for word in folded_words(clue))


def _beside_sentence(line: str, gaps: tuple[Span, ...], language: str) -> list[Span]:
    """The parts of a line that are no part of its sentence: brackets, and another language."""
    start, end = gaps[0][0], gaps[-1][1]
    spans = [aside.span() for aside in _ASIDE.finditer(line)]
    joints = list(_PART.finditer(line))
    before = [(0, joint.end()) for joint in joints if joint.end() <= start]
    after = [(joint.start(), len(line)) for joint in joints if joint.start() >= end]
    for parts in (before[::-1], after):
        foreign = (span for span in parts if _is_foreign(line[slice(*span)], language))
        if part := next(foreign, None):
            spans = [part, *((a, b) for a, b in spans if b <= part[0] or part[1] <= a)]
    return [(a, b) for a, b in spans if not any(a < d and c < b for c, d in gaps)]


def read_front(
    field: str, number: int, language: str, beside: Sequence[str] = (), definition: str = ""
) -> Front | None:
    """The front of the card that hides one number of a field. None if it hides no text.

    `beside` is the HTML of the other fields on the front. Where the `definition` is known, the
    sentence's line is not searched for one.
    """
    lines, clues = lines_of(field, number)
    if not lines:
        return None
    (line, gaps), *more = lines
    asides = [] if definition else _beside_sentence(line, gaps, language)
    for start, end in sorted(asides, reverse=True):
        clues.append(line[start:end].strip(" ()[]（）-–—=/|→"))
        line, cut = line[:start] + line[end:], end - start
        gaps = tuple((a - cut, b - cut) if a >= end else (a, b) for a, b in gaps)
    if indent := len(line) - len(line.lstrip()):
        line, gaps = line[indent:], tuple((a - indent, b - indent) for a, b in gaps)
    for other, spans in more:
        gaps += tuple((a + len(line) + 1, b + len(line) + 1) for a, b in spans)
        line += f" {other}"
    hints = [cloze.hint_in(field) for cloze in hidden_clozes(field, number)]
    hints = [*_OUR_LETTER.split(hints[0]), *hints[1:]]
    clues = [*hints, *clues]
    clues += (" ".join(plain_text(html).split()) for html in beside)
    answer, letters, texts = fold(line[slice(*gaps[0])]), "", []
    for clue in clues:
        shown = _LETTERS.fullmatch(clue)
        if shown and (answer.startswith(fold(shown[1])) or clue.endswith("…")):
            letters = fold(shown[1])
        elif _tells_a_meaning(clue, language):
            texts.append(clue)
    sentences = [t for t in texts if is_sentence(t) and (t not in hints or ends_as_sentence(t))]
    return Front(
        line,
        gaps,
        letters,
        meaning=definition or next((text for text in texts if text not in sentences), ""),
        translation=next(iter(sentences), ""),
        has_media=any(MEDIA.search(html) for html in (field, *beside)),
        is_choice=any(answer in folded_words(hint) and "/" in hint for hint in hints),
    )
