"""Build the add-on: one file for all systems, and a smaller one for each."""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from addon import ROOT, own_files, write_addon
from runtimes import runtime_files, vendored_files
from wheels import pinned, pure_wheels

from cloze_ai.errors import ClozeError
from cloze_ai.ui.runtime import this_system

CACHE = ROOT / "build"
_MOST_MEGABYTES_FOR_ALL = 145  # AnkiWeb is said to refuse about 150
_MOST_MEGABYTES_FOR_ONE = 85


def build(systems: list[str], folder: Path) -> list[Path]:
    pins = pinned()
    if unknown := set(systems) - set(pins):
        raise ClozeError(f"{unknown.pop()}: no runtime for it; there are {', '.join(pins)}")
    common = own_files() | vendored_files(pure_wheels(), CACHE)
    with ThreadPoolExecutor() as pool:
        runtimes = list(pool.map(lambda name: runtime_files(name, pins[name], CACHE), systems))
    paths = [folder / f"cloze-ai-{system}.ankiaddon" for system in systems]
    for path, runtime in zip(paths, runtimes, strict=True):
        write_addon(path, common | runtime, _MOST_MEGABYTES_FOR_ONE)
    if set(systems) == set(pins):
        paths.append(folder / "cloze-ai.ankiaddon")
        everything = {name: data for runtime in runtimes for name, data in runtime.items()}
        write_addon(paths[-1], common | everything, _MOST_MEGABYTES_FOR_ALL)
    return paths


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.sh", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="build only this system's file")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "dist", metavar="FOLDER")
    arguments = parser.parse_args()
    try:
        paths = build([this_system()] if arguments.quick else list(pinned()), arguments.output)
    except (ClozeError, OSError) as error:
        sys.exit(f"build.sh: {error}")
    print(*paths, sep="\n")


if __name__ == "__main__":
    main()
