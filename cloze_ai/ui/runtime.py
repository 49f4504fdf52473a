"""The native libraries that Anki lacks: numpy, onnxruntime and tokenizers.

They are unpacked beside Anki's add-ons folder, never in the add-on's own: Windows cannot delete
a loaded library, so Anki could no longer update or remove the add-on.
"""

import importlib
import os
import platform
import shutil
import sys
import sysconfig
import tarfile
import threading
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path

from ..errors import ClozeError
from ..files.atomic_write import rename, scratch_folder
from ..messages import tr

_ADDON = Path(__file__).parents[2]
_ARCHIVES = _ADDON / "runtimes"
RUNTIMES = _ADDON.parent.parent / "cloze_ai_runtime"
_loading = threading.Lock()


def this_system() -> str:
    """The name of this system and processor, such as "linux-x86_64"."""
    # On ARM Windows, platform.machine() names the hardware even to an x64 process.
    machine = sysconfig.get_platform()[4:] if sys.platform == "win32" else platform.machine()
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    return system + "-" + {"amd64": "x86_64", "aarch64": "arm64"}.get(machine, machine)


def load_runtime() -> None:
    """Make numpy and onnxruntime importable, or raise ClozeError. Takes seconds the first time."""
    with _loading:
        _load()


def remove_unpacked(parent: Path, pattern: str = "*", keep: Path | None = None) -> None:
    """Rename and then delete folders, so that a half-deleted one is never taken for whole."""
    for folder in [folder for folder in parent.glob(pattern) if folder != keep]:
        with suppress(OSError):
            shutil.rmtree(folder.rename(folder.with_suffix(".old")), ignore_errors=True)


@cache
def _load() -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    target = f"cp{sys.version_info.major}{sys.version_info.minor}-{this_system()}"
    archive = next(_ARCHIVES.glob(f"{target}-*.tar.xz"), None)
    folder = _unpacked(archive) if archive else None
    # Last on the path: a process can hold only one numpy, and another add-on may need its own.
    if folder and str(folder) not in sys.path:
        sys.path.append(str(folder))
    importlib.invalidate_caches()
    try:
        # Anki shows any warning as an error, and on Windows onnxruntime warns of a missing
        # system library even where Anki has brought its own.
        with warnings.catch_warnings(action="ignore"):
            _import("numpy", folder)
            _import("onnxruntime", folder)
        sys.modules["onnxruntime"].disable_telemetry_events()
    except Exception as error:  # a native library that does not load can raise anything
        if folder:
            remove_unpacked(RUNTIMES)
        raise (_load_error(error) if folder else _missing_error(target)) from error


def _import(name: str, folder: Path | None) -> None:
    try:
        importlib.import_module(name)
    except ImportError:
        if not folder:
            raise
        # Another add-on's copy, built for another Python, can stand before ours.
        for loaded in [module for module in sys.modules if module.startswith(f"{name}.")]:
            del sys.modules[loaded]
        sys.path.insert(0, str(folder))
        try:
            importlib.import_module(name)
        finally:
            sys.path.remove(str(folder))


def _unpacked(archive: Path) -> Path:
    folder = RUNTIMES / archive.name.removesuffix(".tar.xz")  # the name ends in a content hash
    remove_unpacked(RUNTIMES, keep=folder)
    if folder.is_dir():
        return folder
    try:
        RUNTIMES.mkdir(exist_ok=True)
        with scratch_folder(RUNTIMES, "tmp") as partial, tarfile.open(archive) as tar:
            tar.extractall(Path(partial, "all"), filter="data")
            rename(Path(partial, "all"), folder)
    except OSError as error:
        raise ClozeError(
            "{path}: cannot unpack the model's runtime ({cause}); "
            "it needs a folder that can be written to and 100 MB of free space",
            path=RUNTIMES,
            cause=error.strerror or error,
        ) from error
    except Exception as error:  # tarfile and lzma have no common error
        raise ClozeError("{path}: it is damaged; install the add-on again", path=archive) from error
    return folder


def _missing_error(target: str) -> ClozeError:
    bundled = [path.name.rpartition("-")[0] for path in sorted(_ARCHIVES.glob("*.tar.xz"))]
    return ClozeError(
        "This Anki needs a runtime for {system}, and this copy of Cloze AI has {bundled}; "
        "use the newest add-on file for all systems with an official Anki, "
        "or install numpy and onnxruntime in the Python that runs Anki",
        system=target,
        bundled=", ".join(bundled) or tr("none"),
    )


def _load_error(error: Exception) -> ClozeError:
    requirements = {
        "win32": tr("the latest Microsoft Visual C++ Redistributable"),
        "darwin": tr("macOS 13.4 or later"),
    }
    return ClozeError(
        "The model's runtime did not load ({cause}); restart Anki to have it unpacked afresh. "
        "If that does not help, check that you have {requirement}, and try with other add-ons off",
        cause=str(error).strip().rpartition("\n")[2],
        requirement=requirements.get(sys.platform, tr("glibc 2.28 or later")),
    )
