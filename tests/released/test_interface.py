"""A program written against the first release gets the same from this code."""

from pathlib import Path


def test_every_public_name_works_as_it_did(run_program, released, tmp_path_factory):
    then, now = (
        run_program("use_the_interface.py", code, tmp_path_factory.mktemp("interface"))
        for code in (released, Path(__file__).parents[2])
    )
    assert now["results"] == then["results"]
    assert len(then["names"]) > 150 and set(then["names"]) - set(now["names"]) == set()
