import bz2
import gzip
import json
import socket
import threading
import zlib
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.corpus.readers import read_corpus
from cloze_ai.errors import Cancelled, ClozeError
from cloze_ai.library.catalogue import Offer, catalogue
from cloze_ai.library.downloads import download
from cloze_ai.library.feeds import add_feed, refresh_feed
from cloze_ai.library.fetch import fetch_page

LINES = {f"Vi såg {number} rävar i går." for number in range(200)}
TEXT = "\n".join(sorted(LINES)).encode()
PACKED = bz2.compress(TEXT)
PAGE = b"<!DOCTYPE html><html><p>Sidan finns inte kvar.</p></html>"


class Publisher(BaseHTTPRequestHandler):
    """The first part of a path says how to behave."""

    def reply(self, body, status=200, sent=None, **headers):
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body[:sent])

    def do_GET(self):
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        match self.path.split("/")[1]:
            case "whole":
                self.reply(PACKED)
            case "moved":
                self.reply(b"", 302, Location="/whole/other-name")
            case "circle":
                self.reply(b"", 302, Location=self.path)
            case "resumes":
                self.reply(PACKED[start:], 206 if start else 200, len(PACKED) // 3 + 1, ETag='"1"')
            case "restarts":
                self.reply(PACKED, sent=None if start else 50, ETag='"1"')
            case "weak":
                assert "If-Range" not in self.headers
                self.server.tries = getattr(self.server, "tries", 0) + 1
                self.reply(PACKED, sent=50 if self.server.tries == 1 else None, ETag='W/"1"')
            case "parts":
                part = PACKED[start : start + 90]
                span = f"bytes {start}-{start + len(part) - 1}/{len(PACKED)}"
                self.reply(part, 206, Content_Range=span, ETag='"1"')
            case "cut":
                self.reply(PACKED, sent=50)
            case "gzipped":
                self.reply(gzip.compress(TEXT), Content_Encoding="gzip")
            case "deflated":
                self.reply(zlib.compress(TEXT), Content_Encoding="deflate")
            case "sent":
                self.reply(self.server.body, **self.server.headers)
            case "to-a-file":
                self.reply(b"", 302, Location=self.server.given)
            case "drips":
                with suppress(OSError):
                    self.wfile.write(b"HTTP/1.0 200 OK\r\nSlow: ")
                    while not self.server.over.wait(0.02):
                        self.wfile.write(b"a")
            case "huge":
                self.reply(b"x", Content_Length=10**12)
            case "page":
                self.reply(PAGE)
            case "stalls":
                self.reply(PACKED, sent=50)
                self.server.over.wait()
            case "stalls-thrice":
                self.server.starts = [*getattr(self.server, "starts", []), start]
                if len(self.server.starts) != 2:  # the second connection gets no answer at all
                    sent = None if len(self.server.starts) == 4 else 50
                    self.reply(PACKED[start:], 206 if start else 200, sent, ETag='"1"')
                if len(self.server.starts) < 4:
                    self.server.over.wait()
            case "silent":
                self.server.over.wait()
            case "given":
                self.reply(self.server.given.encode())
            case _:
                self.reply(PAGE, 404)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.over = threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.over.set()
        server.shutdown()


def offer(url):
    return Offer("news", "News", "corpus", "sv", url, 1, "CC0")


def rss(*texts):
    items = "".join(f"<item><description>{text}</description></item>" for text in texts)
    return f"<rss><channel><title>Dagens nytt</title>{items}</channel></rss>"


@pytest.mark.parametrize(
    "path",
    [
        "whole/a.bz2",
        "moved/a.bz2?x=1.zip",
        "resumes/a.bz2",
        "restarts/a.bz2",
        "weak/a.bz2",
        "parts/a.bz2",
        "gzipped/a",
        "deflated/a",
        "gzipped/a.gz",
    ],
)
def test_download(library, server, texts, path):
    shares = []
    download(library, offer(f"{server.url}/{path}"), shares.append)
    assert texts("news") == LINES
    assert library.find("news").licence == "CC0"
    assert (shares[0], shares[-1]) == (0, 1)
    assert not list(library.home.glob(".work-*"))


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("gone/a.bz2", "404 Not Found"),
        ("circle/a.bz2", "redirects in a circle"),
        ("cut/a.bz2", "connection was cut"),
        ("huge/a.bz2", "larger than"),
        ("page/a.txt", "a web page in place of the file"),
        ("whole/a.zip", "archive is damaged"),
        ("silent/a.bz2", "no answer in 0.2 seconds"),
        ("stalls/a.bz2", "no answer in 0.2 seconds"),
    ],
)
def test_failed_download(library, server, snapshot, monkeypatch, path, cause):
    monkeypatch.setattr("cloze_ai.library.downloads.TIMEOUT", 0.2 if "0.2" in cause else 60)
    before = snapshot()
    with pytest.raises(ClozeError, match=f"^{server.url}/{path}: .*{cause}"):
        download(library, offer(f"{server.url}/{path}"))
    assert snapshot() == before


def test_a_stalled_download_goes_on_where_it_stopped(library, server, texts, monkeypatch):
    monkeypatch.setattr("cloze_ai.library.downloads.TIMEOUT", 0.5)
    download(library, offer(f"{server.url}/stalls-thrice/a.bz2"))
    assert texts("news") == LINES and server.starts == [0, 50, 50, 100]


def test_being_offline_is_said_once_and_briefly(library, server):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/a.bz2"
        wanted = replace(offer(url), others=[(f"{url}?mirror", "CC0")])
        with pytest.raises(ClozeError) as raised:
            download(library, wanted)
    cause = "cannot connect to 127.0.0.1; check your internet connection"
    assert str(raised.value) == f"{wanted.name}: {cause}"


def test_cancel_in_the_middle(library, server, snapshot):
    def progress(done):
        if done:
            raise Cancelled

    before = snapshot()
    with pytest.raises(Cancelled):
        download(library, offer(f"{server.url}/stalls/a.bz2"), progress)
    assert snapshot() == before


def test_a_feed_grows(library, server, texts):
    server.given = rss("Det regnar i dag.")
    assert add_feed(library, f"{server.url}/given/rss.php", "sv").name == "Dagens nytt"
    server.given = rss("Det snöar i natt.", "Det regnar i dag.")
    assert refresh_feed(library, library.find("Dagens nytt")).kept == 1
    server.given = rss("Det snöar i natt.")
    assert add_feed(library, f"{server.url}/given/rss.php", "sv").kept == 0
    assert texts("Dagens nytt") == {"Det regnar i dag.", "Det snöar i natt."}


CZECH = "Přes řeku vede nový most pro pěší."
PACKINGS = {"identity": bytes, "x-gzip": gzip.compress, "Deflate": zlib.compress}


@pytest.mark.parametrize("packing", PACKINGS)
def test_a_feeds_charset_and_packing(library, server, texts, packing):
    server.body = PACKINGS[packing](rss(CZECH).encode("iso-8859-2"))
    server.headers = {"Content_Type": "text/xml; charset=ISO-8859-2", "Content_Encoding": packing}
    add_feed(library, f"{server.url}/sent/rss", "cs")
    assert texts("Dagens nytt") == {CZECH}


@pytest.mark.parametrize(
    ("text", "encoding", "header"),
    [
        (CZECH, "iso-8859-2", '; charset="iso-8859-2"'),
        ("Un œuf coûte 1 €.", "cp1252", "; charset=iso-8859-1"),
        ("猫が寝ている。", "euc-jp", "; charset=EUC-JP"),
        (CZECH, "utf-8", "; charset=utf-8"),
        (CZECH, "utf-8", "; charset=iso-8859-1"),
        ("Да, он тут.", "koi8-r", "; charset=unheard-of"),
        ("Да, он тут.", "koi8-r", ""),
    ],
)
def test_a_page_is_read_as_its_header_says(server, tmp_path, text, encoding, header):
    server.body = f"<meta charset=koi8-r><p>{text}".encode(encoding)
    server.headers = {"Content_Type": f"text/html{header}"}
    shares = []
    path = fetch_page(f" {server.url}/sent/about.zip ", tmp_path, shares.append)
    assert [sentence.text for sentence in read_corpus(path)] == [text]
    assert (shares[0], shares[-1]) == (0, 1)


def test_a_page_past_the_limits(server, tmp_path, write):
    server.body, server.headers = gzip.compress(b"a" * 3_000_000), {"Content_Encoding": "gzip"}
    server.given = write("a.txt", "Det regnar i dag.").as_uri()
    for url, cause in [
        (f"{server.url}/huge", "larger than 2 MB"),
        (f"{server.url}/sent", "larger than 2 MB"),
        (f"{server.url}/drips", "not fetched in 0.3 seconds"),
        (f"{server.url}/gone", "404"),
        (f"{server.url}/to-a-file", "not a web address"),
        (server.given, "not a web address"),
    ]:
        with pytest.raises(ClozeError, match=cause):
            seconds = 0.3 if "drips" in url else 60
            fetch_page(url, tmp_path, lambda _: None, limit=2 * 10**6, seconds=seconds)
    assert not list(tmp_path.glob("page*"))


def test_not_a_feed(library, server, write, snapshot):
    before = snapshot()
    for url, cause in [
        (f"{server.url}/page/", "not an RSS or Atom feed"),
        (write("a.rss", rss("Det regnar i dag.")).as_uri(), "not a web address"),
        ("dagens nytt", "not a web address"),
    ]:
        with pytest.raises(ClozeError, match=cause):
            add_feed(library, url, "sv")
    assert snapshot() == before


def test_the_commands(library, server, write):
    server.given = "bil\tcar\nhus\thouse"
    words = vars(offer(f"{server.url}/given/a.tsv")) | {"name": "words", "kind": "dictionary"}
    own = ["download", "--catalogue", str(write("own.json", json.dumps([words])))]
    assert CliRunner().invoke(main, [*own, "Words"]).output.startswith("words: kept 2 entries.")
    assert "which has: words" in CliRunner().invoke(main, [*own, "other"]).stderr
    server.given = rss("Det regnar i dag.")
    CliRunner().invoke(main, ["library", "feed", f"{server.url}/given", "--lang", "sv"])
    assert "Dagens nytt: kept 0" in CliRunner().invoke(main, ["library", "refresh"]).output


def test_the_catalogue_is_complete():
    offers = catalogue()
    assert len({offer.name for offer in offers}) == len(offers) >= 8
    assert all(
        offer.url.startswith("https://") and offer.size and offer.licence for offer in offers
    )
    assert {offer.kind for offer in offers} == {"corpus", "dictionary", "model"}
