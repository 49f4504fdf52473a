"""Runs a function inside real Anki: offscreen, on a scratch profile, one Anki per process.

    @in_anki
    def test_the_dialog_opens(anki):           # `anki` is a driver.Driver
        anki.action("Suggest cloze sentences").trigger()
        dialog = anki.window("SuggestWindow")

A test that needs fixtures or a restart takes the `profile` fixture, and calls
`profile.run(scenario, *arguments)` as often as it likes; each call starts Anki anew.

Anki imports the test's file again, and the add-on under a number, as when it came from AnkiWeb.
So do not import `cloze_ai` at the top of such a file: use `anki.module("ui.session")`.
"""

import json
import os
import pickle
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGE = "1234567890"
_LOOPBACK_ONLY = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


@cache
def _offline():
    """A command prefix that keeps Chromium's probes off the network, where the system allows."""
    works = shutil.which("unshare") and not subprocess.call(
        [*_LOOPBACK_ONLY, "true"], stderr=subprocess.DEVNULL
    )
    return _LOOPBACK_ONLY if works else []


def python_of(environment):
    """The Python of one of the Ankis that scripts/test or scripts/wine makes, or a skip."""
    folder = Path(os.environ.get("CLOZE_AI_ANKIS", ROOT)) / environment
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        pytest.skip(f"needs {environment}, which scripts/test makes")
    return str(python)


@dataclass
class Profile:
    """Anki's data folder, and the Python whose Anki opens it."""

    folder: Path
    python: str = sys.executable
    environment: dict = field(default_factory=dict)
    online: bool = False

    @property
    def base(self):
        return self.folder / "héroïne"

    @property
    def addon(self):
        return self.base / "addons21" / PACKAGE

    def copy_checkout(self):
        for name in ("cloze_ai", "models"):
            if (ROOT / name).is_dir():
                shutil.copytree(ROOT / name, self.addon / name)
        for name in ("__init__.py", "manifest.json"):
            shutil.copy(ROOT / name, self.addon)
        return self

    def install(self, built):
        self.run(_install, built)
        return self

    def run(self, scenario, *arguments, dark=False, timeout=240):
        """Call scenario(driver, *arguments) in a new Anki, and return its result through JSON."""
        self.base.mkdir(parents=True, exist_ok=True)
        job, result = self.folder / "job.pickle", self.folder / "result.json"
        source = scenario.__code__.co_filename
        job.write_bytes(
            pickle.dumps((source, scenario.__name__, arguments, self.base, dark, timeout))
        )
        result.unlink(missing_ok=True)
        prefix = [] if self.online else _offline()
        done = subprocess.run(
            [*prefix, self.python, Path(__file__).with_name("inside.py"), job, result],
            env=self._variables(),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=timeout + 30,
        )
        print(done.stdout)
        if done.returncode or not result.exists():
            raise AssertionError(f"Anki ended with {done.returncode}:\n{done.stdout[-6000:]}")
        return json.loads(result.read_text("utf-8"))

    def _variables(self):
        # The last two slow Anki down: 80 ms for a missing config key, and compiling at each start.
        dropped = ("CLOZE_AI_HOME", "PYTHONPATH", "RUST_BACKTRACE", "PYTHONDONTWRITEBYTECODE")
        inherited = {k: v for k, v in os.environ.items() if k not in dropped}
        folders = ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")
        return {
            **inherited,
            **{name: str(self.folder / name.lower()) for name in folders},
            "LANG": "C.UTF-8",
            "PYTHONIOENCODING": "utf-8",  # and not UTF-8 mode, which hides code page faults
            "PYTHONUNBUFFERED": "1",
            "QT_QPA_PLATFORM": "offscreen",
            **self.environment,
        }


def _install(anki, built):
    anki.install(built)


def in_anki(scenario):
    """Make a test of a function that runs inside Anki, with the checkout as the add-on."""

    def test(profile):
        profile.run(scenario)

    test.scenario, test.__name__ = scenario, scenario.__name__
    return test
