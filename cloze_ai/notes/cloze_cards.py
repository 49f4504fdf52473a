"""Reading the cloze cards of any note type as a learner sees them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from anki.cards import Card, CardId
from anki.collection import Collection
from anki.consts import QUEUE_TYPE_SUSPENDED
from anki.models import NotetypeDict, NotetypeId
from anki.utils import ids2str

from ..cards.audit import ClozeCard
from ..language.cloze_markup import hidden_clozes, lines_of
from ..language.fields import MEDIA, html_lines, plain_text
from ..language.fronts import Front, is_in_language, read_front
from .back_parts import without_parts
from .existing import mapping_if_ours, notes_of, stored_card
from .fields import language_of
from .identity import TAG
from .mapping import FieldMapping, cloze_fields, field_names
from .more_sentences import item_spans
from .settings import Settings

LEECH_TAG = "leech"
_UNSHOWN = re.compile(r"<!--.*?-->|<(script|style)\b.*?</\1>", re.DOTALL | re.IGNORECASE)
_SHOWN_FIELD = re.compile(r"\{\{(?!\s*(?:[#^/]|type:))(?:[^{}]*:)?([^{}:]+)\}\}")
_BOLD = re.compile(r"<(b|strong)\b[^<>]*>(.*?)</\1>", re.DOTALL)
_HINT = re.compile(r"\s*hint:\s*(.*)", re.IGNORECASE)
_SAMPLE = 40
_MOST_SHARING = 8
"""A text that more notes have, such as an instruction or a lesson's name, is a clue to none."""


class Layout:
    """Which of a note type's fields, by position, each side shows."""

    def __init__(self, col: Collection, note_type: NotetypeDict) -> None:
        self._col, self._note_type = col, note_type
        names, template = field_names(note_type), note_type["tmpls"][0]

        def shown(side: str) -> list[int]:
            used = {name.strip() for name in _SHOWN_FIELD.findall(_UNSHOWN.sub("", side))}
            return [position for position, name in enumerate(names) if name in used]

        gapped = () if "image-occlusion" in template["qfmt"] else cloze_fields(note_type)
        self.gapped = [position for position, name in enumerate(names) if name in gapped]
        self.front = shown(template["qfmt"])
        self.back = [i for i in shown(template["afmt"]) if i not in self.front]

    @cached_property
    def _counts(self) -> Counter[str]:
        notes = notes_of(self._col, self._note_type)
        return Counter(fields[position] for fields, _ in notes for position in self.front)

    def field_of(self, fields: Iterable[str], number: int) -> int | None:
        """The position of the field that has a card's gap."""
        hiding = (i for i, field in enumerate(fields) if hidden_clozes(field, number))
        return next((position for position in hiding if position in self.gapped), None)

    def beside(self, fields: list[str], gapped: int) -> list[str]:
        """The other fields on a note's front that may be clues."""
        others = (fields[i] for i in self.front if i != gapped)
        return [field for field in others if field and self._counts[field] <= _MOST_SHARING]


def cloze_cards(col: Collection, card_ids: Iterable[int], settings: Settings) -> list[ClozeCard]:
    """Those of the cards that hide text, leeches first. `settings` has the language to read in."""
    assert col.db
    layouts = {NotetypeId(each["id"]): Layout(col, each) for each in col.models.all()}
    query = "select c.id, mid from cards c join notes n on n.id = nid where c.id in {}"
    cards = []
    for card_id, note_type in col.db.all(query.format(ids2str(card_ids))):
        if (layout := layouts[note_type]).gapped:
            cards.append(_read(col, col.get_card(CardId(card_id)), layout, settings))
    return sorted(filter(None, cards), key=lambda c: (not c.is_leech, c.note_id, c.number))


def likeliest_language(col: Collection, card_ids: Sequence[int], settings: Settings) -> str:
    """The language of most of a few of the cards, among those that the learner has used.

    Empty if no card is in any.
    """
    counts, learnt = Counter[str](), (settings.language, *settings.other_languages)
    for card in cloze_cards(col, card_ids[:: 1 + len(card_ids) // _SAMPLE], settings):
        codes = (code for code in learnt if is_in_language(card.fronts[0].sentence, code))
        counts[card.language or next(codes, "")] += 1
    return next((code for code, _ in counts.most_common() if code), "")


def is_leech(card: Card) -> bool:
    """Anki tags the whole note, so among several cards the lapses tell which are meant."""
    if not card.note().has_tag(LEECH_TAG):
        return False
    limit = card.col.decks.config_dict_for_deck_id(card.current_deck_id())["lapse"]["leechFails"]
    return 0 < limit <= card.lapses or card.lapses == max(c.lapses for c in card.note().cards())


def _read(col: Collection, card: Card, layout: Layout, settings: Settings) -> ClozeCard | None:
    note, number = card.note(), card.ord + 1
    if (position := layout.field_of(note.fields, number)) is None:
        return None
    field, is_alone = note.fields[position], len(note.card_ids()) == 1
    read = ClozeCard(
        card.id,
        note.id,
        number,
        tuple(note.fields),
        (),
        card.lapses,
        is_leech(card),
        card.queue == QUEUE_TYPE_SUSPENDED,
    )
    mapping = mapping_if_ours(note, settings)
    if mapping and is_alone and (language_of(mapping.note_type) or note.has_tag(TAG)):
        stored = stored_card(col, note.id, settings)
        if fronts := _our_fronts(mapping, note.fields, number, stored.language, stored.definition):
            is_plain = number == 1 and not fronts[0].is_choice
            return replace(
                read,
                fronts=fronts,
                word=stored.word,
                reading=stored.reading,
                language=stored.language,
                can_rotate=bool(language_of(mapping.note_type)) and is_plain,
                can_replace=is_plain,
            )
    front = read_front(field, number, settings.language, layout.beside(note.fields, position))
    if not front:
        return None
    sounds = (tag for tag in MEDIA.findall(" ".join(note.fields)) if "img" not in tag[:4].lower())
    is_tied = front.translation or front.has_media or front.is_choice or any(sounds)
    is_one_line = len(lines_of(field, number)[0]) == 1
    can_replace = is_alone and number == 1 and is_one_line and bool(layout.back) and not is_tied
    return replace(read, fronts=(front,), can_replace=can_replace)


def _our_fronts(
    mapping: FieldMapping, fields: list[str], number: int, language: str, definition: str
) -> tuple[Front, ...]:
    """The front of each sentence in turn, as far as they have gaps."""
    ours, fronts = mapping.read_all(fields), []
    texts = [ours["Text"]]
    for start, end in item_spans(ours["Extra"]):
        sentence, *lines = html_lines(without_parts(ours["Extra"][start:end])) or [""]
        hint = next((match[1] for line in lines if (match := _HINT.match(plain_text(line)))), "")
        text = _BOLD.sub(r"{{c1::\2}}", MEDIA.sub("", sentence))
        texts.append(f"{text}<br>{hint}")
    for text in texts:
        beside = [ours["Picture"], *MEDIA.findall(ours["Definition"])]
        if not (front := read_front(text, number, language, beside, definition)):
            break
        fronts.append(front)
    return tuple(fronts)
