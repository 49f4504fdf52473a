"""Where each of our fields goes in a note type, be it ours or the learner's own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from anki.collection import Collection
from anki.consts import MODEL_CLOZE
from anki.models import NotetypeDict

from ..errors import ClozeError
from ..messages import tr
from .fields import FIELDS, language_of, present_names
from .settings import Settings

_CLOZE_FIELD = re.compile(r"\{\{\s*(?:[^{}:]+:)*cloze:(?:[^{}:]+:)*([^{}:]+)\}\}")
_ANY_FIELD = re.compile(r"([^{}:]+)\}\}")
_SAFE_IN_FRONT = ("Definition", "Picture")
_NEVER_DROPPED = ("Definition", "Picture", "Audio", "Personal", "Extra")
"""The fields with the clue and with the learner's work. The learner may delete the others."""


def field_names(note_type: NotetypeDict) -> list[str]:
    return [field["name"] for field in note_type["flds"]]


def cloze_fields(note_type: NotetypeDict) -> list[str]:
    """The names of the fields in which a note type's front shows gaps."""
    names = _CLOZE_FIELD.findall(note_type["tmpls"][0]["qfmt"])
    return [name.strip() for name in names] if note_type["type"] == MODEL_CLOZE else []


def cloze_note_types(col: Collection) -> list[NotetypeDict]:
    """The learner's own note types that can take our cards."""
    others = (each for each in col.models.all() if cloze_fields(each) and not language_of(each))
    return [each for each in others if "image-occlusion" not in each["tmpls"][0]["qfmt"]]


def guess_field_map(note_type: NotetypeDict) -> dict[str, str]:
    """Match our fields to a note type's by name, but show on the front nothing that tells the
    answer. The fields with no match share one."""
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
class FieldMapping:
    """Reads and writes our fields in the list of a note's fields.

    Those that share a note's field each get a marked <div>, so that one can be replaced alone.
    """

    note_type: NotetypeDict
    positions: dict[str, int]

    def read(self, fields: Sequence[str], ours: str) -> str:
        if ours not in self.positions:
            return ""
        field = fields[self.positions[ours]]
        if not self._shares(ours):
            return field
        part = _shared_part(ours).search(field)
        return part[1] if part else ""

    def read_all(self, fields: Sequence[str]) -> dict[str, str]:
        return {ours: self.read(fields, ours) for ours in FIELDS}

    @property
    def lost_fields(self) -> list[str]:
        """The fields that a note type of ours has lost, and that a card may need."""
        needed = _NEVER_DROPPED if language_of(self.note_type) else ()
        return [ours for ours in needed if ours not in self.positions]

    def check_has_room(self, values: dict[str, str]) -> None:
        """Raise if these values need a lost field."""
        for ours in self.lost_fields:
            if values.get(ours):
                raise ClozeError(
                    "{note_type}: it has no field “{field}”; "
                    "add one of that name under Tools → Manage Note Types",
                    note_type=self.note_type["name"],
                    field=ours,
                )

    def write(self, fields: list[str], values: dict[str, str]) -> None:
        for ours, value in values.items():
            if ours not in self.positions:
                continue
            position = self.positions[ours]
            if self._shares(ours):
                field = fields[position]
                old = _shared_part(ours).search(field)
                start, end = old.span() if old else (len(field), len(field))
                part = f'<div class="cloze-ai-{ours.lower()}">{value}</div>' if value else ""
                value = field[:start] + part + field[end:]
            fields[position] = value

    def _shares(self, ours: str) -> bool:
        return list(self.positions.values()).count(self.positions[ours]) > 1


def _shared_part(ours: str) -> re.Pattern[str]:
    return re.compile(f'<div class="cloze-ai-{ours.lower()}">(.*?)</div>', re.DOTALL)


def mapping_of(note_type: NotetypeDict, settings: Settings) -> FieldMapping | None:
    """Where our fields lie in a note type, or None if it holds no cards of ours."""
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
    return FieldMapping(note_type, positions)


def custom_mapping(col: Collection, settings: Settings) -> FieldMapping:
    """The mapping of the learner's own note type. Raises if that cannot take our cards."""
    name, chosen = settings.note_type, settings.field_map
    note_type = col.models.by_name(name)
    if not (note_type and (mapping := mapping_of(note_type, settings))):
        fault = tr("{name}: there is no such cloze note type.", name=name)
    elif lost := [field for field in chosen.values() if field not in ("", *field_names(note_type))]:
        fault = tr("{name}: it has no field “{field}”.", name=name, field=lost[0])
    elif chosen and chosen.get("Text") not in (gapped := cloze_fields(note_type)):
        fault = tr("{name}: gaps work only in “{field}”.", name=name, field=gapped[0])
    else:
        return mapping
    raise ClozeError("{problem} Correct this in Cloze AI's settings.", problem=fault)
