"""The templates and the style of our cards, and a preview that needs no collection."""

import base64
import mimetypes
import re
from dataclasses import replace

from ..cards.card import Draft, Media, SentenceMedia
from .draft import fields_of

RIGHT_TO_LEFT = frozenset({"ar", "dv", "fa", "he", "ks", "ps", "sd", "ug", "ur", "yi"})

_FRONT = """\
<div class="sentence">{{cloze:Text}}</div>
{{#Definition}}<div class="definition">{{Definition}}</div>{{/Definition}}
{{#Picture}}<div class="picture">{{Picture}}</div>{{/Picture}}
"""

_ANSWER = """\
<hr>
<div class="word">{{Word}} {{Audio}}</div>
{{#Grammar}}<div class="grammar">{{Grammar}}</div>{{/Grammar}}
{{#Extra}}<div class="extra">{{Extra}}</div>{{/Extra}}
{{#Translation}}<div class="translation">{{Translation}}</div>{{/Translation}}
{{#Personal}}<div class="personal">{{Personal}}</div>{{/Personal}}
{{#Source}}<div class="source">{{Source}}</div>{{/Source}}
"""

CSS = """\
.card {
  --text: #1f2328; --quiet: #5c6570; --accent: #0b5fc4; --line: #d5d9de; --paper: #fcfcfb;
  box-sizing: border-box;
  max-width: 36em;
  margin: 0 auto;
  padding: 1.2em 0.9em;
  font: 18px/1.45 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
  text-align: center;
  overflow-wrap: break-word;
  color: var(--text);
  background: var(--paper);
}
.card.nightMode, .card.night_mode, .nightMode .card {
  --text: #e4e6e9; --quiet: #a3abb5; --accent: #82b8ff; --line: #474c53; --paper: #26282b;
  color: var(--text);
  background: var(--paper);
}
.sentence { font-size: 1.35em; }
.cloze { font-weight: 600; color: var(--accent); }
.definition, .picture, .extra, .translation, .personal, .typed { margin-top: 0.8em; }
.form, .grammar { font-size: 0.85em; color: var(--quiet); }
.picture img { max-width: 100%; max-height: 24vh; border-radius: 8px; }
.nightMode .picture img, .night_mode .picture img { filter: brightness(0.85); }
input#typeans { padding: 0.3em; border: 1px solid var(--line); border-radius: 8px; }
.card hr { height: 1px; margin: 1.1em 0; border: 0; background: var(--line); }
.word { font-size: 1.2em; font-weight: 600; }
.replay-button svg { width: 32px; height: 32px; }
.translation { font-style: italic; }
.personal { padding: 0.4em 0.8em; border: 1px solid var(--line); border-radius: 8px; }
.source { margin-top: 1.6em; font-size: 0.7em; color: var(--quiet); }
.source a { color: inherit; }
"""

TYPED = '<div class="typed">{{type:cloze:Text}}</div>\n'

_PART = re.compile(r'<div class="(?!picture)(\w+)"')
_SECTION = re.compile(r"\{\{#(\w+)\}\}(.*?)\{\{/\1\}\}")
_FIELD = re.compile(r"\{\{(?:cloze:)?(\w+)\}\}")
_GAP = re.compile(r"\{\{c1::(.*?)(?:::(.*?))?\}\}", re.DOTALL)


def sides(language: str) -> tuple[str, str]:
    """The templates of the front and the back. `lang` chooses the glyphs of a Han character."""
    lang = f' lang="{language}"' if language else ""
    directed = f'{lang} dir="rtl"' if language in RIGHT_TO_LEFT else lang
    attributes = {"sentence": directed, "word": directed, "grammar": f'{lang} dir="auto"'}
    front, back = (
        _PART.sub(lambda part: part[0] + attributes.get(part[1], ' dir="auto"'), side)
        for side in (_FRONT, _FRONT + _ANSWER)
    )
    return front, back


def style(language: str) -> str:
    return CSS + ".typed { direction: rtl; }\n" if language in RIGHT_TO_LEFT else CSS


def preview(draft: Draft, language: str) -> tuple[str, str]:
    """The HTML of a card's front and back, to show with `CSS` inside an element of class "card".

    Anki renders only note types that are in the collection, and a preview must not add one.
    """
    frame = SentenceMedia(frame=_as_data_url(draft.media_in_order[0].frame))
    draft = replace(draft, suggestion=replace(draft.suggestion, answers=None))
    draft = replace(draft, picture=_as_data_url(draft.picture), audio=None, others=())
    draft = replace(draft, sentence_media={draft.suggestion.sentence: frame})
    fields = fields_of(draft, language)
    gapped = _GAP.sub(lambda gap: f'<span class="cloze">[{gap[2] or "..."}]</span>', fields["Text"])
    filled = _GAP.sub(r'<span class="cloze">\1</span>', fields["Text"])
    front, back = sides(language)
    return _render(front, fields | {"Text": gapped}), _render(back, fields | {"Text": filled})


def _as_data_url(picture: Media | None) -> Media | None:
    if not picture or not picture.data:
        return picture
    kind = mimetypes.guess_type(picture.name)[0] or "image/png"
    return Media(f"data:{kind};base64,{base64.b64encode(picture.data).decode()}")


def _render(template: str, fields: dict[str, str]) -> str:
    shown = _SECTION.sub(lambda section: section[2] if fields[section[1]] else "", template)
    return _FIELD.sub(lambda field: fields[field[1]], shown)
