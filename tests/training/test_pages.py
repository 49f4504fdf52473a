from bs4 import BeautifulSoup

from cloze_ai.library import Library


def opened(path):
    page = BeautifulSoup(path.read_bytes(), "html.parser")
    assert not page.select("script, link, a")
    assert all(plot["src"].startswith("data:image/svg+xml") for plot in page("img"))
    return page


def rows(table):
    return [[cell.text for cell in row("td")] for row in table("tr")[1:]]


def test_the_report_ranks_the_corpora_and_keeps_their_names_as_text(cli, home, tmp_path):
    name = "<script>$x^$ & co"
    Library(home).import_text("Han dömdes till två års fängelse.", "sv", name=name)
    Library(home).import_text("Vi såg en gurka i går", "sv", name="_hard")
    cli("report", "--lang", "sv", "-o", tmp_path / "report.html", "--sentences", 30)
    page = opened(tmp_path / "report.html")
    best, _, worst = rows(page.table)
    assert (best[:3], worst[:3]) == ([name, "1", "100%"], ["_hard", "1", "0%"])
    assert len(page("img")) == 4 and "[fängelse]" in page.text


def test_a_page_that_cannot_be_written_is_refused_first(cli, tmp_path):
    assert "folder that exists" in cli(
        "report", "--lang", "sv", "-o", tmp_path / "no/x", fails=True
    )


def test_the_report_replaces_only_a_page_of_ours_unless_forced(cli, tmp_path):
    (path := tmp_path / "notes.txt").write_text("mine")
    command = "report", "--lang", "sv", "-o", path, "--sentences", 5
    assert "did not write this file" in cli(*command, fails=True) and path.read_text() == "mine"
    cli(*command, "--force")
    cli(*command)
    assert opened(path).h1


def test_engs_experiments_in_miniature_and_a_second_run_trains_nothing(cli, texts, tmp_path):
    lines = (texts / "sv.txt").read_text("utf-8").splitlines()
    (tmp_path / "other.txt").write_text("\n".join(lines[-400:]), "utf-8")
    command = ["reproduce", "eng", texts / "sv.txt", tmp_path / "other.txt", "--lang", "sv"]
    command += ["--epochs", 2, "--sentences", 400, "--checkpoints", tmp_path / "checkpoints"]
    cli(*command, "-o", tmp_path / "first.html")
    models, dropouts, lengths, corpora, best = map(rows, opened(tmp_path / "first.html")("table"))
    assert [row[0] for row in models] == ["LSTM", "BiLSTM"]
    assert len({row[1] for row in dropouts}) > 1 and len(lengths) == 1
    assert [row[0] for row in corpora] == ["sv (easy)", "other (hard)"]
    assert [float(row[0]) for row in best] == sorted(float(row[0]) for row in best)

    stamps = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.pt")}
    cli(*command, "-o", tmp_path / "second.html")
    assert stamps == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.pt")}
    assert (tmp_path / "first.html").read_bytes() == (tmp_path / "second.html").read_bytes()
