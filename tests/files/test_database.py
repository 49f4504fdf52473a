import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from cloze_ai.errors import ClozeError
from cloze_ai.files.damage import Damaged
from cloze_ai.files.database import reading_database, sqlite_uri, writing_database


@pytest.fixture
def path(tmp_path):
    with writing_database(tmp_path / "å #%.sqlite", 1, "create virtual table t using fts5(a)"):
        return tmp_path / "å #%.sqlite"


def test_the_host_of_a_network_path_is_part_of_the_path(path):
    assert sqlite_uri(PureWindowsPath(r"\\server\share\a b")) == "file:////server/share/a%20b"
    assert sqlite_uri(PureWindowsPath(r"C:\a")) == "file:///C:/a"
    if not path.drive:  # where two slashes lead to the root
        shared = sqlite_uri(PureWindowsPath(f"/{path}"))
        with closing(sqlite3.connect(f"{shared}?mode=ro", uri=True)) as db:
            assert db.execute("pragma user_version").fetchone() == (1,)


def test_a_query_that_the_index_refuses_is_no_damage(path):
    with pytest.raises(ClozeError) as raised, reading_database(path, 1) as db:
        db.execute("select * from t where t match 'a AND'").fetchall()
    assert not isinstance(raised.value, Damaged)
