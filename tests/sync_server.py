"""Anki's own sync server, on loopback."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

USER, PASSWORD = "me", "secret"


def _answers(port):
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", port))


@contextmanager
def sync_server(folder):
    """Gives its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = {"USER1": f"{USER}:{PASSWORD}", "HOST": "127.0.0.1", "PORT": port, "BASE": folder}
    variables = {f"SYNC_{name}": str(value) for name, value in settings.items()}
    command = [sys.executable, "-m", "anki.syncserver"]
    with subprocess.Popen(command, env={**os.environ, **variables, "RUST_LOG": "error"}) as server:
        try:
            deadline = time.monotonic() + 60
            while not _answers(port):
                assert server.poll() is None and time.monotonic() < deadline, "no sync server"
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.kill()


def full_sync(col, auth, *, upload):
    col.close_for_full_sync()
    col.full_upload_or_download(auth=auth, server_usn=None, upload=upload)
    col.reopen(after_full_sync=True)


def normal_sync(col, auth):
    answer = col.sync_collection(auth, sync_media=False)
    assert answer.required == answer.NO_CHANGES, "Anki asks for a full sync"
    col.models._clear_cache()  # as Anki's window does
