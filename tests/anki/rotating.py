"""A card of three sentences, and what a web view shows of it."""

import json

SENTENCES = [
    ("Tjuven dömdes till två års |fängelse|.", "noun, singular", "", "", "Nyheter"),
    ("Fångarna rymde från |fängelset| i natt.", "noun, definite", "f…", "They fled.", ""),
    ("Landets |fängelser| är fulla.", "", "", "The jails are full.", "8 Sidor"),
]
_READ = """JSON.stringify(Object.fromEntries([
  ["all", document.body.innerText],
  ...["sentence", "form", "translation", "source", "typed"].map(
    name => [name, document.querySelector("." + name)?.innerText.trim() ?? ""])]))"""


def suggestion(anki, marked, form="", hint="", translation="", source=""):
    before, answer, after = marked.split("|")
    gaps = ((len(before), len(before + answer)),)
    parts = {"form": form, "hint": hint, "translation": translation, "source": source}
    made = anki.module("suggest.values").Suggestion
    return made(before + answer + after, gaps, "fängelse", 1, 1, 1, 1, definition="prison", **parts)


def add_card(anki, sentences=SENTENCES, **settings):
    first, *others = (suggestion(anki, *each) for each in sentences)
    draft = anki.module("notes.draft").Draft(first, others=tuple(others))
    chosen = anki.module("notes.settings").Settings(**settings)
    anki.module("notes.adding").add_drafts(anki.col, [draft], chosen)
    return anki.col.get_note(max(anki.col.find_notes(""))).cards()[0]


def deck_file(folder):
    """Of one card with three sentences. Call it outside Anki."""
    from click.testing import CliRunner

    from cloze_ai.cli import main

    (words := folder / "words.txt").write_text("paraply\n", "utf-8")
    package = str(folder / "words.apkg")
    arguments = "deck", str(words), "--lang", "sv", "-o", package, "--rotate", "3"
    assert "1 card with 3 sentences" in CliRunner().invoke(main, arguments).stdout
    return package


def read(anki, view):
    """In a world of its own, which runs where the page's scripts do not."""
    answers = []
    view.page().runJavaScript(_READ, 1, answers.append)
    return json.loads(anki.wait_until(lambda: answers)[0])


def place_of(front, back):
    """Which of `SENTENCES` both sides show, with all that is its own and nothing of the others."""
    texts = [marked.replace("|", "") for marked, *_ in SENTENCES]
    place = texts.index(back["sentence"])
    marked, form, hint, translation, source = SENTENCES[place]
    before, _, after = marked.split("|")
    assert front["sentence"] == f"{before}[{hint or '...'}]{after}"
    assert (front["form"], back["form"]) == (form, form)
    assert (back["translation"], back["source"]) == (translation, source)
    assert "fängelse" not in front["all"] and "anki:" not in front["all"] + back["all"]
    others = [
        part for i, each in enumerate(SENTENCES) if i != place for part in each[:1] + each[3:]
    ]
    for part in filter(None, others):
        assert part.split("|")[0] not in front["all"] + back["all"]
    assert not (front["translation"] or front["source"])
    return place
