"""The add-on's own files, and the zip that Anki installs."""

import zipfile
from pathlib import Path

from cloze_ai.errors import ClozeError

ROOT = Path(__file__).parents[1]
_FILES = ("__init__.py", "manifest.json", "LICENSE", "user_files/README.txt")
_FOLDERS = ("cloze_ai", "models")
_LEFT_OUT = ("cloze_ai/cli/", "cloze_ai/training/")


def own_files() -> dict[str, bytes]:
    paths = [path for folder in _FOLDERS for path in (ROOT / folder).rglob("*") if path.is_file()]
    names = [path.relative_to(ROOT).as_posix() for path in paths]
    return {name: (ROOT / name).read_bytes() for name in (*_FILES, *filter(_ships, names))}


def _ships(name: str) -> bool:
    by_product = any(mark in name for mark in ("/.", "/__pycache__/", ".checkpoints/"))
    return not (by_product or name.startswith(_LEFT_OUT) or name.endswith(".pot"))


def write_addon(path: Path, files: dict[str, bytes], most_megabytes: float) -> None:
    """Write a zip whose bytes depend only on the files, not on when or by whom it is made."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with zipfile.ZipFile(partial, "w") as archive:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name)  # dated 1980
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # Unix, a plain file
            is_packed = name.endswith((".xz", ".plzma"))
            archive.writestr(entry, data, zipfile.ZIP_STORED if is_packed else zipfile.ZIP_DEFLATED)
    megabytes = partial.stat().st_size / 1e6
    if megabytes > most_megabytes:
        partial.unlink()
        raise ClozeError(
            f"{path}: {megabytes:.1f} MB is over the limit of {most_megabytes} MB; "
            "make the packs in models/ smaller or fewer"
        )
    partial.replace(path)
