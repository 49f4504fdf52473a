"""Every operation that writes, each run in a fork of this process, which has done the imports."""

import gc
import hashlib
import json
import os
import shutil
import sqlite3
import sys
import tarfile
import tempfile
import traceback
import zipfile
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from random import Random

from cloze_ai.cli import main
from cloze_ai.corpus import build
from cloze_ai.corpus.search import CorpusFile
from cloze_ai.errors import ClozeError
from cloze_ai.files.manifest import BUNDLED
from cloze_ai.files.progress import no_progress
from cloze_ai.language.readings import Reading
from cloze_ai.library import Library, counted_sources
from cloze_ai.library.downloads import download
from cloze_ai.library.first_run import Wish, save_wishes
from cloze_ai.library.texts import DoneLookUps
from cloze_ai.notes.local_files import SETTINGS_SUFFIX, update_local
from cloze_ai.notes.marks import export_marks
from cloze_ai.suggest import Suggester
from cloze_ai.training.staging import staged_pack
from cloze_ai.ui import native_parts, runtime
from tests import tiny_model, tiny_voice

WARM = """chardet feedparser onnxruntime multiprocessing.synchronize cloze_ai.library.feeds
    cloze_ai.library.downloads cloze_ai.library.models cloze_ai.library.dictionaries
    cloze_ai.library.packs cloze_ai.notes.deck_file"""
CAN_TRAIN = bool(find_spec("torch"))
CAN_SPEAK = all(map(find_spec, ("av", "piper", "onnx")))
RIVER = {"word": "umfula", "lang_code": "zu", "pos": "noun", "senses": [{"glosses": ["river"]}]}
RIVER["forms"] = [{"form": "imifula", "tags": ["plural"]}]


@dataclass(frozen=True)
class Job:
    steps: list
    """Command lines or functions. The last is the job, and the others prepare for it."""
    replaces_a_folder: bool = False
    needs: int = 0
    """Fewer bytes than it writes, where those are many."""
    replaces_two_files: bool = False


def lines(word, count=600):
    return "\n".join(f"Sibone {number} {word} lapho kugeleza umfula." for number in range(count))


def start(work):
    """The id of a process that does `work` and exits with what it returns."""
    sys.stdout.flush()
    if not (child := os.fork()):
        code = 70
        try:
            code = work() or 0
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(code)
    return child


def ended(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def perform(step, place, before=lambda: None):
    """In a child. All is written under `place`, and all that is said goes to a file beside it."""
    said = os.open(place.with_name("said"), os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    os.dup2(said, 2)
    os.chdir(place)
    os.environ["CLOZE_AI_HOME"] = str(place / "home")
    tempfile.tempdir = str(place / "tmp")
    before()
    try:
        step() if callable(step) else main(step.split())
    except SystemExit as end:
        return end.code
    except ClozeError as error:
        print(error, file=sys.stderr, flush=True)
        return 1
    return 0


def said(place):
    return place.with_name("said").read_text()


def succeed(step, place):
    assert ended(start(lambda: perform(step, place))) == 0, said(place)


def prepare(job, place):
    (place / "tmp").mkdir(parents=True)
    for step in ["import ../given/foxes.txt --lang zu", *job.steps[:-1]]:
        succeed(step, place)


def _digest(path):
    if path.suffix == ".apkg":  # its notes' ids are the time
        with zipfile.ZipFile(path) as archive:
            return archive.testzip() or sorted(archive.namelist())
    if path.suffix == ".zip":  # and so are its members' dates
        with zipfile.ZipFile(path) as archive:
            return [archive.testzip(), *(member.CRC for member in archive.infolist())]
    if path.name == "dictionary.sqlite":  # a download's names its work folder
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("pragma integrity_check").fetchall() == [("ok",)]
            return hash(tuple(db.execute("select * from entries")))
    return hashlib.sha1(path.read_bytes()).hexdigest()


def _files(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.suffix != ".new")
    return [(str(path.relative_to(folder)), _digest(path)) for path in files]


def state(place):
    """All that the user has, to the byte."""
    found = []
    for item in Library(place / "home").items():
        assert not item.problem, item.problem
        data = () if item.bundled else _files(item.path) or _digest(item.path)
        if item.kind == "corpus":
            data = [_digest(part) for part in CorpusFile(item.path).parts()]
        found.append((item.name, item.licence, Path(item.source).name, item.enabled, data))
    made = ["home/counted/*/*", "out/[!.]*", "runtime/cp*", "segmenters/ja-????"]
    made += ["home/films.json", "home/wishes.json", "home/offered/[!.]*"]
    for path in sorted(path for pattern in made for path in place.glob(pattern)):
        found.append((path.parent.name, _files(path) or _digest(path)))
    return found


def litter(place):
    """The half-made files and folders. The system sees to its own temporary folder."""
    patterns = ["home/.*", "home/**/*.new", "out/.*", "runtime/tmp*", "segmenters/*part*"]
    corpora = map(CorpusFile, place.glob("home/corpus/*/corpus.sqlite"))
    ignored = [one.added_path for one in corpora if one.added_path not in one.parts()]
    found = [path for pattern in [*patterns, "home/offered/.*"] for path in place.glob(pattern)]
    return [*found, *filter(Path.exists, ignored)]


class _Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        data = (self.server.folder / self.path.rpartition("/")[2]).read_bytes()
        first = int(self.headers.get("Range", "bytes=0-")[6:-1])
        if first >= len(data):
            return self.send_error(416)
        self.send_response(206 if first else 200)
        self.send_header("Content-Range", f"bytes {first}-{len(data) - 1}/{len(data)}")
        self.send_header("Content-Length", str(len(data) - first))
        self.end_headers()
        return self.wfile.write(data[first:])

    def log_message(self, *_):
        pass


def _write_given(given, url):
    given.mkdir()
    offers = [tiny_model.publish(given)]
    items = "".join(
        f"<item><description>{s}</description></item>" for s in lines("bats").split("\n")
    )
    texts = {
        "foxes.txt": lines("foxes"),
        "owls.txt": lines("owls", 1500),
        "few.txt": lines("imifula", 20),
        "more.txt": lines("hares", 20),
        "forms.jsonl": json.dumps(RIVER),
        "film.mkv": "A shift needs only the film's name and size.",
        "old.tsv": "impungushe\tfox\numfula\triver",
        "new.tsv": "\n".join(f"word{number}\tmeaning {number}" for number in range(1000)),
        "feed.xml": f"<rss><channel><title>bats</title>{items}</channel></rss>",
        "words.txt": "foxes\numfula",
    }
    for name, kind in (("owls.txt", "corpus"), ("new.tsv", "dictionary")):
        about = {"title": kind, "language": "zu", "size": 1, "licence": "CC0"}
        offers.append({"name": kind, "kind": kind, "url": f"{url}/{name}", **about})
    for name, text in (texts | {"offers.json": json.dumps(offers)}).items():
        (given / name).write_text(text)
    shutil.copytree(BUNDLED / "en", given / "pack")
    with zipfile.ZipFile(given / "a.whl", "w") as wheel:
        for number in range(5):
            wheel.writestr(f"module/{number}.bin", Random(number).randbytes(30_000))
    with tarfile.open(given / "cp-1.tar.xz", "w:xz", preset=0) as tar:
        for name in texts:
            tar.add(given / name, f"module/{name}")


def _as_large(command):
    """A step for which the 600 sentences of `foxes` are a large corpus."""

    def step():
        build.SMALL = counted_sources.SMALL = 500
        main(command.split())

    return step


def _download_voice(given):
    offer = tiny_voice.publish(given / "voice")
    shutil.copytree(given / "voice", given, dirs_exist_ok=True)
    import_module("cloze_ai.media.voice")
    return lambda: download(Library(), offer)


def _wish(*names):
    return lambda: save_wishes(Library().home, [Wish(name, "zu", "en") for name in names])


def _note_look_ups(word):
    return lambda: DoneLookUps(Library(), "zu").add(lines(word).splitlines())


def _copy_settings(word):
    return lambda: update_local("out/collection.anki2", SETTINGS_SUFFIX, {word: lines(word)})


def _export_marks(word):
    marks = dict.fromkeys(map(Reading, lines(word).splitlines()), "known")
    return lambda: export_marks(marks, Path("out/marks.csv"))


def _unpack_runtime():
    runtime.RUNTIMES = Path("runtime").absolute()
    runtime._unpacked(Path("../given/cp-1.tar.xz"))


def _install_segmenter(url):
    wheel = [f"{url}/a.whl", hashlib.sha256(Path("../given/a.whl").read_bytes()).hexdigest()]
    native_parts.PARTS, native_parts._wheels = Path("segmenters").absolute(), lambda _: [wheel]
    native_parts.find_spec = lambda _: None
    native_parts.fetch_part("ja", no_progress)


def _write_pack(word):
    with staged_pack(Path("out/pack")) as new:
        for name in ("manifest.json", "model.onnx"):
            (new / name).write_text(lines(word))
    if word == "old":
        Path("out/pack/notes.txt").write_text("The user's own.")


def _write_page(word):
    page = import_module("cloze_ai.training.page").ReportPage(word)
    page.paragraph(lines(word))
    page.write(Path("out/report.html"))


def _save_checkpoint(value):
    weights = import_module("torch").full([20_000], value)
    import_module("cloze_ai.training.fit")._save(weights, Path("out/last.pt"))


def _jobs(url, given):
    words = "import-dictionary --lang zu --name words ../given/"
    owls, old = "import ../given/owls.txt --lang zu", f"{words}old.tsv --licence A"
    fetch = "download --catalogue ../given/offers.json"
    pack, out = "library install ../given/pack", Path("out").mkdir
    few, more, many = (
        _as_large(f"import ../given/{name}.txt --lang zu --name foxes")
        for name in ("few", "more", "owls")
    )
    search, shift = _as_large("suggest umfula --lang zu"), "library shift ../given/film.mkv"
    jobs = {
        "import": [owls],
        "add to a corpus": [f"{owls} --name foxes"],
        "add to a large corpus": [few],
        "add to it again": [few, more],
        "merge the additions": [few, many],
        "import a dictionary": [f"{words}new.tsv --licence B"],
        "replace a dictionary": [old, f"{words}new.tsv --licence B"],
        "download a corpus": [f"{fetch} corpus"],
        "download a dictionary": [f"{fetch} dictionary"],
        "download a model": [f"{fetch} tiny"],
        "feed": [f"library feed {url}/feed.xml --lang zu"],
        "rename": ["library rename foxes dogs"],
        "switch": ["library off foxes"],
        "move": [owls, "library move owls up"],
        "remove": [owls, "library remove owls"],
        "count": ["suggest umfula --lang zu"],
        "deck": [
            out,
            "suggest umfula --lang zu",
            "deck ../given/words.txt --lang zu -o out/a.apkg",
        ],
        "shift a film": [f"{shift} 1", f"{shift} 2"],
        "wish": [_wish("news"), _wish("news", "tatoeba")],
        "note look-ups": [_note_look_ups("old"), _note_look_ups("new")],
        "copy the settings": [out, _copy_settings("old"), _copy_settings("new")],
        "export marks": [out, _export_marks("old"), _export_marks("new")],
        "runtime": [_unpack_runtime],
        "segmenter": [lambda: _install_segmenter(url)],
    }
    if CAN_SPEAK:
        jobs["download a voice"] = [_download_voice(given)]
    if CAN_TRAIN:
        jobs["page"] = [out, lambda: _write_page("old"), lambda: _write_page("new")]
        jobs["checkpoint"] = [out, lambda: _save_checkpoint(1.0), lambda: _save_checkpoint(2.0)]
    return {name: Job(steps) for name, steps in jobs.items()} | {
        "learn added forms": Job(
            [f"{words}forms.jsonl", search, few, search], replaces_two_files=True
        ),
        "install a pack": Job([pack], needs=10**7),
        "replace a pack": Job([pack, pack], True, 10**7),
        "write a pack": Job([lambda: _write_pack("old"), lambda: _write_pack("new")], True),
    }


def _warm_up(top):
    """Fills the caches, but starts no thread, which a fork would lose."""
    library = Library(top / "warm")
    library.import_corpus([top / "given" / "foxes.txt"], "zu")
    library.import_dictionary(top / "given" / "old.tsv", "zu")
    Suggester(library, "zu").suggest("umfula")
    for name in main.list_commands(None):
        main.get_command(None, name)
    gc.freeze()


@contextmanager
def all_jobs():
    """A folder to work in, and the jobs by name. Downloads come from a server on loopback."""
    training = ["cloze_ai.training.fit", "cloze_ai.training.page"] * CAN_TRAIN
    for module in [*WARM.split(), *training]:
        import_module(module)
    with tempfile.TemporaryDirectory() as top, HTTPServer(("127.0.0.1", 0), _Publisher) as server:
        url, server.folder = f"http://127.0.0.1:{server.server_port}", Path(top, "given")
        os.environ.update(HF_ENDPOINT=url, HF_HUB_OFFLINE="", no_proxy="127.0.0.1")
        server.handle_error = lambda *_: None
        assert not ended(start(lambda: _write_given(server.folder, url)))
        jobs = _jobs(url, server.folder)
        _warm_up(Path(top))
        serving = start(server.serve_forever)
        try:
            yield Path(top), jobs
        finally:
            os.kill(serving, 9)
            ended(serving)
