import gc
import weakref

from cloze_ai.library import Library
from cloze_ai.models.loaded import end_release, release_all
from cloze_ai.suggest import Suggester
from cloze_ai.suggest.resources import load_resources


def test_nothing_holds_a_forgotten_language_and_a_search_loads_it_again(tmp_path):
    library = Library(tmp_path)
    library.import_text("Hunden sover i trädgården bakom huset.", "sv", name="text")
    first = Suggester(library, "sv").suggest("hund").suggestions[0].sentence
    resources = load_resources(library, "sv")
    held = weakref.ref(resources.language), weakref.ref(resources.quick_model)
    del resources
    release_all()
    gc.collect()
    end_release()
    assert [one() for one in held] == [None, None]
    assert Suggester(library, "sv").suggest("hund").suggestions[0].sentence == first
