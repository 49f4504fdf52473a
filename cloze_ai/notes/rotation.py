"""Adding to a note type the script and the style that show another sentence at each review."""

import re
from pathlib import Path

from anki.cards import Card
from anki.models import NotetypeDict

from ..errors import ClozeError
from ..messages import tr
from . import card
from .fields import language_of, present_names
from .labels import translator_for
from .more_sentences import HIDING_CSS
from .speech import SPOKEN

VERSION = 5
_OPEN, _CLOSE = f"<!-- Cloze AI rotation {VERSION} -->\n", "<!-- /Cloze AI rotation -->\n"
_ADDED = re.compile(r"<!-- Cloze AI rotation (\d+) -->.*?<!-- /Cloze AI rotation -->\n?", re.DOTALL)
_DATA = re.compile(r'(<script type="text/plain" id="rotation" data-side="\w+")[^>]*>')

# AnkiDroid loads each side as a page, which could be painted before its last script has run.
_HIDE_WHILE_LOADING = """\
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
{HIDING_CSS}
.card button.more-letters {{
  margin: 1.2em 0 0; padding: 0.5em 1.2em; border: 1px solid var(--line); border-radius: 8px;
  font: inherit; font-size: 0.8em; color: var(--quiet); background: none; box-shadow: none;
}}
.card button.more-letters:disabled {{ opacity: 0.5; }}
.other-sentences {{ margin-top: 1em; font-size: 0.85em; }}
.other-sentences summary {{ padding: 0.4em; color: var(--quiet); cursor: pointer; }}
.other-sentences p {{ margin: 0.5em 0; }}
"""

_ROTATING = "Text", "Definition", "Translation", "Source"
_USE = re.compile(
    r"(?P<tag><[^<>]*>\s*)?\{\{\s*(?P<filters>[^{}#/^]*:)?"
    r"(?P<field>[^{}:#/^]+?)\s*\}\}(?=(?P<end>\s*</)?)"
)
_LANGUAGE_ATTRIBUTE = re.compile(r' (?:lang|dir)="\w*"')


class EditedNoteType(ClozeError):
    """The script needs the learner's consent, which the message asks for. Nothing was changed."""


def _sides(note_type: NotetypeDict) -> tuple[str, str]:
    return note_type["tmpls"][0]["qfmt"], note_type["tmpls"][0]["afmt"]


def _rotates(note_type: NotetypeDict) -> bool:
    return all(map(_DATA.search, _sides(note_type)))


def add_rotation(note_type: NotetypeDict, *, may_edit_template: bool = False) -> bool:
    """Add the script, or renew an old one. Returns whether anything changed. Nothing is saved.

    A note type that the learner has edited needs their consent to get the script.
    """
    name, sides = note_type["name"], _sides(note_type)
    if not _rotates(note_type):
        if remedy := _needed_to_rotate(note_type):
            raise ClozeError("{name}: its sentences cannot rotate. {fix}", name=name, fix=remedy)
        if not (may_edit_template or _is_unedited(note_type)):
            raise EditedNoteType(
                "You have edited the note type “{name}”. For sentences to rotate, "
                "its templates need a script and its style a few lines. Your edits stay. "
                "To do without, choose one sentence a card in the settings.",
                name=name,
            )
        _write_script(note_type)
        if not has_had_script(note_type):
            note_type["css"] += _CSS
    elif has_old_script(note_type):
        _write_script(note_type)
    update_speech_data(note_type)
    return _sides(note_type) != sides


def has_had_script(note_type: NotetypeDict) -> bool:
    """Whether this copy of the note type ever got the script, whose style then stays behind."""
    return "button.more-letters" in note_type["css"]


def has_old_script(note_type: NotetypeDict) -> bool:
    versions = _ADDED.findall(note_type["tmpls"][0]["qfmt"])
    return _rotates(note_type) and any(int(version) < VERSION for version in versions)


def script(name: str) -> str:
    """One of the scripts beside this file, as an element."""
    code = Path(__file__).with_name(f"{name}.js").read_text("utf-8")
    return f"<script>\n{translator_for(name)}{code}</script>\n"


def _write_script(note_type: NotetypeDict) -> None:
    template, extra = note_type["tmpls"][0], present_names(note_type).get("Extra", "Extra")
    for key, side in (("qfmt", "front"), ("afmt", "back")):
        bare = _ADDED.sub("", template[key])
        end = _EXTRA % (side, extra) + script("rotation")
        if side == "back":
            end += script("answers")
        template[key] = _OPEN + _HIDE_WHILE_LOADING + _CLOSE + bare + _OPEN + end + _CLOSE


def update_speech_data(note_type: NotetypeDict) -> None:
    """Tell the script what the back speaks, as the front chooses the sentence."""
    template = note_type["tmpls"][0]
    for side in ("qfmt", "afmt"):
        template[side] = with_script_data(template[side], note_type)


def turn_of(card: Card) -> int:
    """The count of reviews since a card's last lapse, which brings back its easiest sentence."""
    assert card.col.db
    lapse = "select max(id) from revlog where cid = ?1 and type = 1 and ease = 1"
    since = f"select count() from revlog where cid = ?1 and ease > 0 and id > ({lapse})"
    return int(card.col.db.scalar(since, card.id)) if card.lapses else card.reps


def with_script_data(side: str, note_type: NotetypeDict, turn: int | None = None) -> str:
    """A card's side with the attributes that its script reads.

    With a `turn`, the script knows that the add-on is there to speak and to play sounds.
    """
    facts = f' data-speech="{speech_of(note_type)}"'
    if turn is not None:
        facts += f' data-turn="{turn}"'
    return _DATA.sub(rf"\1{facts}>", side)


def end_of_card(side: str) -> int:
    """The position in a template after all that the card shows, and before our script."""
    added = list(_ADDED.finditer(side))
    return added[-1].start() if len(added) > 1 else len(side)


def _uses(side: str, note_type: NotetypeDict) -> list[tuple[str, re.Match[str]]]:
    """Each tag that shows a part which differs with the sentence, under our name of its field."""
    ours = {name: field for field, name in present_names(note_type).items() if field in _ROTATING}
    return [(ours[use["field"]], use) for use in _USE.finditer(side) if use["field"] in ours]


def _is_spoken(use: re.Match[str]) -> bool:
    return "tts " in (use["filters"] or "")


def speech_of(note_type: NotetypeDict) -> str:
    """What Anki speaks of the parts that rotate: the "sentence" on the back, "other", or none."""
    front, back = _sides(note_type)
    spoken = [(field, use) for field, use in _uses(back, note_type) if _is_spoken(use)]
    if (
        re.search(r"\[anki:tts|\{\{\s*tts [^{}]*:FrontSide", front + back)
        or any(_is_spoken(use) for _, use in _uses(front, note_type))
        or any(field != "Text" or not use["filters"].endswith(":cloze:") for field, use in spoken)
    ):
        return "other"
    return "sentence" if spoken else ""


def _needed_to_rotate(note_type: NotetypeDict) -> str:
    """What to change, so that each part that rotates is alone in an element of its class."""
    fields = present_names(note_type)
    if "Extra" not in fields:
        return tr("It needs its field “Extra” back.")
    for side in _sides(note_type):
        uses = [(field, use) for field, use in _uses(side, note_type) if not _is_spoken(use)]
        if re.search(r"\{\{\s*FrontSide\s*\}\}", side):
            return tr("Repeat the front's lines in place of {tag}.", tag="{{FrontSide}}")
        if [(field, use["filters"]) for field, use in uses].count(("Text", "cloze:")) != 1:
            html = _element("sentence", "cloze:" + fields.get("Text", "Text"))
            return tr("Each side needs {html}, once.", html=html)
        for field, use in uses:
            css, filters = ("sentence", "cloze:") if field == "Text" else (field.lower(), "")
            if "type:" in (use["filters"] or ""):
                css, filters = "typed", f"type:{filters}"
            is_alone = use["end"] and re.search(rf'class="(?:[^"]* )?{css}[ "]', use["tag"] or "")
            if not is_alone or (use["filters"] or "") != filters:
                html = _element(css, filters + use["field"])
                return tr("It must show {name} only as {html}.", name=use["field"], html=html)
    return ""


def _element(css_class: str, tag: str) -> str:
    return f'<div class="{css_class}">{{{{{tag}}}}}</div>'


def _is_unedited(note_type: NotetypeDict) -> bool:
    def bare(side: str) -> str:
        return _LANGUAGE_ATTRIBUTE.sub("", SPOKEN.sub("", side.replace(card.TYPED, "")))

    language = language_of(note_type)
    is_styled = note_type["css"] not in (card.CSS, card.style(language))
    return not is_styled and [*map(bare, _sides(note_type))] == [*map(bare, card.sides(language))]
