from cloze_ai.library import Library
from cloze_ai.library.counted import load_language


def test_a_dictionary_mends_the_segmenters_cuts_before_there_is_a_corpus(home, tmp_path):
    (tmp_path / "words.tsv").write_text(
        "word\tclass\ttranslation\n足手まとい\tnoun\tburden\n", "utf-8"
    )
    library = Library(home)
    library.import_dictionary(tmp_path / "words.tsv", "ja")
    assert load_language(library, "ja").words("足手まといになる。") == ["足手まとい", "に", "なる"]
