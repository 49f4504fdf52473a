"""The catalogue holds every message, and each message gets the values of its placeholders."""

import ast
import os
import re
import shutil
import subprocess
import sys
from string import Formatter

import pytest

from tests import pseudo_language
from tests.pseudo_language import script, untranslated


def placeholders(message):
    fields = (field for _, field, _, _ in Formatter().parse(message) if field is not None)
    return {re.split(r"[.\[]", field)[0] for field in fields}


def fault_of(call, is_in_table):
    """What is wrong with a call that takes a message. One in a table may be filled in later."""
    function, forms = script.name_of(call.func), script.forms_of(call)
    given = {keyword.arg for keyword in call.keywords}
    first = call.args[0] if call.args else None
    branches = (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,)
    if any(isinstance(node, ast.JoinedStr | ast.BinOp) for node in branches):
        return "is glued together"
    if len(forms) < {"tr": 1, "tr_n": 2}.get(function, 0):
        return "is no literal"
    if not forms:  # an error may take a message that is translated and filled in already
        is_literal = any(isinstance(node, ast.Constant) and node.value for node in branches)
        return "is no plain literal" if is_literal else None
    count = {"count"} if function == "tr_n" else set()
    used = set().union(*map(placeholders, forms))
    if None not in given and used - count != given and (given or not is_in_table):
        return f"has the placeholders {sorted(used)}, but is given {sorted(given)}"
    return None


def faults_in(sources):
    sources = {file: tree for file, tree in sources.items() if file != "cloze_ai/errors.py"}
    nodes = (node for tree in sources.values() for node in ast.walk(tree))
    in_tables = {value for node in nodes if isinstance(node, ast.Dict) for value in node.values}
    return [
        f"{file}:{call.lineno}: the message {fault}"
        for file, call in script.message_calls(sources)
        if (fault := fault_of(call, call in in_tables))
    ]


def test_the_template_is_current():
    assert script.TEMPLATE.read_text("utf-8") == script.template_text(), "run scripts/messages"


def test_each_message_is_a_literal_and_gets_its_values():
    assert not (faults := faults_in(script.parse_sources())), "\n".join(faults)


ERRORS = "class Child(Parent): ...\nclass Parent(errors.ClozeError): ...\n"


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ('tr(f"{path} is empty.")', "glued"),
        ('ClozeError("No " + thing)', "glued"),
        ('Child("%s is empty." % path)', "glued"),
        ('Child(f"{a}" if a else b)', "glued"),
        ('class Mine(Child):\n def __init__(self, a): super().__init__(f"No {a}")', "glued"),
        ("tr(text)", "no literal"),
        ('tr_n("{count} word", plural, 2)', "no literal"),
        ('Child("Yes" if a else "No")', "no plain literal"),
        ('tr("{path} is empty.")', "placeholders"),
        ('Parent("It is empty.", path=path)', "placeholders"),
        ('tr_n("{count} in {name}", "{count} in {title}", 2, name=name)', "placeholders"),
        ('tr_n("{count} word", "{count} words", 2, count=2)', "placeholders"),
    ],
)
def test_a_faulty_message_is_found(source, fault):
    (complaint,) = faults_in({"file.py": ast.parse(ERRORS + source)})
    assert fault in complaint


def test_messages_are_extracted_from_every_kind_of_call():
    source = ERRORS + 'tr("A"); tr_n("B", "Bs", 2); Child("C" " {d}", d=tr("D")); ValueError("E")'
    sources = {"file.py": ast.parse(source)}
    assert {message.id for message in script.extract(sources)} == {
        "",
        "A",
        ("B", "Bs"),
        "C {d}",
        "D",
    }
    assert faults_in(sources) == []


@pytest.fixture(scope="module")
def translated(tmp_path_factory):
    """Runs Python on a copy of the package in the pseudo-language, and returns what it prints."""
    root = tmp_path_factory.mktemp("translated")
    shutil.copytree(script.ROOT / "cloze_ai", root / "cloze_ai")
    pseudo_language.install(root, "xx")

    def run(*arguments):
        variables = os.environ | {"LANGUAGE": "xx", "PYTHONIOENCODING": "utf-8"}
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=root, env=variables, capture_output=True)
        return (done.stdout + done.stderr).decode()

    return run


def test_a_failure_is_translated(translated):
    printed = translated("-m", "cloze_ai.cli", "library", "refresh")
    assert "⟦The library has no feed" in printed and untranslated(printed) == ["cloze-ai:"]


def test_kinds_are_translated_in_tables_and_not_in_json(translated):
    assert "⟦starter⟧" in translated("-m", "cloze_ai.cli", "library")
    assert "⟦dictionary⟧" in translated("-m", "cloze_ai.cli", "download")
    assert '"kind": "starter"' in translated("-m", "cloze_ai.cli", "library", "--json")


PRINT_HELP_TEXTS = """
from cloze_ai.cli import main
commands = [main]
for command in commands:
    if hasattr(command, "list_commands"):
        commands += [command.get_command(None, name) for name in command.list_commands(None)]
    options = [option for option in command.params if option.name != "version"]
    for text in (command.help, command.epilog, *(getattr(o, "help", "") for o in options)):
        print(text or "")
"""


def test_all_help_is_translated_but_the_example_commands(translated):
    assert "⟦Examples:⟧" in translated("-m", "cloze_ai.cli", "--help")
    printed = translated("-c", PRINT_HELP_TEXTS)
    assert "⟦Delete a corpus" in printed
    assert [line for line in untranslated(printed) if not line.startswith(("cloze-ai ", "{"))] == []
