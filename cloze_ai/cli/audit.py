"""`cloze-ai audit`"""

import json
from pathlib import Path

import click

from ..cards.audit import NO_MODEL, Audit, audit_summary
from ..errors import ClozeError
from ..language.tokens import bracketed
from ..library import Library
from ..messages import tr
from .options import (
    PATH,
    flag,
    known_option,
    language_option,
    library_option,
    pack_option,
    progress_bar,
    subcommand,
)


@subcommand(
    tr("Find the cloze cards of an Anki deck that cannot be answered, and say why."),
    "audit deck.apkg --lang sv",
    "audit deck.apkg --lang en --json",
)
@click.argument("package", metavar="FILE.apkg", type=PATH)
@language_option
@flag("--json", "as_json", help=tr("Print one JSON object for each cloze card."))
@known_option
@pack_option
@library_option
def command(
    package: Path,
    language: str,
    as_json: bool,
    known: Path | None,
    pack: Path | None,
    library: Library,
) -> None:
    from ..notes.apkg import import_package, scratch_collection
    from ..notes.cloze_cards import cloze_cards
    from ..notes.known import search_options
    from ..notes.settings import Settings
    from ..suggest import Suggester

    settings = Settings(language=language, known_list=str(known or ""))
    suggester = Suggester(library, language, pack=pack)
    with scratch_collection(settings) as col:
        import_package(col, package, with_scheduling=True)
        if not (cards := cloze_cards(col, col.find_cards(""), settings)):
            raise ClozeError("{path}: there are no cloze cards in it", path=package)
        audit = Audit(cards, suggester, search_options(col, settings, suggester), language)
    with progress_bar(tr("Checking cards")) as progress:
        audit.run(progress)
    for checked in sorted(audit.checked, key=lambda one: (one.card.note_id, one.card.number)):
        if as_json:
            click.echo(json.dumps(checked.as_json(), ensure_ascii=False))
        elif checked.diagnosis.findings:
            click.echo(bracketed(checked.front.sentence, checked.front.gaps))
            for finding in checked.diagnosis.findings:
                click.echo(f"  {finding.text}")
    click.echo(audit_summary(audit), err=as_json)
    if audit.lacks_model:
        click.echo(f"{NO_MODEL} " + tr("Run: cloze-ai download multilingual"), err=True)
