"""Files that are sent to the desk, as its page sends them."""

import time

import pytest

from ocr_fix.files import write_atomically
from rules.desk.intake import manifest
from rules.desk.intake.order import Order
from rules.desk.intake.upload import FOLDER
from rules.desk.intake.worker import carry_out
from rules.editing.writer import Writer
from tests.scanning import write_scan

PAGE = "LE TOTON.\n\nChacun met deux jetons au jeu ;\ncelui qui avoit la main fait tourner"
GERMAN = "DAS SPIEL.\n\nJeder Spieler setzt zwei Marken.\n"


def post(desk, route, **values):
    return desk.http.post(f"/api/intake/{route}", json=values).json


def listed(sizes):
    return [{"name": name, "size": size} for name, size in sizes.items()]


def begin(desk, sizes, **values):
    return post(desk, "begin", files=listed(sizes), **{"purpose": "source", "name": "new"} | values)


def piece(desk, job, data, file=0, at=0):
    values = {"job": job["id"], "file": file, "at": at}
    return desk.http.post("/api/intake/piece", query_string=values, data=data)


def send(desk, files, **values):
    job = begin(desk, {name: len(data) for name, data in files.items()}, **values)
    for number, data in enumerate(files.values()):
        assert piece(desk, job, data, number).status_code == 200
    return post(desk, "start", job=job["id"])


def end(desk):
    while (job := desk.get("intake/state")["job"])["stage"] not in ("done", "failed", "cancelled"):
        time.sleep(0.05)
    assert not (desk.root / FOLDER).exists()
    return job


def carried_out(root, path, order):
    return carry_out(root, path, order, Writer(root, "a test").changing, lambda news: None)


@pytest.fixture
def desk(desk):
    with desk.desk.closing:
        yield desk


@pytest.mark.parametrize(
    ("names", "offered"),
    [
        (["Académie des jeux.pdf"], "academie-des-jeux"),
        (["Hoyle 1750/p1.png", "Hoyle 1750/p2.png"], "hoyle-1750"),
        (["hoyle_p009.png", "hoyle_p010.png"], "hoyle"),
        (["loop01.png", "loop02.png"], "loop"),
        (["p005.png", "p005.hocr", "p006.png"], "toton"),
        (["scan.txt"], "scan-2"),
    ],
)
def test_a_free_name_is_offered(desk, names, offered):
    assert post(desk, "offer", files=listed(dict.fromkeys(names, 1)))["name"] == offered


@pytest.mark.parametrize(
    ("sizes", "values", "said"),
    [
        ({}, {}, "no file"),
        ({"a.pdf": manifest.MOST_BYTES_EACH + 1}, {}, "a.pdf is too large"),
        ({"a.pdf": -1}, {}, "a.pdf is too large"),
        ({f"{n}.pdf": manifest.MOST_BYTES_EACH for n in range(11)}, {}, "too large together"),
        ({f"{n}.png": 1 for n in range(5001)}, {}, "5,001 files"),
        ({"../../corpus/x.toml": 1}, {}, "cannot take"),
        ({"/x.txt": 1}, {}, "cannot take"),
        ({"é" * 200: 1}, {}, "cannot take"),
        ({"a.txt": 1, "A.txt": 1}, {}, "Two of those"),
        ({"a": 1, "a/b": 1}, {}, "Two of those"),
        ({"a.txt": 1}, {"name": "scan"}, "already has"),
        ({"a.txt": 1}, {"name": "../x"}, "cannot be a name"),
        ({"a.txt": 1}, {"language": "../x"}, "not a language"),
        ({"a.txt": 1}, {"purpose": "images", "source": "../scan"}, "no source"),
        ({"a.txt": 1}, {"purpose": "run", "source": "scan"}, "no source"),
    ],
)
def test_what_cannot_be_taken_is_refused_before_it_is_sent(desk, sizes, values, said):
    assert said in begin(desk, sizes, **values)["error"]
    assert not (desk.root / FOLDER).exists()


def test_only_what_was_announced_is_kept_under_harmless_names_until_it_is_cancelled(desk):
    before = desk.files()
    job = begin(desk, {"C:\\..\\a\0.txt": 2, "nul.txt": 2**23})
    assert piece(desk, job, b"abc").status_code == 422
    assert piece(desk, job, b"a", at=1).status_code == 422
    assert piece(desk, job, b"a", file=-1).status_code == 422
    assert piece(desk, {"id": "another"}, b"a").status_code == 422
    assert piece(desk, job, bytes(2**22 + 1), file=1).status_code == 413
    assert piece(desk, job, b"ab").json["fraction"] > 0
    folder = desk.root / FOLDER / "files/new"
    assert desk.files() == before | {folder / "C__.._a_.txt": b"ab", folder / "_nul.txt": b""}
    assert "not arrived" in post(desk, "start", job=job["id"])["error"]
    assert "Other files" in begin(desk, {"b.txt": 1})["error"]
    assert post(desk, "cancel", job=job["id"])["stage"] == "cancelled"
    assert piece(desk, job, b"a", file=1).json["stage"] == "cancelled"
    assert desk.files() == before


def test_what_a_crash_left_is_cleared_but_not_another_desks_upload(desk, root, open_desk):
    job = begin(desk, {"a.txt": 1})
    assert "Another desk" in begin(open_desk(root), {"b.txt": 1})["error"]
    assert piece(desk, job, b"a").status_code == 200
    post(desk, "cancel", job=job["id"])
    (root / FOLDER / "files").mkdir(parents=True)
    open_desk(root)
    assert not (root / FOLDER).exists()


def test_an_upload_whose_tab_was_closed_is_given_up(desk, monkeypatch):
    begin(desk, {"a.txt": 1})
    monkeypatch.setattr("rules.desk.intake.job.MOST_SILENT_SECONDS", -1)
    assert end(desk)["message"] == "Its files stopped coming."


def test_work_that_is_cancelled_changes_nothing(desk):
    job = send(desk, {"spiel.txt": GERMAN.encode()})
    assert post(desk, "cancel", job=job["id"])["stage"] == "cancelled"
    assert list(desk.stored().sources) == ["scan"]
    assert not (desk.root / FOLDER).exists()


def test_a_failure_names_the_file_as_the_editor_knows_it(desk):
    before = desk.files()
    send(desk, {"scan.pdf": b"%PDF-1.4 torn"}, purpose="images", source="scan")
    job = end(desk)
    assert (job["stage"], job["message"][:10]) == ("failed", "scan.pdf: ")
    assert desk.files() == before


def test_images_go_under_a_source_that_has_none(desk, tmp_path):
    scan = write_scan(tmp_path / "pages", [PAGE])
    news = carried_out(desk.root, scan, Order("images", "scan"))
    assert news["message"] == "Kept 1 page image for scan."
    assert news["warnings"][-1].startswith("pages: ")
    assert post(desk, "offer", files=listed({"a.png": 1}))["sources"]["images"] == []


def test_a_text_that_is_added_again_as_a_printing_keeps_its_name(desk, tmp_path):
    write_atomically(path := tmp_path / "files/spiel.txt", GERMAN)
    assert carried_out(desk.root, path, Order("source", "spiel", "", "de"))["source"] == "spiel"
    news = carried_out(desk.root, path, Order("printing", "spiel-2", "scan", "de"))
    assert (news["source"], news["message"]) == (
        "scan",
        "spiel is the printing B. Its corrected text is in corpus/spiel/text.txt.",
    )
    assert desk.stored().printings["B"].id == "spiel"
