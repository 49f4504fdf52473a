"""What a note type needs to show another sentence at each review. It is added to what is there."""

import re
from pathlib import Path

from anki.models import NotetypeDict

from ..errors import ClozeError
from . import card
from .fields import present_names
from .more_sentences import HIDING
from .speech import SPOKEN

VERSION = 2
_OPEN, _CLOSE = f"<!-- Cloze AI rotation {VERSION} -->\n", "<!-- /Cloze AI rotation -->\n"
_ADDED = re.compile(r"<!-- Cloze AI rotation (\d+) -->.*?<!-- /Cloze AI rotation -->\n?", re.DOTALL)
_DATA = re.compile(r'(<script type="text/plain" id="rotation" data-side="\w+")[^>]*>')

# AnkiDroid loads each side as a page, which could be painted before its last script has run.
_VEIL = """\
<script>if (document.readyState === "loading") {
  document.documentElement.style.opacity = 0;
  document.addEventListener("DOMContentLoaded", () => document.documentElement.style.opacity = "");
}</script>
"""
# A script's text is neither shown nor read out, and Anki plays no sound in a tag it does not know.
_EXTRA = """\
<script type="text/plain" id="rotation" data-side="%s">[anki:text]{{%s}}[/anki:text]</script>
"""
_CSS = f"""
{HIDING}
.card button.more-letters {{
  margin: 1.2em 0 0; padding: 0.5em 1.2em; border: 1px solid var(--line); border-radius: 8px;
  font: inherit; font-size: 0.8em; color: var(--quiet); background: none; box-shadow: none;
}}
.card button.more-letters:disabled {{ opacity: 0.5; }}
.other-sentences {{ margin-top: 1em; font-size: 0.85em; }}
.other-sentences summary {{ padding: 0.4em; color: var(--quiet); cursor: pointer; }}
.other-sentences p {{ margin: 0.5em 0; }}
"""

_PLACES = {
    "Text": "sentence",
    "Definition": "definition",
    "Translation": "translation",
    "Source": "source",
}
_USE = re.compile(
    r"(?P<tag><[^<>]*>\s*)?\{\{\s*(?P<filters>[^{}#/^]*:)?"
    r"(?P<field>[^{}:#/^]+?)\s*\}\}(?=(?P<end>\s*</)?)"
)
_OF_LANGUAGE = re.compile(r' (?:lang|dir)="\w*"')


class EditedNoteType(ClozeError):
    """Nothing was changed. The message is the question to put to the learner."""


def _rotates(note_type: NotetypeDict) -> bool:
    template = note_type["tmpls"][0]
    return all(_DATA.search(template[side]) for side in ("qfmt", "afmt"))


def add_rotation(note_type: NotetypeDict, language: str, *, agreed: bool = False) -> bool:
    """Add the script, or renew an old one. Returns whether anything changed. Nothing is saved.

    A note type that the learner has edited needs their consent to get the script.
    """
    template = note_type["tmpls"][0]
    before = dict(template)
    if not _rotates(note_type):
        if need := _need(note_type):
            raise ClozeError(f"{note_type['name']}: for its sentences to rotate, {need}")
        if not (agreed or _is_unedited(note_type, language)):
            raise EditedNoteType(
                f"You have edited the note type “{note_type['name']}”. For sentences to rotate, "
                "its templates need a script and its style a few lines. Your edits stay."
            )
        _write_script(note_type)
        if not has_had_script(note_type):
            note_type["css"] += _CSS
    elif has_old_script(note_type):
        _write_script(note_type)
    tell_of_speech(note_type)
    return bool(template != before)


def has_had_script(note_type: NotetypeDict) -> bool:
    """Whether this copy of the note type ever got the script, whose style then stays behind."""
    return "button.more-letters" in note_type["css"]


def has_old_script(note_type: NotetypeDict) -> bool:
    versions = _ADDED.findall(note_type["tmpls"][0]["qfmt"])
    return _rotates(note_type) and any(int(version) < VERSION for version in versions)


def _write_script(note_type: NotetypeDict) -> None:
    template, extra = note_type["tmpls"][0], present_names(note_type).get("Extra", "Extra")
    script = Path(__file__).with_suffix(".js").read_text("utf-8")
    for key, side in (("qfmt", "front"), ("afmt", "back")):
        own = _ADDED.sub("", template[key])
        end = f"{_EXTRA % (side, extra)}<script>\n{script}</script>\n"
        template[key] = _OPEN + _VEIL + _CLOSE + own + _OPEN + end + _CLOSE


def tell_of_speech(note_type: NotetypeDict) -> None:
    """The front chooses, so it must know what the back will say."""
    template = note_type["tmpls"][0]
    for side in ("qfmt", "afmt"):
        template[side] = told(template[side], note_type)


def told(side: str, note_type: NotetypeDict, turn: int | None = None) -> str:
    """With a `turn`, the count of reviews, the script knows that the add-on is there to speak."""
    facts = f' data-speech="{speech_of(note_type)}"' + f' data-turn="{turn}"' * (turn is not None)
    return _DATA.sub(rf"\1{facts}>", side)


def end_of_own(side: str) -> int:
    """Where a line goes that is to come last on the card."""
    added = list(_ADDED.finditer(side))
    return added[-1].start() if len(added) > 1 else len(side)


def _uses(side: str, note_type: NotetypeDict) -> list[tuple[str, re.Match[str]]]:
    """Each tag that shows a part which differs with the sentence, under our name of its field."""
    ours = {name: own for own, name in present_names(note_type).items() if own in _PLACES}
    return [(ours[use["field"]], use) for use in _USE.finditer(side) if use["field"] in ours]


def _is_spoken(use: re.Match[str]) -> bool:
    return "tts " in (use["filters"] or "")


def speech_of(note_type: NotetypeDict) -> str:
    """Whether Anki speaks the sentence on the back, or another part that differs with it."""
    front, back = (note_type["tmpls"][0][key] for key in ("qfmt", "afmt"))
    spoken = [(field, use) for field, use in _uses(back, note_type) if _is_spoken(use)]
    if (
        re.search(r"\[anki:tts|\{\{\s*tts [^{}]*:FrontSide", front + back)
        or any(_is_spoken(use) for _, use in _uses(front, note_type))
        or any(field != "Text" or not use["filters"].endswith(":cloze:") for field, use in spoken)
    ):
        return "other"
    return "sentence" if spoken else ""


def _need(note_type: NotetypeDict) -> str:
    """The script changes a part only where it stands alone in an element of its class."""
    names = present_names(note_type)
    if "Extra" not in names:
        return "it needs its field “Extra” back"
    for side in (note_type["tmpls"][0][key] for key in ("qfmt", "afmt")):
        uses = [(field, use) for field, use in _uses(side, note_type) if not _is_spoken(use)]
        if re.search(r"\{\{\s*FrontSide\s*\}\}", side):
            return "its back must repeat the front's lines in place of {{FrontSide}}"
        if [(field, use["filters"]) for field, use in uses].count(("Text", "cloze:")) != 1:
            tag = "{{cloze:" + names.get("Text", "Text") + "}}"
            return f'each side needs <div class="sentence">{tag}</div>, once'
        for field, use in uses:
            is_typed = "type:" in (use["filters"] or "")
            filters = ("type:" if is_typed else "") + ("cloze:" if field == "Text" else "")
            name = "typed" if is_typed else _PLACES[field]
            is_alone = use["end"] and re.search(rf'class="(?:[^"]* )?{name}[ "]', use["tag"] or "")
            if not is_alone or (use["filters"] or "") != filters:
                wanted = f'<div class="{name}">{{{{{filters}{use["field"]}}}}}</div>'
                return f"its templates must show {use['field']} only as {wanted}"
    return ""


def _is_unedited(note_type: NotetypeDict, language: str) -> bool:
    def bare(side: str) -> str:
        return _OF_LANGUAGE.sub("", SPOKEN.sub("", side.replace(card.TYPED, "")))

    own = [bare(note_type["tmpls"][0][key]) for key in ("qfmt", "afmt")]
    is_styled = note_type["css"] not in (card.CSS, card.style(language))
    return own == list(map(bare, card.sides(language))) and not is_styled
