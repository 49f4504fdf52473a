"""Anki's own Sync button, with a second collection as the other device."""

import sys

from harness import ROOT, in_anki


@in_anki
def test_what_a_sync_undoes_is_put_back(anki):
    sys.path.append(str(ROOT / "tests"))
    from anki.collection import Collection
    from aqt import gui_hooks
    from rotating import SENTENCES, add_card
    from sync_server import PASSWORD, USER, full_sync, normal_sync, sync_server

    def sync():
        ended = []
        gui_hooks.sync_did_finish.append(lambda: ended.append(True))
        anki.settle()
        anki.mw.on_sync_button_clicked()
        anki.wait_until(lambda: ended and not anki.mw.media_syncer.is_syncing())
        anki.pause(1.1)  # note types are dated in whole seconds

    with sync_server(anki.folder / "server") as address:
        note_type = add_card(anki, SENTENCES[:1]).note().mid
        auth = anki.col.sync_login(USER, PASSWORD, address)
        anki.mw.pm.set_custom_sync_url(address)
        anki.mw.pm.set_sync_key(auth.hkey)
        full_sync(anki.col, auth, upload=True)
        other = Collection(str(anki.folder / "other.anki2"))
        full_sync(other, auth, upload=False)

        anki.module("ui.session").remember(anki.col, blocked=("öl",))
        add_card(anki, SENTENCES[1:])
        sync()
        other.models.update_dict(other.models.get(note_type) | {"name": "Renamed"})
        normal_sync(other, auth)
        sync()
        sync()
        normal_sync(other, auth)
        assert other.get_config("clozeAI")["blocked"] == ["öl"]
        mended = other.models.by_name("Renamed")
        assert 'id="rotation"' in mended["tmpls"][0]["qfmt"]
        other.close()
        anki.mw.pm.clear_sync_auth()
