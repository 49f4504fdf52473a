"""The built add-on's numpy and onnxruntime, in an Anki that has neither."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import pytest


def load(anki):
    assert not find_spec("onnxruntime")
    with ThreadPoolExecutor() as pool:
        for loading in [pool.submit(anki.module("ui.runtime").load_runtime) for _ in range(3)]:
            loading.result()
    import numpy
    import tokenizers

    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
    assert tokenizers.Tokenizer(tokenizers.models.WordLevel({"hej": 7})).encode("hej").ids == [7]
    exec("from numpy import *; testing.assert_allclose(linalg.inv(eye(2)), eye(2))", {})
    assert anki.module("ui.session").suggester("sv").suggest("paraply").suggestions
    return {"version": numpy.__version__, "folder": Path(numpy.__file__).parents[1]}


def failure(anki):
    with pytest.raises(anki.module("errors").ClozeError) as raised:
        anki.module("ui.runtime").load_runtime()
    assert "\n" not in str(raised.value)
    return str(raised.value)


def test_it_unpacks_once_outside_the_addon_and_old_copies_go(installed):
    unpacked = installed.base / "cloze_ai_runtime"
    for stale in ("cp313-linux-x86_64-0123456789/numpy", "tmp_interrupted/all"):
        (unpacked / stale).mkdir(parents=True)
    folder = Path(installed.run(load)["folder"])
    assert list(unpacked.iterdir()) == [folder]
    (folder / "mark").touch()
    installed.run(load)
    assert (folder / "mark").exists()


def test_a_copy_that_lost_its_library_is_reported_and_unpacked_afresh(installed):
    folder = Path(installed.run(load)["folder"])
    next(folder.glob("onnxruntime/capi/onnxruntime_pybind11_state*")).unlink()
    message = installed.run(failure)
    assert "onnxruntime_pybind11_state" in message and "restart Anki" in message
    installed.run(load)


def obstacles(anki, archive, unpacked):
    elsewhere = archive.rename(archive.with_name("cp313-haiku-m68k-0123456789.tar.xz"))
    assert "has cp313-haiku-m68k; use the newest add-on file" in failure(anki)
    elsewhere.rename(archive)

    unpacked.touch()
    assert failure(anki).startswith(f"{unpacked}: cannot unpack")
    unpacked.unlink()

    whole = archive.read_bytes()
    for damaged in (whole[:1_000_000], whole[:900_000] + bytes(64) + whole[900_064:], b""):
        archive.write_bytes(damaged)
        assert failure(anki) == f"{archive}: it is damaged; install the add-on again"
        assert not list(unpacked.iterdir())
    archive.write_bytes(whole)
    load(anki)


def test_each_obstacle_is_named_and_loading_works_once_it_is_gone(installed):
    (archive,) = (installed.addon / "runtimes").iterdir()
    installed.run(obstacles, archive, installed.base / "cloze_ai_runtime")


def add_other_addon(profile, python_version, at_start):
    from fetched import other_numpy

    from cloze_ai.ui.runtime import this_system

    folder, wheel = profile.base / "addons21" / "1", other_numpy(this_system(), python_version)
    shutil.unpack_archive(wheel, folder / "vendor", "zip")
    code = f"import sys\nsys.path.insert(0, __path__[0] + '/vendor')\n{at_start}\n"
    (folder / "__init__.py").write_text(code)
    return wheel.name.split("-")[1]


@pytest.mark.parametrize("at_start", ["import numpy", "pass"])
def test_another_addon_keeps_its_numpy_and_we_use_it(installed, at_start):
    version = add_other_addon(installed, "313", at_start)
    assert installed.run(load)["version"] == version


def test_another_addons_numpy_for_another_python_is_passed_over(installed):
    add_other_addon(installed, "311", "pass")
    assert Path(installed.run(load)["folder"]).parent.name == "cloze_ai_runtime"
