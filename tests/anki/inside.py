"""The program that harness.Profile starts: opens Anki, runs one scenario and closes Anki."""

import ast
import faulthandler
import json
import os
import pickle
import sys
import threading
import traceback
from pathlib import Path

import scratch_profile
from _pytest.assertion.rewrite import rewrite_asserts


def fail(problem):
    print(problem, file=sys.__stdout__, flush=True)
    os._exit(1)


def fail_with(_kind, error, _trace=None):
    fail("".join(traceback.format_exception(error)))


def load_scenario(source, name):
    text = Path(source).read_bytes()
    tree = ast.parse(text)
    rewrite_asserts(tree, text, source)  # so that a failed assert shows its values
    names = {"__name__": Path(source).stem, "__file__": source}
    exec(compile(tree, source, "exec"), names)
    return getattr(names[name], "scenario", names[name])


def main(job, result):
    source, name, arguments, base, dark, timeout = pickle.loads(job.read_bytes())
    faulthandler.enable()
    faulthandler.dump_traceback_later(timeout, exit=True)
    app = scratch_profile.start(base)
    from driver import Driver

    sys.excepthook = fail_with
    threading.excepthook = lambda raised: fail_with(None, raised.exc_value)
    anki = Driver(job.parent, fail)
    addons = anki.mw.addonManager
    for package in addons.allAddons():
        assert package in sys.modules, f"add-on {package} did not load"
    anki.wait_until(lambda: anki.col and anki.mw.state == "deckBrowser", timeout=90)
    if not anki.col.get_config("clozeAI", None):  # as one who has been asked all that is asked once
        anki.col.set_config("clozeAI", {"own_language": "en", "level_asked": True})
    if dark:
        anki.theme(dark=True)
    value = load_scenario(source, name)(anki, *arguments)
    anki.close()
    result.write_text(json.dumps(value, default=str), "utf-8")
    app.quit()
    os._exit(0)  # Qt WebEngine can crash while Python tears it down


if __name__ == "__main__":
    try:
        main(*map(Path, sys.argv[1:]))
    except BaseException as error:
        fail_with(None, error)
