"""Written against the first release: calls every name of its docs/cli.md, and says what it saw."""

import inspect
import json
from dataclasses import fields
from pathlib import Path

import click
from click.testing import CliRunner

import cloze_ai
from cloze_ai.cli import main
from cloze_ai.errors import ClozeError
from cloze_ai.library import Library
from cloze_ai.suggest import Options, Reading, Result, Suggester, Suggestion
from cloze_ai.ui import session

SENTENCE = "Tjuven dömdes till två års fängelse."
FILES = {
    "news.txt": f"{SENTENCE}\nHon får ett brev varje dag.\nBonden klippte ett får i morse.",
    "more.txt": "Det regnar, så ta med ett paraply.",
    "words.tsv": "fängelse\tclink\n",
    "known.txt": "tjuv\nett år\n",
    "list.txt": "fängelse\nparaply\n",
    "gaps.jsonl": '{"sentence": "Han dömdes till livstids ___.", "word": "fängelse"}',
}
for name, text in FILES.items():
    Path(name).write_text(text, "utf-8")


def from_python():
    library = Library(Path("own"))
    kept = library.import_corpus([Path("news.txt")], "sv", name="news", licence="mine").kept
    library.import_dictionary(Path("words.tsv"), "sv", name="words", licence="mine")
    suggester = Suggester(library, "sv")
    known = frozenset(["tjuv", "två", "till", "år"])
    options = Options(1, "news", known, 3, 40, frozenset(["krig"]), frozenset(), True)
    result = suggester.suggest("ett fängelse", options, meaning="clink")
    (found,) = result.suggestions
    verb = suggester.suggest("får", Options(corpus="news"), reading=Reading("få", "verb"))
    try:
        Suggester(Library(), "qq")
    except ClozeError as error:
        refusal = str(error).partition("; the nearest are")[0]
    made = Result("q", "l", (Suggestion("s", ((0, 1),), "w", 1, 2, 3, 0.5),))
    return [
        kept,
        [(item.kind, item.name, item.count) for item in library.items("corpus", "sv")],
        [result.query, result.lemma, result.advice, result.readings[0].label],
        result.readings[0] == Reading("fängelse", "noun", "neuter", "ett fängelse (noun)"),
        [found.sentence, found.gaps, found.word, found.definition, found.unknown, found.form],
        [suggestion.sentence for suggestion in verb.suggestions],
        refusal,
        made.suggestions[0].guessability,
        [found.word for found in Suggester(Library(), "sv").suggest("ett paraply").suggestions],
        session.suggester("sv").suggest("ett paraply", Options(count=3)).lemma,
    ]


def cli(line):
    done = CliRunner().invoke(main, line.split(), catch_exceptions=False)
    assert not done.exit_code, (line, done.output)
    return done.stdout


def from_the_command_line():
    printed = [
        cli(line)
        for line in (
            "import news.txt more.txt --lang sv --name a --licence mine",
            "import-dictionary words.tsv --lang sv --name d --licence mine",
            "library rename a b",
            "library move b up 1",
            "library off starter --lang sv",
            "library off b",
            "library on b",
        )
    ]
    deck = "deck list.txt --lang sv -o a.apkg --deck A -n 1 --least 0 --speak --type-answer"
    printed += [line for line in cli(deck).splitlines() if not line.startswith("Check ")]
    limits = "-n 1 --min-words 3 --max-words 9 --block krig --known known.txt --corpus b"
    result = json.loads(cli(f"suggest fängelse --lang sv --json {limits}"))
    scored = json.loads(cli("score gaps.jsonl --lang sv"))
    printed += [result["suggestions"][0]["sentence"], round(scored["cross_entropy"], 2)]
    cli("library remove b")
    return printed, [*result, *result["suggestions"][0], *result["readings"][0], *scored]


def commands(command=main, name="cloze-ai"):
    for parameter in command.params:
        yield f"{name} {parameter.opts} {parameter.nargs} {parameter.multiple} {parameter.required}"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for part in command.list_commands(context):
            yield f"{name} {part}"
            yield from commands(command.get_command(context, part), f"{name} {part}")


def parameters():
    methods = Library.import_corpus, Library.import_dictionary, Library.items, Suggester.suggest
    for called in (Library, Suggester, *methods, session.suggester):
        for place, found in enumerate(inspect.signature(called).parameters.values()):
            where = place if found.kind == found.POSITIONAL_OR_KEYWORD else "by name"
            yield f"{called.__name__} {found.name} {where} {found.default is found.empty}"
    for value in (Options, Reading, Result, Suggestion):
        yield from (f"{value.__name__} {i} {f.name}" for i, f in enumerate(fields(value)))


printed, keys = from_the_command_line()
seen = {
    "code": cloze_ai.__file__,
    "results": [*from_python(), *printed],
    "names": [*keys, *commands(), *parameters()],
}
print(json.dumps(seen))
