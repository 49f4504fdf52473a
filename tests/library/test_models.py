"""Downloading a pretrained model, from a hub on loopback."""

import json
import os
import shutil
import ssl
import subprocess
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import requests
from click.testing import CliRunner

from cloze_ai.cli import main
from cloze_ai.errors import Cancelled, ClozeError
from cloze_ai.library.catalogue import Offer, catalogue
from cloze_ai.library.choice import packs_for
from cloze_ai.library.downloads import download

WEIGHTS = "model.safetensors"


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition(self.server.prefix)[2]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.resumes else 0
        hub.asked.append((name, start))
        if len(hub.asked) in hub.hangs_up:
            return None
        if hub.status != 200:
            return self.send_error(hub.status)
        if hub.prefix not in self.path or not (hub.folder / name).exists():
            return self.send_error(404)
        data = hub.changed.get(name) or (hub.folder / name).read_bytes()
        part = data[start : start + hub.most]
        self.send_response(206 if start or len(part) < len(data) else 200)
        self.send_header("Content-Range", f"bytes {start}-{start + len(part) - 1}/{len(data)}")
        self.send_header("Content-Length", str(len(part)))
        self.end_headers()
        self.wfile.write(part)
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(published, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        vars(hub).update(folder=published[0], asked=[], changed={}, status=200, most=10**9)
        hub.url, hub.resumes = f"http://127.0.0.1:{hub.server_port}", True
        hub.hangs_up, hub.prefix = (), "/tests/tiny/resolve/abc/"
        hub.handle_error = lambda *_: None
        monkeypatch.setenv("HF_ENDPOINT", f"{hub.url}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        threading.Thread(target=hub.serve_forever, args=[0.01]).start()
        yield hub
        hub.shutdown()


@pytest.fixture
def offer(published):
    return Offer(**published[1])


def cancel_from(share):
    def progress(done):
        if done > share:
            raise Cancelled

    return progress


def test_the_command_shows_size_and_licence_and_lists_it(library, hub, published, write):
    own = ["download", "--catalogue", str(write("own.json", json.dumps([published[1]])))]
    first, last = CliRunner().invoke(main, [*own, "tiny"]).output.splitlines()
    assert "MB; CC0" in first and last == "tiny: installed."
    assert [path.name for path in library.home.glob(".*")] == []
    listed = CliRunner().invoke(main, ["library"]).output
    assert ["tiny", "model", "all"] in [line.split()[:3] for line in listed.splitlines()]
    hub.asked.clear()
    assert "already" in CliRunner().invoke(main, [*own, "tiny"]).output and not hub.asked


def test_progress_only_rises_also_when_the_hub_sends_little_at_a_time(library, hub, offer):
    hub.most, shares = 50_000, []
    download(library, offer, shares.append)
    assert shares == sorted(shares) and shares[-1] == 1 and len(hub.asked) > 10


@pytest.mark.parametrize("resumes", [True, False])
def test_a_cancelled_download_goes_on_where_it_stopped(library, hub, offer, resumes):
    before, hub.resumes = library.items(), resumes
    with pytest.raises(Cancelled):
        download(library, offer, cancel_from(0.4))
    assert library.items() == before
    hub.asked.clear()
    download(library, offer)
    (name, start), _ = hub.asked
    assert name == WEIGHTS and (start > 0.4 * offer.size) == resumes


def test_a_hub_that_hangs_up_before_it_answers_is_asked_again(library, hub, offer):
    hub.hangs_up = range(99)
    with pytest.raises(ClozeError, match="cut 4 times"):
        download(library, offer)
    hub.hangs_up = 5, 7
    assert download(library, offer).kept


def test_a_busy_hub_and_a_proxy_of_another_kind_are_named(library, hub, offer, monkeypatch):
    hub.status = 429
    with pytest.raises(ClozeError, match="429 Too Many Requests; try again later"):
        download(library, offer)
    monkeypatch.setitem(os.environ, "no_proxy", "")
    monkeypatch.setenv("http_proxy", f"socks5://127.0.0.1:{hub.server_port}")
    monkeypatch.setattr(requests.adapters, "SOCKSProxyManager", without_pysocks)
    with pytest.raises(ClozeError, match="this proxy cannot be used"):
        download(library, offer)


def without_pysocks(*_, **__):
    raise requests.exceptions.InvalidSchema("Missing dependencies for SOCKS support.")


def test_a_cancelled_conversion_fetches_nothing_again(library, hub, offer):
    with pytest.raises(Cancelled):
        download(library, offer, cancel_from(0.95))
    hub.asked.clear()
    assert not library.items("model")
    assert download(library, offer).kept and not hub.asked


def test_a_download_that_was_given_up_goes_in_the_end(library, hub, offer):
    with pytest.raises(Cancelled):
        download(library, offer, cancel_from(0.4))
    (partial,) = library.home.glob(".*")
    library.rename(library.find("first"), "second")
    os.utime(partial, (0, 0))
    library.rename(library.find("second"), "third")
    assert not partial.exists()


def test_asking_again_tidies_up_after_a_late_kill(library, hub, offer, published):
    with pytest.raises(Cancelled):
        download(library, offer, cancel_from(0.95))
    download(library, offer, folder=published[0])
    own = library.find("tiny").path.parent
    shutil.copytree(own, own.with_name("earlier"))
    assert not download(library, offer).kept
    assert len(library.items("model")) == 1 and not list(library.home.glob(".*"))


def test_a_wrong_checksum_is_refused_and_the_next_try_is_clean(library, hub, offer, published):
    hub.changed[WEIGHTS] = (published[0] / WEIGHTS).read_bytes()[:-1] + b"?"
    with pytest.raises(ClozeError, match=f"{WEIGHTS}: the checksum is wrong"):
        download(library, offer)
    hub.changed.clear()
    assert not library.items("model") and download(library, offer).kept


@pytest.mark.parametrize("cause", ["404", "too full", "HF_HUB_OFFLINE"])
def test_a_refusal_leaves_every_byte(library, hub, offer, snapshot, monkeypatch, cause):
    before, hub.status = snapshot(), 404
    if cause == "too full":
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=offer.size))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1" if cause == "HF_HUB_OFFLINE" else "0")
    with pytest.raises(ClozeError, match=cause):
        download(library, offer)
    assert snapshot() == before and bool(hub.asked) == (cause == "404")


def test_one_that_fails_its_trial_is_not_installed(library, offer, published, snapshot):
    before, hard = snapshot(), replace(offer, trial=["we saw a ___.", "xylophone"])
    with pytest.raises(ClozeError, match="wrong answers"):
        download(library, hard, folder=published[0])
    assert snapshot() == before


def test_a_second_download_at_the_same_time_is_refused(library, hub, offer):
    def meanwhile(done):
        if 0 < done < 0.1:
            with pytest.raises(ClozeError, match="being downloaded already"):
                download(library, offer)
            refused.append(done)

    refused = []
    assert download(library, offer, meanwhile).kept and refused


def test_it_goes_through_a_proxy(library, hub, offer, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", "http://127.0.0.1:1")
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.delenv("NO_PROXY", raising=False)
    monkeypatch.setenv("http_proxy", hub.url)
    assert download(library, offer).kept


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
@pytest.mark.parametrize("setting", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
def test_it_trusts_the_certificate_that_is_set(library, hub, offer, tmp_path, monkeypatch, setting):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=hub"
    request += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    accept = hub.get_request
    hub.get_request = lambda: (context.wrap_socket(accept()[0], server_side=True), ("", 0))
    monkeypatch.setenv("HF_ENDPOINT", hub.url.replace("http", "https"))
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(ClozeError, match="no secure connection"):
        download(library, offer)
    monkeypatch.setenv(setting, str(certificate))
    assert download(library, offer).kept


def test_a_folder_must_hold_the_models_own_files(library, offer, published, tmp_path):
    folder = shutil.copytree(published[0], tmp_path / "fetched")
    (folder / WEIGHTS).write_text("version https://git-lfs.github.com/spec/v1")
    with pytest.raises(ClozeError, match=f"{WEIGHTS}: the checksum is wrong"):
        download(library, offer, folder=folder)
    (folder / WEIGHTS).unlink()
    with pytest.raises(ClozeError, match=f"it lacks {WEIGHTS}"):
        download(library, offer, folder=folder)
    refused = CliRunner().invoke(main, ["download", "folkets", "--from", str(folder)])
    assert "needs the name of a model" in refused.stderr


@pytest.mark.parametrize("name", ["latin.npy", "manifest.json"])
def test_a_damaged_one_is_replaced(library, install_model, name):
    (install_model() / name).write_text("?")
    assert (install_model() / name).stat().st_size > 1
    assert [item.usable for item in library.items("model")] == [True]


def test_english_is_a_model_beside_the_pack_called_english(library, install_model):
    install_model(name="english", language="en")
    assert (library.find("english").kind, library.find("English").kind) == ("model", "pack")
    assert not CliRunner().invoke(main, ["library", "off", "english"]).exit_code
    with pytest.raises(ClozeError, match="something else of yours has this name"):
        install_model(name="first")


def test_each_language_gets_the_best_that_knows_it(library, install_model):
    def best(code):
        return packs_for(library.items(None, code), code)[1]

    large, english = install_model(name="l", rank=2), install_model(name="e", language="en", rank=1)
    base = install_model(name="b", rank=3)
    assert (best("en"), best("sv"), best("de")) == (english, large, large)
    library.switch(library.find("l"), False)
    assert best("sv") == base


def test_convert_fetches_a_model_by_name_and_keeps_only_the_pack(hub, published, tmp_path):
    def convert(name):
        command = ["convert", name, "--lang", "sv", "-o", str(tmp_path / "out" / "pack")]
        return CliRunner().invoke(main, command).output

    hub.prefix, hub.folder = (
        "/tests/tiny/resolve/main/",
        shutil.copytree(published[0], tmp_path / "m"),
    )
    assert "Wrote" in convert("tests/tiny")
    (pack,) = (tmp_path / "out").iterdir()
    assert json.loads((pack / "manifest.json").read_bytes())["model"] == "tests/tiny"
    assert not list(pack.rglob(WEIGHTS))
    assert "404 Not Found. Check the name" in convert("tests/misspelt")
    (hub.folder / "tokenizer.json").unlink()
    assert "it has no tokenizer.json; save" in convert("tests/tiny")
    (hub.folder / "vocab.txt").write_text("\n".join(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]))
    (hub.folder / "tokenizer_config.json").write_text("{}")
    assert "Wrote" in convert("tests/tiny")
    (hub.folder / WEIGHTS).unlink()
    assert f"tests/tiny: it has no {WEIGHTS}; save" in convert("tests/tiny")
    hub.changed["config.json"] = b'{"model_type": "gpt2"}'
    assert "tests/tiny: a model whose model_type is gpt2" in convert("tests/tiny")
    assert hub.asked[-1][0] == "config.json" and (pack / "head.onnx").exists()


def test_the_catalogue_pins_each_model():
    models = [offer for offer in catalogue() if offer.kind == "model"]
    assert {"english", "multilingual"} <= {offer.name for offer in models}
    for offer in models:
        assert len(offer.revision) == 40 and offer.trial and offer.rank
        assert set(offer.files) == {"config.json", "tokenizer.json", WEIGHTS}
