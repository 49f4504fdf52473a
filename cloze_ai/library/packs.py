"""Installing a language pack, which may come from anyone."""

import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

from ..errors import ClozeError
from ..files.manifest import read_manifest
from ..files.read_errors import reading
from ..language.codes import language_code
from .disk import shown_as, work_folder, write_lock
from .item import Item, data_path
from .library import Library

_MAX_BYTES = 4 << 30
_MAX_FILES = 1000
_MANIFEST = "manifest.json"


def _check_size(source: Path, sizes: list[int]) -> None:
    if len(sizes) > _MAX_FILES or sum(sizes) > _MAX_BYTES:
        raise ClozeError(
            "{path}: too large for a pack, which holds at most {files:,} files and {gigabytes} GB",
            path=source,
            files=_MAX_FILES,
            gigabytes=_MAX_BYTES >> 30,
        )


def _unpacked(source: Path, scratch: Path) -> Path:
    """Copy the pack's files, and find the folder among them that holds the manifest."""
    if source.is_dir():
        if not (source / _MANIFEST).is_file():
            raise ClozeError("{path}: not a pack, as it has no manifest.json", path=source)
        files = [path for path in source.rglob("*") if path.is_file()]
        _check_size(source, [path.stat().st_size for path in files])
        for path in files:
            copy = scratch / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        return scratch
    with zipfile.ZipFile(source) as archive:
        _check_size(source, [member.file_size for member in archive.infolist()])
        # This writes no links, nothing outside the folder, and no more than the stated sizes.
        archive.extractall(scratch)
    manifests = list(scratch.glob(_MANIFEST)) or list(scratch.glob(f"*/{_MANIFEST}"))
    if len(manifests) != 1:
        raise ClozeError("{path}: not a pack, which has one manifest.json", path=source)
    return manifests[0].parent


def _checked(source: Path, folder: Path) -> Item:
    from ..models.pack import Pack  # these import numpy
    from ..models.transformer import Transformer

    with shown_as(folder, source):
        manifest = read_manifest(folder)
        if manifest["kind"] == "model":
            raise ClozeError(
                "{path}: a downloaded model, not a pack; download it here too", path=source
            )
        (Transformer if manifest["kind"] == "large" else Pack)(folder).check()
    language, licence = language_code(str(manifest["language"])), str(manifest.get("licence", ""))
    return Item("pack", str(manifest["name"]), language, folder, licence=licence)


def install_pack(library: Library, source: Path) -> Item:
    """Install a folder or a zip, in place of the user's pack of the same name and language."""
    with work_folder(library.home) as work:
        with reading(source):
            unpacked = _unpacked(source, work.with_name("unpacked"))
        pack = _checked(source, unpacked)
        with write_lock(library.home):
            name = library.free_name(
                pack.name, lambda it: (it.kind, it.language) == ("pack", pack.language)
            )
            folder = unpacked.replace(data_path("pack", work))
            library.add_item(replace(pack, name=name, path=folder), library.named(name))
            return library.find(name)
