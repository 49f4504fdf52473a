"""What the tests in Anki take from the network. It is kept in build/.

Where the tests have no network, as under Wine, fetch it beforehand: python fetched.py SYSTEM
"""

import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from build_addon import CACHE, ROOT, build
from wheels import Wheel, pinned

OTHER_NUMPY = "2.2.6"
OTHER_NUMPYS_PYTHONS = "313", "311"


def segmenter_pins():
    return tomllib.loads((ROOT / "cloze_ai/ui/segmenters.toml").read_text("utf-8"))


def native_part(key, system):
    """The wheel of a part that the add-on fetches on a click."""
    ((url, checksum),) = segmenter_pins()[key]["wheels"][system]
    return Wheel(url.rpartition("/")[2], checksum).fetch(CACHE / "wheels")


def other_numpy(system, python):
    """The wheel of a numpy that is not ours, as another add-on would bring it."""
    folder = CACHE / "wheels" / f"other-numpy-{system}-{python}"
    if not any(folder.glob("*.whl")):
        ours = next(wheel for wheel in pinned()[system] if wheel.name == "numpy")
        platforms = ours.filename.removesuffix(".whl").split("-")[-1].split(".")
        platforms.append(platforms[0].replace("2_27", "2_17"))
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
        wanted = ["--python-version", python, *(f"--platform={name}" for name in platforms)]
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as partial:  # two test workers may fetch at once
            subprocess.run([*pip, *wanted, "--dest", partial, f"numpy=={OTHER_NUMPY}"], check=True)
            for wheel in Path(partial).iterdir():
                wheel.replace(folder / wheel.name)
    return next(folder.glob("*.whl"))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        build([sys.argv[1]], Path(scratch))
    for key in ("ja", "codecs"):
        native_part(key, sys.argv[1])
    for python in OTHER_NUMPYS_PYTHONS:
        other_numpy(sys.argv[1], python)
