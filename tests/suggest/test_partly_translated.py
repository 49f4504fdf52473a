"""A corpus of which only some sentences are translated. The sentences are model-written."""

from cloze_ai.corpus.sentence import Sentence
from cloze_ai.library.corpora import CorpusImport
from cloze_ai.suggest import Suggester
from cloze_ai.suggest.problems import Fault
from cloze_ai.suggest.scoring.weights import FAULTS


def test_a_translation_counts_for_more_where_others_of_the_corpus_lack_one(library, monkeypatch):
    bare = Sentence("El perro duerme en la cocina.")
    translated = Sentence(
        "Un perro corre por el parque con su dueño y su hija pequeña.",
        translation="Ein Hund rennt.",
    )
    CorpusImport(library, "everyday", "es", force=True).run(lambda *_: [bare, translated], "text")

    def lead():
        scores = {
            s.sentence: s.score for s in Suggester(library, "es").suggest("perro").suggestions
        }
        return scores[translated.text] - scores[bare.text]

    with_cost = lead()
    monkeypatch.setitem(FAULTS, Fault.UNLIKE_TRANSLATED, 0)
    assert with_cost > lead() + 0.4
