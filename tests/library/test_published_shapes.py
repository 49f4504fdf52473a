"""Downloads in the shapes that their publishers give them. The text is model-written."""

import bz2
import gzip
import io
import json
import random
import tarfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from cloze_ai.corpus.news import leipzig_sentences
from cloze_ai.corpus.readers import Intake
from cloze_ai.corpus.search import CorpusFile
from cloze_ai.corpus.sentence import Origin
from cloze_ai.dictionary.store import DictionaryFile
from cloze_ai.errors import Cancelled
from cloze_ai.files.progress import no_progress
from cloze_ai.library import publishers
from cloze_ai.library.counted import keep_counts, load_language, renew_counts
from cloze_ai.library.downloads import download
from cloze_ai.library.first_run import Wish, save_wishes, wishes
from cloze_ai.library.publishers import offer_named
from cloze_ai.suggest import Suggester


class Site(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """A function that serves bytes at an address. Hugging Face is reached as a mirror is."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Site, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("HF_ENDPOINT", site)
        for host in ("TATOEBA", "LEIPZIG", "GLOBAL_VOICES", "WIKDICT", "JMDICT", "STARDICT"):
            monkeypatch.setattr(publishers, host, site)

        def serve(url, data):
            path = tmp_path / url.split("/", 3)[3]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)

        yield serve
        server.shutdown()


def leipzig(**tables):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for table, text in tables.items():
            member = tarfile.TarInfo(f"sme-no_news_2015_10K/sme-no_news_2015_10K-{table}.txt")
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


def glossary(*entries):
    """A `-gloss.zip` of nouns, each a headword and the translations for each label."""

    def sense(label, words):
        items = [{"tag": "li", "content": word} for word in words.split()]
        parts = [
            {"tag": "div", "data": {"content": "sense-label"}, "content": label},
            {"tag": "ul", "data": {"content": "glossary"}, "content": items},
        ]
        return {"type": "structured-content", "content": {"tag": "div", "content": parts}}

    rows = [[w, "", "n", "n", 0, [sense(*s) for s in own.items()], 0, ""] for w, own in entries]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("index.json", '{"title": "wty", "format": 3, "sourceLanguage": "en"}')
        archive.writestr("term_bank_1.json", json.dumps(rows))
    return packed.getvalue()


def origins(library, name):
    return {s.text: s.origin for s in CorpusFile(library.find(name).path).sentences()}


def test_leipzigs_sentences_link_to_their_articles(library, publish):
    offer = offer_named("news-es")
    archive = leipzig(
        words="1\tel\t9\n",
        sentences="1\tEl tren llegó tarde.\n2\tLlueve en el norte.\n3\tSube el precio del pan.\n",
        inv_so="2\t1\n1\t2\n",
        sources="1\tjavascript:x\t0000-00-00\n2\thttps://www.example.org/tren\t2022-03-04\n",
    )
    publish(offer.url, archive)
    download(library, offer)
    credit = "Leipzig Corpora Collection"
    article = Origin(f"{credit}, example.org", "2022-03-04", "https://www.example.org/tren")
    assert origins(library, "news-es") == {
        "El tren llegó tarde.": article,
        "Llueve en el norte.": Origin(credit),
        "Sube el precio del pan.": Origin(credit),
    }
    assert library.find("news-es").licence == f"CC BY, {credit}"


def test_any_rows_in_leipzigs_tables_give_sentences_or_are_counted(tmp_path):
    rng, cells = random.Random(1), ["1", "2", "", "http://[", "https://a.b/c", "0000", "Ja.", "é"]
    for _ in range(60):
        rows = partial(rng.choices, cells, k=3)
        tables = {
            name: "".join("\t".join(rows()[: rng.randint(1, 3)]) + "\n" for _ in range(5))
            for name in ("sentences", "sources", "inv_so")
        }
        (path := tmp_path / "a.tar.gz").write_bytes(leipzig(**tables))
        intake = Intake("es")
        sentences = list(leipzig_sentences(path, "Leipzig", no_progress, intake))
        assert len(sentences) + intake.skipped.total() == 5
        assert all(sentence.origin.title.startswith("Leipzig") for sentence in sentences)


def test_global_voices_stands_in_for_leipzig_under_its_own_credit(library, publish):
    offer = offer_named("news-es")
    publish(offer.others[0][0], gzip.compress("El tren llegó tarde.\n".encode()))
    assert "404" in download(library, offer).summary()
    assert origins(library, "news-es") == {"El tren llegó tarde.": Origin("Global Voices")}
    assert library.find("news-es").licence == "CC BY 3.0, Global Voices"


def test_two_glossaries_are_joined_by_sense_and_not_by_spelling(library, publish):
    offer = offer_named("wiktionary-sv-uk")
    swedish = glossary(
        ("bank", {"institution": "bank", "edge of river": "strand flodstrand"}),
        ("beach", {"sandy shore": "strand"}),
        ("cur", {"mongrel": "byracka hund"}),
        ("dog", {"animal": "hund", "dull girl": "subba"}),
        ("hound", {"any dog": "hund"}),
    )
    ukrainian = glossary(
        ("bank", {"edge of river": "бе́рег", "institution": "банк"}),
        ("beach", {"sandy shore": "пляж"}),
        ("cur", {"mongrel": "дворня́га"}),
        ("dog", {"animal": "соба́ка пес"}),
        ("hound", {"any dog": "пес"}),
    )
    publish(offer.url, swedish)
    publish(offer.translations[0], ukrainian)
    download(library, offer)
    entries = DictionaryFile(library.find(offer.name).path).entries(
        ["bank", "strand", "hund", "subba"]
    )
    assert {entry.word: [sense.text for sense in entry.senses] for entry in entries} == {
        "bank": ["банк"],
        "strand": ["пляж", "бе́рег"],
        "hund": ["соба́ка, пес", "дворня́га"],
    }


@pytest.mark.parametrize(("language", "filed_under"), [("ku", "kmr"), ("zh", "cmn"), ("hr", "sh")])
def test_a_file_under_wiktionarys_own_code_is_read(library, tmp_path, language, filed_under):
    with zipfile.ZipFile(path := tmp_path / "wty.zip", "w") as archive:
        archive.writestr("index.json", json.dumps({"format": 3, "sourceLanguage": filed_under}))
        archive.writestr("term_bank_1.json", '[["ok", "", "", "", 0, ["fine"], 0, ""]]')
    assert library.import_dictionary(path, language, force=True).kept == 1


def test_the_few_translated_sentences_of_many_come_first(library, publish):
    offer = offer_named("tatoeba-es-de")
    numbers = ["dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve", "diez", "once"]
    texts = [f"El perro vio {a}, {b} y {c}." for a in numbers for b in numbers for c in numbers]
    texts.append("Mi perro duerme en la cocina cuando hace frío.")
    files = (
        "".join(f"{n}\tspa\t{text}\n" for n, text in enumerate(texts)),
        "1000\t5000\n",
        "5000\tdeu\tMein Hund schläft in der Küche, wenn es kalt ist.\n",
    )
    for url, text in zip([offer.url, *offer.translations], files, strict=True):
        publish(url, bz2.compress(text.encode()))
    assert download(library, offer).summary().endswith("With a translation: 1.")
    assert Suggester(library, "es").suggest("perro").suggestions[0].sentence == texts[-1]


def test_searches_keep_their_counts_until_the_new_ones_are_ready(library):
    def stop(_):
        raise Cancelled

    library.import_text("El tren llegó tarde.", "es", name="early")
    keep_counts(library, "es", keep=True)
    assert load_language(library, "es").library_sentences == 1
    library.import_text("Llueve en el norte.", "es", name="later")
    with pytest.raises(Cancelled):
        renew_counts(library, "es", stop)
    meanwhile = []
    renew_counts(library, "es", lambda _: meanwhile.append(load_language(library, "es")))
    assert [language.library_sentences for language in meanwhile] == [1]
    assert load_language(library, "es").library_sentences == 2
    library.import_text("Sube el precio del pan.", "es", name="own")
    assert load_language(library, "es").library_sentences == 3


def test_wishes_are_kept_once_and_a_damaged_list_is_none(tmp_path):
    wish = Wish("more-news-es", "es", "de")
    save_wishes(tmp_path, [wish, wish])
    assert wishes(tmp_path) == [wish]
    (tmp_path / "wishes.json").write_text('{"format": 1, "wishes": [[1]]}')
    assert wishes(tmp_path) == []
    save_wishes(tmp_path, [])
    assert not list(tmp_path.iterdir())
