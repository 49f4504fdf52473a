"""The CPU time from an empty library to the first card, for six pairs of languages.

A run fetches what the start window waits for, from stand-ins on a loopback server. The rest and the
pretrained model come later, in the background, and are not counted.
"""

import multiprocessing
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple

import click

from cloze_ai.cards.card import Word, enrich
from cloze_ai.cards.plan import Plan, PlanRules
from cloze_ai.library import Library
from cloze_ai.library.catalogue import Offer
from cloze_ai.library.downloads import download
from cloze_ai.library.first_run import before_first_search, first_offers
from cloze_ai.notes.draft import fields_of
from cloze_ai.suggest import Options, Suggester

from .data import CACHE
from .first_run_files import TRUE, write_stand_in

PAIRS: dict[str, dict[str, str]] = TRUE["pairs"]
"""For each pair such as "en-es", its words, and what their definitions must hold."""


class Run(NamedTuple):
    seconds: dict[str, float]
    """The process's CPU time at the end of each download, and at the first card."""
    cards: dict[str, dict[str, str]]
    """The note's fields for each word that got a card fit to be added."""


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def served_offers(pair: str, folder: Path, *, is_tiny: bool) -> Iterator[list[Offer]]:
    """The offers that a first card waits for, with loopback addresses and no other sources."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        offers = []
        for offer in before_first_search(first_offers([], *pair.split("-"))):
            names = [PurePosixPath(url).name for url in (offer.url, *offer.translations)]
            for path in (folder / name for name in names if not (folder / name).exists()):
                write_stand_in(path, offer.size // len(names), is_tiny=is_tiny)
            url, *rest = (f"http://127.0.0.1:{server.server_port}/{name}" for name in names)
            offers.append(replace(offer, url=url, translations=rest, others=()))
        try:
            yield offers
        finally:
            server.shutdown()


def first_run(pair: str, offers: list[Offer], home: Path) -> Run:
    library, language, seconds = Library(home), pair[:2], {}
    for offer in offers:
        download(library, offer)
        seconds[offer.kind] = time.process_time()
    words = list(map(Word, PAIRS[pair]))
    plan = Plan(words, Suggester(library, language), Options(), PlanRules())
    plan.plan_next()
    seconds["card"] = time.process_time()
    plan.run()
    ticked = (card for card in plan.cards if card.ticked)
    return Run(seconds, {card.word.text: fields_of(enrich(card), language) for card in ticked})


@click.command()
@click.argument("pairs", nargs=-1, type=click.Choice(list(PAIRS)))
def main(pairs: tuple[str, ...]) -> None:
    folder = CACHE / "stand-ins"
    folder.mkdir(parents=True, exist_ok=True)
    for pair in pairs or PAIRS:
        with (
            served_offers(pair, folder, is_tiny=False) as offers,
            TemporaryDirectory() as home,
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
        ):
            run = process.submit(first_run, pair, offers, Path(home)).result()
        steps = ", ".join(f"{step} at {seconds:.1f} s" for step, seconds in run.seconds.items())
        click.echo(f"{pair}: {steps}")
        for word, meaning in PAIRS[pair].items():
            card = run.cards.get(word, {})
            verdict = "has" if meaning in card.get("Definition", "") else "LACKS"
            click.echo(f"  {word}: {verdict} {meaning}")
            click.echo("".join(f"    {name}: {text}\n" for name, text in card.items() if text))


if __name__ == "__main__":
    main()
