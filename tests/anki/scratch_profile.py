"""Starts Anki on a data folder of its own, with no first-run questions, updates or sync."""

import hashlib
import os
import shutil
import sys
from pathlib import Path

NAME = "Scratch"


def start(base):
    """Return the application with its main window made, before its event loop runs."""
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium has no sandbox for root
    os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = "--disable-gpu" + " --no-sandbox" * as_root
    import aqt

    aqt.AnkiApp.KEY = hashlib.sha256(bytes(base)).hexdigest()[:16]  # so that two can run at once
    if not (base / "prefs21.db").exists():
        _create(base)
    return aqt._run(["anki", "-b", str(base), "-p", NAME], exec=False)


def _create(base):
    import anki.lang
    from aqt.profiles import ProfileManager, VideoDriver

    anki.lang.set_lang("en_US")
    profiles = ProfileManager(ProfileManager.get_created_base_folder(str(base)))
    profiles.setupMeta()
    profiles.meta.update(
        defaultLang=os.environ.get("CLOZE_AI_ANKI_LANGUAGE", "en_US"),
        firstRun=False,
        updates=False,
        check_for_updates=False,
        check_for_addon_updates=False,
        last_addon_update_check=2**40,
    )
    profiles.create(NAME)
    profiles.load(NAME)
    profiles.profile.update(autoSync=False, syncMedia=False)
    profiles.set_video_driver(VideoDriver.Software)
    profiles.save()
    profiles.db.close()


def open_with_addon(base, built):
    folder = base / "addons21" / "cloze_ai_addon"
    for part in ("cloze_ai", "models", "runtimes", "vendor"):
        shutil.rmtree(folder / part, ignore_errors=True)
    shutil.unpack_archive(built, folder, "zip")
    start(base).exec()


if __name__ == "__main__":
    open_with_addon(Path(sys.argv[1]).resolve(), sys.argv[2])
