"""Written against the first release: stores a pack, a library, settings and notes."""

import json
from dataclasses import asdict
from pathlib import Path

from anki.collection import Collection
from anki.lang import set_lang

import cloze_ai
from cloze_ai.cli import main
from cloze_ai.library import Library
from cloze_ai.notes.adding import add_drafts
from cloze_ai.notes.draft import Draft
from cloze_ai.notes.settings import Settings, save_settings
from cloze_ai.starter import Starter
from cloze_ai.suggest import Suggester

TAGGED = "Vi vi PRON|klipper klippa VERB|får får NOUN|här här ADV|. . PUNCT"
FILES = {
    "train.txt": "\n".join(text for entry in Starter("en") for text in entry.senses[0].examples),
    "lists.json": '{"function_words": "the a", "sensitive": "rusty", "articles": {"a": "noun"}}',
    "doors.txt": "She opened the rusty door with a key.",
    "news.txt": "Tjuven dömdes till två års fängelse.\nHon får ett brev varje dag.",
    "tagged.conllu": "".join(
        "{}\t{}\t{}\t{}\t_\t_\t0\tdep\t_\t_\n".format(number, *row.split())
        for number, row in enumerate(TAGGED.split("|"), 1)
    ),
    "words.tsv": "fängelse\tclink\n",
}
for name, text in FILES.items():
    Path(name).write_text(text, "utf-8")

command = "train train.txt --lang zu -o pack --epochs 1 --word-lists lists.json"
main(command.split(), standalone_mode=False)
library = Library()
library.install_pack(Path("pack"))
library.install_pack(Path(cloze_ai.__file__).parents[1] / "models" / "sv")
library.import_corpus([Path("doors.txt")], "zu")
library.import_corpus([Path("news.txt")], "sv", licence="mine")
library.import_corpus([Path("tagged.conllu")], "sv")
library.import_dictionary(Path("words.tsv"), "sv")
library.switch(library.find("starter", "en"), False)

set_lang("en")
col = Collection("collection.anki2")
settings = Settings(deck="Mine", min_words=5, blocked=("krig",), known_decks=("Mine",))
save_settings(col, settings)
found = [Suggester(library, "sv").suggest(word).suggestions[0] for word in ("en resa", "ett får")]
add_drafts(col, [Draft(suggestion) for suggestion in found], settings)
col.sched.set_due_date(col.find_cards(""), "30!")
stored = {
    "code": cloze_ai.__file__,
    "items": [[i.kind, i.name, i.count, i.licence, i.enabled] for i in library.items()],
    "settings": asdict(settings),
    "notes": [col.get_note(note).fields for note in sorted(col.find_notes(""))],
    "door": Suggester(library, "zu").suggest("door").suggestions[0].cross_entropy,
}
col.close()
print(json.dumps(stored))
