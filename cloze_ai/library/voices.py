"""The voices that are offered, and installing one in the library."""

import json
import shutil
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import ClozeError
from ..files.atomic_write import check_room
from ..files.manifest import FORMAT
from ..files.progress import Progress, part_of
from ..language.codes import language_name
from ..messages import tr
from .catalogue import Offer
from .disk import expire_partial_folder, partial_folder, shown_as, work_folder, write_lock
from .item import Item, data_path
from .library import Library
from .report import ImportReport

_PAGE = "https://huggingface.co/rhasspy/piper-voices"


@cache
def _pins() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def voice_offers(language: str) -> list[Offer]:
    """The language's voice, if it has a free one."""
    if not (pin := _pins()["voices"].get(language)):
        return []
    _, region, speaker, _ = pin["folder"].split("/")
    title = tr(
        "Piper’s {language} voice “{speaker}” ({region})",
        language=language_name(language),
        speaker=speaker,
        region=region,
    )
    offer = Offer(f"voice-{language}", title, "voice", language, _PAGE, pin["size"], pin["licence"])
    # In the hub's addresses, a folder follows the revision.
    return [replace(offer, revision=f"{_pins()['revision']}/{pin['folder']}", files=pin["files"])]


def voice_named(name: str) -> Offer:
    """The offer with a name such as "voice-sv". Raises if the language has no voice."""
    if offers := voice_offers(name.removeprefix("voice-")):
        return offers[0]
    raise ClozeError(
        "{name}: there is a free voice only for {codes}; deck --speak uses the system's speech",
        name=name,
        codes=", ".join(sorted(_pins()["voices"])),
    )


def install_voice(
    library: Library, offer: Offer, progress: Progress, folder: Path | None
) -> ImportReport:
    """Install from the publisher, or from a `folder` of the files, unless a working copy is in."""
    from ..media.voice import check_can_speak
    from .hub import check_folder, fetch_model

    check_can_speak()
    earlier = library.named(offer.name)
    if any(item.kind != "voice" for item in earlier):
        raise ClozeError(
            "{name}: something else of yours has this name; rename that first", name=offer.name
        )
    if any(not item.problem and _speaks(item.path) for item in earlier):
        expire_partial_folder(library.home, offer.name)  # which a kill just after installing leaves
        return ImportReport(offer.name, 0, 0, kind="model")
    check_room(library.home, 2 * offer.size)
    if folder:
        check_folder(offer, folder, part_of(progress, 0, 0.9))
        return _install(library, offer, folder, earlier)
    with partial_folder(library.home, offer.name, offer.name) as fetched:
        fetch_model(offer, fetched, part_of(progress, 0, 0.9))
        return _install(library, offer, fetched, earlier)


def _speaks(folder: Path) -> bool:
    from ..media.voice import Voice, phonemes

    try:
        voice = Voice(folder)
    except ClozeError:
        return False
    return bool(voice.word(phonemes("4", voice.accent)))


def _install(library: Library, offer: Offer, source: Path, earlier: list[Item]) -> ImportReport:
    from ..media.voice import CONFIG, NETWORK

    with work_folder(library.home) as work, shown_as(work, offer.name):
        (folder := data_path("voice", work)).mkdir()
        for name in offer.files:
            shutil.copyfile(source / name, folder / (CONFIG if name.endswith("json") else NETWORK))
        facts = {"kind": "voice", "name": offer.name, "language": offer.language, "words": 0}
        facts |= {"format": FORMAT, "licence": offer.licence, "revision": offer.revision}
        (folder / "manifest.json").write_text(json.dumps(facts, indent=1), "utf-8")
        if not _speaks(folder):
            raise ClozeError("{name}: the voice does not work on this computer", name=offer.name)
        with write_lock(library.home):
            draft = Item("voice", offer.name, offer.language, folder, licence=offer.licence)
            library.add_item(draft, earlier)
    return ImportReport(offer.name, 1, 1, kind="model")
