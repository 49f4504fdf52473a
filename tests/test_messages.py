"""The catalogue holds every message, and each message gets the values of its placeholders."""

import ast
import os
import re
import shutil
import subprocess
import sys
from string import Formatter

import pytest

from cloze_ai import messages
from cloze_ai.messages import parse_po, tr, tr_n, use_language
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


def marks(text):
    """What a translation must keep: placeholders with their formats, and HTML tags."""
    fields = {(field, spec) for _, field, spec, _ in Formatter().parse(text) if field is not None}
    return fields | set(re.findall(r"</?(?:a|b|i|p|br|small|code|bdi)\b", text))


@pytest.mark.parametrize("path", script.translations(), ids=lambda path: path.parts[-3])
def test_a_translation_keeps_the_placeholders_and_has_its_plural_forms(path):
    catalogue, expected, faults = script.read(path), {}, []
    for message in catalogue:
        ids = message.id if message.pluralizable else [message.id]
        forms = list(message.string) if message.pluralizable else [message.string]
        if not message.id or message.fuzzy or not any(forms):
            continue
        expected[message.context or "", ids[0]] = forms
        needed, allowed = marks(ids[0]) & marks(ids[-1]), marks(ids[0]) | marks(ids[-1])
        if message.pluralizable:
            needed.discard(("count", ""))
            allowed.add(("count", ""))
        faults += [form for form in forms if not (form and needed <= marks(form) <= allowed)]
        if "{count}" in ids[-1] and "{count}" not in forms[-1]:
            faults.append(forms[-1])
    assert not faults
    ours = parse_po(path.read_text("utf-8"))
    assert ours.forms == expected  # Babel pads a plural that has too few forms
    assert {*map(ours.plural, range(200))} == {*range(catalogue.num_plurals)}


PO = r"""#, fuzzy
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n<5 ? 1 : 2);\n"

msgid ""
"Say "
"\"{word}\""
msgstr "Řekni\n"
"\"{word}\""

#, fuzzy, python-brace-format
#| msgid "Shop"
msgid "Stop"
msgstr "Obchod"

msgid "Add"
msgstr ""

msgid "{count} word"
msgid_plural "{count} words"
msgstr[0] "{count} slovo"
msgstr[1] "{count} slova"
msgstr[2] "{count} slov"

#~ msgid "Old"
#~ msgstr "Starý"
"""


@pytest.fixture
def only_translation(tmp_path, monkeypatch):
    def install(code):
        (folder := tmp_path / code / "LC_MESSAGES").mkdir(parents=True)
        (folder / "cloze_ai.po").write_text(PO, "utf-8", newline="\r\n")

    monkeypatch.setattr(messages, "_LOCALE", tmp_path)
    monkeypatch.setattr(messages, "_language", "")
    messages.catalogue_of.cache_clear()
    yield install
    messages.catalogue_of.cache_clear()


def test_what_a_translation_lacks_or_doubts_is_english(only_translation):
    only_translation("cs")
    use_language("cs")
    assert tr('Say "{word}"', word="a") == 'Řekni\n"a"'
    assert [*map(tr, ("Stop", "Add", "Old", ""))] == ["Stop", "Add", "Old", ""]
    counted = [tr_n("{count} word", "{count} words", count) for count in (1, 3, 7)]
    assert counted == ["1 slovo", "3 slova", "7 slov"]
    assert tr_n("{count} card", "{count} cards", 2) == "2 cards"


def test_numbers_get_the_separators_of_the_language(monkeypatch):
    monkeypatch.setattr(messages, "_language", "de")
    assert tr_n("{count} card", "{count} cards", 30000) == "30.000 Karten"
    values = {"a": 1234, "b": 0.985, "c": "1.6 GB", "d": "1.2", "e": "a,b.txt"}
    assert tr("{a:,} {b:.1%} {c} {d} {e}", **values) == "1.234 98,5% 1,6 GB 1.2 a,b.txt"


@pytest.mark.parametrize(
    ("folder", "code", "is_found"),
    [
        ("zh_CN", "zh-CN", True),
        ("zh_CN", "zh_CN.UTF-8", True),
        ("zh_CN", "zh-TW", False),
        ("es", "es", True),
        ("es", "es_MX.UTF-8", True),
        ("de", "de:en", True),
        ("de", "en_GB:de", False),
        ("de", "C.UTF-8", False),
    ],
)
def test_a_code_finds_its_translation(only_translation, folder, code, is_found):
    only_translation(folder)
    use_language(code)
    assert (tr_n("{count} word", "{count} words", 1) == "1 slovo") == is_found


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
    shutil.copytree(script.ROOT / "models", root / "models")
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


def test_json_is_english(translated):
    arguments = "-m", "cloze_ai.cli", "suggest", "ljus", "--lang", "sv", "--json"
    assert '"form": "noun' in (printed := translated(*arguments)) and "⟦" not in printed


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
