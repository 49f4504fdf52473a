"""The manual covers every command, option and setting, and what it names or links to exists."""

import json
import re
from dataclasses import fields
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.notes.settings import Settings
from cloze_ai.suggest.problems import Problem
from tests.pseudo_language import script

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ABOUT_WINDOWS = "guide", "making-cards", "reviewing", "media", "notes", "library", "settings"
ANKIS_OWN = {"Tools", "Notes", "Edit", "Undo", "Add-ons", "Config", "Install from file"}
NO_LABELS = {"fängelset"}


def text_of(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def anchors(page):
    """As GitHub makes them of the headings."""
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands(command=main, name="cloze-ai"):
    yield name, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for part in command.list_commands(context):
            yield from commands(command.get_command(context, part), f"{name} {part}")


@pytest.mark.parametrize(
    ("name", "command"), list(commands()), ids=[name for name, _ in commands()]
)
def test_a_command_and_its_options_are_in_the_manual(name, command):
    page = text_of("cli")
    assert f"`{name}" in page
    flags = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", page))
    options = (option for option in command.params if isinstance(option, click.Option))
    assert [option.opts for option in options if flags.isdisjoint(option.opts)] == []
    assert name.count(" ") > 1 or "Example" in command.epilog


@pytest.mark.parametrize("setting", [field.name for field in fields(Settings)])
def test_a_setting_is_in_the_manual(setting):
    assert f"`{setting}`" in text_of("settings")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_exist(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_link_to_a_section_finds_it(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#([^)]+)\)", page.read_text("utf-8"))
    lost = [(file, to) for file, to in links if to not in anchors(page.parent / (file or page))]
    assert lost == []


def test_the_readme_links_every_page_and_every_picture_is_shown():
    assert [
        page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text("utf-8")
    ] == []
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    pictures = (ROOT / "docs" / "images").iterdir()
    assert [one.name for one in pictures if f"images/{one.name})" not in manual] == []


@pytest.mark.parametrize("problem", Problem)
def test_a_warning_is_in_the_manual(problem):
    assert f"`{problem.value}`" in text_of("making-cards")


def test_the_manual_names_no_option_that_is_gone():
    real = {flag for _, command in commands() for each in command.params for flag in each.opts}
    assert set(re.findall(r"`(--?[a-z][a-z-]*)", text_of("cli"))) - real == {"--help"}


def test_the_keys_of_the_json_are_in_the_manual():
    printed = CliRunner().invoke(main, ["suggest", "paraply", "--lang", "sv", "--json"]).stdout
    result = json.loads(printed)
    keys = [*result, *result["suggestions"][0]]
    assert [key for key in keys if f"`{key}`" not in text_of("cli")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_scripts_tests_and_modules_that_a_page_names_exist(page):
    pattern = r"(?<![\w./-])(?:scripts|tests|benchmarks|packaging|cloze_ai|\.ci)/[\w/.-]*\w"
    paths = re.findall(pattern, page.read_text("utf-8"))
    assert [path for path in paths if "CODE" not in path and not (ROOT / path).exists()] == []


def as_label(text):
    """A label as the manual names it: up to a comma or a placeholder, and without its signs."""
    return re.split(r", | ?\{", text)[0].replace("&", "").rstrip("…:")


@pytest.fixture(scope="module")
def labels():
    """The catalogue's messages."""
    ids = (one.id if one.pluralizable else [one.id] for one in script.whole_catalogue())
    return {as_label(form) for forms in ids for form in forms}


@pytest.mark.parametrize("name", ABOUT_WINDOWS)
def test_what_stands_in_bold_is_a_label_in_the_catalogue(name, labels):
    bold = [text for text in re.findall(r"\*\*([^*]+)\*\*", text_of(name)) if text[-1] != "."]
    named = {as_label(label) for text in bold for label in text.split(" → ")}
    assert named - ANKIS_OWN - NO_LABELS - labels == set()
