"""Written against the second release: stores marks, local settings, a rotating card and a deck."""

import json
from pathlib import Path

from anki.collection import Collection
from anki.lang import set_lang

import cloze_ai
from cloze_ai.cli import main
from cloze_ai.library import Library
from cloze_ai.notes.adding import add_drafts
from cloze_ai.notes.draft import Draft
from cloze_ai.notes.marks import mark_words
from cloze_ai.notes.settings import Settings, save_settings
from cloze_ai.suggest import Reading, Suggester

Path("words.txt").write_text("mjölk\nett bröd\nen resa\n", "utf-8")
main(["deck", "words.txt", "--lang", "sv", "-o", "words.apkg"], standalone_mode=False)

set_lang("en")
col = Collection("collection.anki2")
settings = Settings(corpus="news", known_list="known.txt", min_words=5, type_answer=True)
save_settings(col, settings)
mark_words(col, "sv", [Reading("får", "noun", "neuter")], "known")
first, *others = Suggester(Library(), "sv").suggest("paraply").suggestions[:3]
add_drafts(col, [Draft(first, others=tuple(others))], settings)
col.close()
print(json.dumps({"code": cloze_ai.__file__, "sentences": [s.sentence for s in (first, *others)]}))
