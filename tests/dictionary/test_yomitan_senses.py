"""Wiktionary's nested senses, as its Yomitan files have them."""

from cloze_ai.dictionary.readers.yomitan_content import read_content


def item(text, *below, tags=()):
    labels = [{"tag": "span", "title": t, "data": {"category": c}, "content": t} for t, c in tags]
    head = [{"tag": "div", "data": {"content": "tags"}, "content": labels}, text]
    nested = [{"tag": "ul", "content": list(below)}] if below else []
    return {"tag": "li", "content": [{"tag": "div", "content": head}, *nested]}


def meanings(*items):
    glossary = [{"type": "structured-content", "content": {"tag": "ol", "content": list(items)}}]
    return [line.text.strip() for line in read_content(glossary, one_sense=False)[0] if line.text]


def test_a_heading_that_translates_nothing_is_no_sense():
    described = item("a place of some kind, such as:", item("room"), item("hall"))
    assert meanings(described, item("to take", item("to seize"))) == [
        "room",
        "hall",
        "to take",
        "to seize",
    ]


def test_a_field_is_kept_as_a_label_and_grammar_is_not():
    tags = ("transitive verb", "partOfSpeech"), ("sports", "topic")
    assert meanings(item("to serve", tags=tags)) == ["(sports) to serve"]
