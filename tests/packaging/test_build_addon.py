import json
import os
import re
import subprocess
import sys
import zipfile

import pytest
from addon import ROOT, own_files, write_addon
from build_addon import CACHE, build
from runtimes import trimmed, vendored_files
from wheels import Wheel, pinned, pure_wheels

from cloze_ai import __version__
from cloze_ai.errors import ClozeError
from cloze_ai.ui.runtime import this_system


def test_the_addon_holds_the_product_and_nothing_else():
    names = set(own_files())
    assert "cloze_ai/language/data/sv.toml" in names
    assert {"__init__.py", "LICENSE", "models/sv/manifest.json", "cloze_ai/ui/hooks.py"} <= names
    assert [name for name in names if name.startswith("user_files/")] == ["user_files/README.txt"]
    assert not [name for name in names if "/cli/" in name or "/training/" in name]
    assert not [name for name in names if name.endswith((".pyc", ".pot"))]
    assert {"cloze_ai/suggest/senses/network.json", "cloze_ai/starter/sv/food.txt"} <= names
    tables = "cloze_ai/language/inflections/data"
    assert {f"{tables}/de-noun.json", f"{tables}/README.md"} <= names  # the latter credits them


def test_translations_are_in_the_addon(tmp_path, monkeypatch):
    catalogue = "cloze_ai/locale/sv/LC_MESSAGES/cloze_ai.po"
    for name in (catalogue, "__init__.py", "manifest.json", "LICENSE", "user_files/README.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.setattr("addon.ROOT", tmp_path)
    assert catalogue in own_files()


def test_the_pure_libraries_come_with_their_licences():
    names = set(vendored_files(pure_wheels(), CACHE))
    assert {"vendor/chardet/__init__.py", "vendor/feedparser/__init__.py"} <= names
    assert "vendor/pysubs2/__init__.py" in names
    assert any(re.match(r"licences/any/pysubs2.*/LICENSE", name) for name in names)
    for wheel in pure_wheels():
        if wheel.name != "cobble":  # its wheel only names the licence, which is that of mammoth
            assert any(name.startswith(f"licences/any/{wheel.name}-") for name in names)


def test_the_vendored_libraries_read_documents_alone(tmp_path):
    for name, data in vendored_files(pure_wheels(), CACHE).items():
        if "simplemma" not in name:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data)
    code = """import sys, pathlib, openpyxl
from cloze_ai.files.documents import read_lines
book = openpyxl.Workbook()
book.active.append(["el perro", "dog"])
book.save("table.xlsx")
for name in sys.argv[1:]:
    assert any(line.startswith("el perro\\tdog") for line in read_lines(pathlib.Path(name)))"""
    files = ["table.xlsx", *(ROOT / "tests/files/cases").glob("table.*")]
    bare = {**os.environ, "PYTHONPATH": os.pathsep.join((str(ROOT), "vendor"))}
    subprocess.run([sys.executable, "-S", "-c", code, *files], cwd=tmp_path, env=bare, check=True)


def test_the_addon_the_package_and_the_changelog_have_one_version():
    assert json.loads(own_files()["manifest.json"])["human_version"] == __version__
    assert re.search(r"(?m)^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"))[1] == __version__


@pytest.mark.parametrize("system", pinned())
def test_each_system_has_its_three_native_modules_and_their_licences(system):
    needed, licences = trimmed(pinned()[system], CACHE)
    native = [name for name in needed if name.endswith((".so", ".pyd"))]
    for module in ("/_multiarray_umath.", "/onnxruntime_pybind11_state.", "/tokenizers."):
        assert any(module in name for name in native)
    assert {"onnxruntime/ThirdPartyNotices.txt", "tokenizers/LICENSE"} <= set(licences)
    assert any(name.startswith("numpy") for name in licences)
    assert sum(map(len, needed.values())) < 100e6  # the free space that the add-on asks for


def test_two_builds_give_the_same_bytes(tmp_path):
    (first,) = build([this_system()], tmp_path / "first")
    elsewhere = {**os.environ, "TZ": "Asia/Tokyo", "PYTHON": sys.executable}
    command = [ROOT / "build.sh", "--quick", "-o", "second"]
    subprocess.run(command, cwd=tmp_path, env=elsewhere, umask=0o077, check=True)
    assert (tmp_path / "second" / first.name).read_bytes() == first.read_bytes()
    assert {entry.date_time[0] for entry in zipfile.ZipFile(first).infolist()} == {1980}


def test_a_wheel_that_is_not_the_pinned_one_stops_the_build(tmp_path):
    wheel = pinned()["linux-x86_64"][2]
    with pytest.raises(ClozeError, match="pip could not fetch it"):
        Wheel(wheel.filename, "0" * 64).fetch(tmp_path)
    assert not list(tmp_path.iterdir())
    (tmp_path / wheel.filename).write_bytes(b"changed in the cache")
    with pytest.raises(ClozeError, match="not the pinned file"):
        wheel.fetch(tmp_path)


def test_a_file_over_the_limit_is_not_written(tmp_path):
    with pytest.raises(ClozeError, match="over the limit"):
        write_addon(tmp_path / "big.ankiaddon", {"runtime.xz": bytes(2_000_000)}, 1)
    assert not list(tmp_path.iterdir())
