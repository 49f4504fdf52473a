"""How our note type and its ten fields are told, whatever names the learner has given them."""

import zlib

from anki.models import NotetypeDict

LANGUAGE_KEY = "clozeAILanguage"
# Adding a field later would force a full sync on every user.
FIELDS = (
    "Text",
    "Word",
    "Definition",
    "Grammar",
    "Translation",
    "Picture",
    "Audio",
    "Personal",
    "Source",
    "Extra",
)


def language_of(note_type: NotetypeDict) -> str:
    """The language of a note type of ours, even a renamed one; "" for any other."""
    return str(note_type.get(LANGUAGE_KEY, ""))


def field_id(name: str) -> int:
    """A field's id, the same in every copy of a note type: Anki's importer matches fields by it."""
    return zlib.crc32(name.encode())


def present_names(note_type: NotetypeDict) -> dict[str, str]:
    """Map our name of each field to its name in a note type. A deleted field is left out.

    A field is found by its id, which outlasts a rename. One that was made anew has only its name.
    """
    ours = {field_id(name): name for name in FIELDS}
    by_id, by_name = {}, {}
    for field in note_type["flds"]:
        if field.get("id") in ours:
            by_id[ours[field["id"]]] = field["name"]
        elif field["name"] in FIELDS:
            by_name[field["name"]] = field["name"]
    return by_name | by_id
