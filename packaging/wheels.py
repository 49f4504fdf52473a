"""The pinned wheels, fetched by pip and checked against their hashes."""

import hashlib
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

from cloze_ai.errors import ClozeError

PYTHON = "313"


@dataclass(frozen=True)
class Wheel:
    filename: str
    sha256: str

    @property
    def name(self) -> str:
        return self.filename.split("-")[0]

    @property
    def version(self) -> str:
        return self.filename.split("-")[1]

    def fetch(self, cache: Path) -> Path:
        path = cache / self.filename
        if not path.exists():
            self._download(path)
        if hashlib.sha256(path.read_bytes()).hexdigest() != self.sha256:
            raise ClozeError(f"{path}: not the pinned file; delete it and build again")
        return path

    def _download(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        platform = path.stem.split("-")[-1].split(".")[0]
        with tempfile.TemporaryDirectory(dir=path.parent) as partial:
            pin = Path(partial, "pin.txt")
            pin.write_text(f"{self.name}=={self.version} --hash=sha256:{self.sha256}")
            pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
            kind = ["--only-binary=:all:", "--platform", platform, "--python-version", PYTHON]
            if subprocess.call([*pip, *kind, "--requirement", str(pin), "--dest", partial]):
                raise ClozeError(f"{self.filename}: pip could not fetch it; see its message above")
            Path(partial, self.filename).replace(path)


def _tables() -> dict[str, list[Wheel]]:
    systems = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {system: [Wheel(*pin) for pin in pins.items()] for system, pins in systems.items()}


def pinned() -> dict[str, list[Wheel]]:
    """The native wheels of each system, such as "linux-x86_64"."""
    return {system: wheels for system, wheels in _tables().items() if system != "any"}


def pure_wheels() -> list[Wheel]:
    return _tables()["any"]
