import pytest

from cloze_ai.files.manifest import BUNDLED
from cloze_ai.library import Library
from cloze_ai.models.pack import open_pack
from cloze_ai.suggest import Options, Suggester


@pytest.fixture
def library(home):
    return Library(home)


@pytest.fixture
def over(library, tmp_path):
    """Makes a suggester over these sentences and dictionary lines alone."""

    def make(*sentences, language="sv", dictionary=None):
        library.import_text("\n\n".join(sentences), language, name="text")
        for starter in library.items("starter", language):
            library.switch(starter, False)
        if dictionary:
            (tmp_path / "words.tsv").write_text(dictionary, "utf-8")
            library.import_dictionary(tmp_path / "words.tsv", language)
        return Suggester(library, language)

    return make


@pytest.fixture
def gapped():
    """The suggested sentences, best first, with their gaps in brackets."""

    def show(suggester, query, **options):
        texts = []
        for found in suggester.suggest(query, Options(**options)).suggestions:
            text = found.sentence
            for start, end in reversed(found.gaps):
                text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
            texts.append(text)
        return texts

    return show


@pytest.fixture(scope="session")
def sv():
    return open_pack(BUNDLED / "sv").language
