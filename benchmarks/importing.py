"""The cost of an import, as ratios of CPU time to the least that the job could take."""

import bz2
import multiprocessing
import re
import sqlite3
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from xml.etree.ElementTree import iterparse

import click

from cloze_ai.corpus.readers import read_corpus
from cloze_ai.corpus.search import CorpusFile
from cloze_ai.library import Library

from .data import DATA


def _bare_insert(text: Path) -> None:
    with closing(sqlite3.connect(Path(mkdtemp(dir=text.parent)) / "bare")) as db, db:
        db.execute("create virtual table bare using fts5(text)")
        with text.open(encoding="utf-8") as lines:
            db.executemany("insert into bare values (?)", ((line,) for line in lines))


def _bare_parse(xml: Path) -> None:
    with bz2.open(xml) as stream:
        for _, element in iterparse(stream):
            if element.tag == "sentence":
                element.clear()


def _import(path: Path) -> None:
    Library(Path(mkdtemp(prefix=f"{path.name}-", dir=path.parent))).import_corpus([path], "sv")


def _timed(job: Callable[[Path], None], path: Path) -> tuple[float, float]:
    _import(path.with_name("warm-up.txt"))
    start = time.process_time()
    job(path)
    seconds = time.process_time() - start
    # getrusage would give the parent's peak, if that is higher.
    (peak,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return seconds, int(peak) / 1024


def _cost(job: Callable[[Path], None], path: Path, runs: int) -> tuple[float, float]:
    """The least seconds of the runs, each in a new process, and that run's peak megabytes."""
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
        return min(pool.submit(_timed, job, path).result() for _ in range(runs))


def _disk_ratio(path: Path) -> float:
    stored = Library(next(path.parent.glob(f"{path.name}-*"))).items("corpus")[0]
    return stored.size / sum(len(s.text.encode()) + 1 for s in CorpusFile(stored.path).sentences())


def _write_text(path: Path, count: int) -> Path:
    files = (DATA / "sv/train" / f"{name}.txt.xz" for name in ("leipzig-wikipedia", "wikipedia"))
    with path.open("w", encoding="utf-8") as file:
        sentences = islice(chain.from_iterable(map(read_corpus, files)), count)
        file.writelines(f"{sentence.text}\n" for sentence in sentences)
    return path


def _write_xml(path: Path, share: float) -> Path:
    """That share of the sample's sentences, packed as Språkbanken packs them."""
    with (
        zipfile.ZipFile(DATA / "formats/corpora/sou_test_sparv3_xml.zip") as archive,
        bz2.open(path, "wb") as file,
    ):
        file.write(b"<corpus>")
        for name in archive.namelist():
            parts = archive.read(name).split(b"<sentence")[1:]
            for part in parts[: round(share * len(parts))]:
                file.write(b"<sentence" + part.partition(b"</sentence>")[0] + b"</sentence>\n")
        file.write(b"</corpus>")
    return path


def _report(label: str, small: Path, large: Path, bare: Callable[[Path], None], runs: int) -> None:
    floor, _ = _cost(bare, large, runs)
    tenth, least = _cost(_import, small, runs)
    seconds, megabytes = _cost(_import, large, runs)
    click.echo(
        f"| {label} | {seconds:.2f} | {floor:.2f} | {seconds / floor:.1f}× "
        f"| {seconds / tenth:.1f}× | {least:.0f}; {megabytes:.0f} MB | {_disk_ratio(large):.2f}× |"
    )


@click.command()
@click.option("--sentences", default=200_000, help="In the larger plain text.")
@click.option("--runs", default=2)
def main(sentences: int, runs: int) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        _write_text(folder / "warm-up.txt", 100)
        memory = "Memory: a tenth; all"
        click.echo(f"| Input | CPU s | Bare s | To bare | To a tenth | {memory} | Disk to text |")
        click.echo("|---" * 7 + "|")
        small = _write_text(folder / "small.txt", sentences // 10)
        large = _write_text(folder / "large.txt", sentences)
        _report("Plain text", small, large, _bare_insert, runs)
        small = _write_xml(folder / "small.xml.bz2", 0.1)
        large = _write_xml(folder / "large.xml.bz2", 1)
        _report("Språkbanken XML", small, large, _bare_parse, runs)


if __name__ == "__main__":
    main()
