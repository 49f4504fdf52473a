"""Where each of our fields goes in a note type, be it ours or the learner's own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from anki.collection import Collection
from anki.consts import MODEL_CLOZE
from anki.models import NotetypeDict

from ..errors import ClozeError
from .fields import FIELDS, present_names
from .note_type import language_of
from .settings import Settings

_CLOZE_FIELD = re.compile(r"\{\{\s*(?:[^{}:]+:)*cloze:(?:[^{}:]+:)*([^{}:]+)\}\}")
_ANY_FIELD = re.compile(r"([^{}:]+)\}\}")
_SAFE_IN_FRONT = ("Definition", "Picture")
_NEVER_DROPPED = ("Definition", "Picture", "Audio", "Personal", "Extra")
"""The clue, and what comes from the learner. The other fields may be deleted."""


def field_names(note_type: NotetypeDict) -> list[str]:
    return [field["name"] for field in note_type["flds"]]


def cloze_fields(note_type: NotetypeDict) -> list[str]:
    found = _CLOZE_FIELD.findall(note_type["tmpls"][0]["qfmt"])
    return [name.strip() for name in found] if note_type["type"] == MODEL_CLOZE else []


def cloze_note_types(col: Collection) -> list[NotetypeDict]:
    """The learner's own note types that can take our cards."""
    return [
        note_type
        for note_type in col.models.all()
        if cloze_fields(note_type)
        and not language_of(note_type)
        and "image-occlusion" not in note_type["tmpls"][0]["qfmt"]
    ]


def guess_field_map(note_type: NotetypeDict) -> dict[str, str]:
    """By name where that gives nothing away; the rest shares a field that the front hides."""
    names, gapped = field_names(note_type), cloze_fields(note_type)[0]
    front = {name.strip() for name in _ANY_FIELD.findall(note_type["tmpls"][0]["qfmt"])}
    back = [name for name in names if name not in front]
    field_map = {"Text": gapped}
    for ours in FIELDS[1:]:
        safe = ours in _SAFE_IN_FRONT
        alike = [name for name in (names if safe else back) if ours.lower() in name.lower()]
        if places := alike or ([gapped] if safe else back[-1:]):
            field_map[ours] = places[0]
    return field_map


@dataclass(frozen=True)
class Mapping:
    """Reads and writes our fields in the list of a note's fields.

    Those that share a field each get a marked <div>, so that one can be replaced alone.
    """

    note_type: NotetypeDict
    positions: dict[str, int]

    def read(self, fields: Sequence[str], ours: str) -> str:
        if ours not in self.positions:
            return ""
        field = fields[self.positions[ours]]
        if not self._shares(ours):
            return field
        part = _part(ours).search(field)
        return part[1] if part else ""

    def check_has_room(self, values: dict[str, str]) -> None:
        """Raise if a note type of ours has lost a field that these values need."""
        for ours in _NEVER_DROPPED if language_of(self.note_type) else ():
            if values.get(ours) and ours not in self.positions:
                raise ClozeError(
                    f"{self.note_type['name']}: it has no field “{ours}”; "
                    "add one of that name under Tools → Manage Note Types"
                )

    def write(self, fields: list[str], values: dict[str, str]) -> None:
        for ours, value in values.items():
            if ours not in self.positions:
                continue
            position = self.positions[ours]
            if self._shares(ours):
                field = fields[position]
                old = _part(ours).search(field)
                start, end = old.span() if old else (len(field), len(field))
                part = f'<div class="cloze-ai-{ours.lower()}">{value}</div>' if value else ""
                value = field[:start] + part + field[end:]
            fields[position] = value

    def _shares(self, ours: str) -> bool:
        return list(self.positions.values()).count(self.positions[ours]) > 1


def _part(ours: str) -> re.Pattern[str]:
    return re.compile(f'<div class="cloze-ai-{ours.lower()}">(.*?)</div>', re.DOTALL)


def mapping_of(note_type: NotetypeDict, settings: Settings) -> Mapping | None:
    """None for a note type that holds no cards of ours."""
    names, gapped = field_names(note_type), cloze_fields(note_type)
    if not gapped:
        return None
    if language_of(note_type):
        field_map = present_names(note_type) | {"Text": gapped[0]}
    elif note_type["name"] == settings.note_type:
        field_map = settings.field_map or guess_field_map(note_type)
    else:
        return None
    positions = {ours: names.index(name) for ours, name in field_map.items() if name in names}
    return Mapping(note_type, positions)


def own_mapping(col: Collection, settings: Settings) -> Mapping:
    """That of the note type named in the settings. Raises if it cannot take our cards."""
    name, remedy = settings.note_type, "in Cloze AI's settings"
    note_type = col.models.by_name(name)
    mapping = note_type and mapping_of(note_type, settings)
    if not note_type or not mapping:
        raise ClozeError(f"{name}: there is no such cloze note type; choose another {remedy}")
    for theirs in settings.field_map.values():
        if theirs and theirs not in field_names(note_type):
            raise ClozeError(f"{name}: it has no field “{theirs}”; choose another {remedy}")
    if settings.field_map and settings.field_map.get("Text") not in cloze_fields(note_type):
        field = cloze_fields(note_type)[0]
        raise ClozeError(f"{name}: gaps work only in “{field}”; send Text there {remedy}")
    return mapping
