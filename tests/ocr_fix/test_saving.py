import gzip
import os

import pytest

from ocr_fix.file_kinds import TEXT
from ocr_fix.processes import process_pool
from ocr_fix.saving import Saver, WrongKind


def texts(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", b"%PDF-1.4"),
        ("a.txt", b"\x89PNG\r\n"),
        ("a.txt", b"II*\0"),
        ("a.txt", gzip.compress(b"as", mtime=0)),
        ("a.txt", "\n<?xml version='1.0'?><alto/>".encode("utf-16")),
        ("a.txt", '<pc:PcGts xmlns:pc="">'.encode("utf-8-sig")),
        ("a.txt", b'{\n "format": "ocr-fix decisions"}'),
        ("a", b"#!/bin/sh"),
        ("a.PY", b"x = 1"),
        ("__init__.py", b""),
        ("works.toml", b"format = 1"),
    ],
)
def test_a_file_of_another_kind_is_refused_unless_asked(tmp_path, name, data):
    (path := tmp_path / name).write_bytes(data)
    with pytest.raises(WrongKind, match=r"is not plain text, but .*--overwrite"):
        Saver(print).check(path, TEXT)
    Saver(print, overwrite=True).check(path, TEXT)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["", "Dé", "[ocr errors]", "<l est", "{ le roi", "P1 le roi"])
def test_any_text_may_be_an_earlier_output(tmp_path, text, encoding):
    (path := tmp_path / "a").write_text(text, encoding)
    assert TEXT.mismatch(path) == ""


def test_a_run_keeps_the_old_file_once_and_says_so(tmp_path):
    (path := tmp_path / "a").write_text("old")
    saver = Saver((told := []).append)
    for text in ("first", "second"):
        saver.write(path, text)
    assert texts(tmp_path) == {"a": "second", "a~": "old"}
    assert told == [f"{path} was replaced, and the old one is kept as {path}~"]


def test_what_another_program_wrote_meanwhile_is_kept(tmp_path):
    saver, path = Saver(print), tmp_path / "a"
    saver.write(path, "first")
    path.write_text("theirs")
    saver.write(path, "second")
    assert texts(tmp_path) == {"a": "second", "a~": "theirs"}


def test_no_backup_is_lost_to_a_later_one(tmp_path):
    for text in ("mine", "first", "first", "second", "third"):
        Saver(print).write(tmp_path / "a", text)
    assert texts(tmp_path) == {"a": "third", "a~": "second", "a.~2~": "first", "a.~1~": "mine"}


def test_a_backup_is_as_private_as_its_file_and_lies_beside_it(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o600)
    (tmp_path / "link").symlink_to(real)
    backup = Saver(print).write(tmp_path / "link", "new")
    assert (backup.name, backup.stat().st_mode & 0o777, real.read_text()) == ("real~", 0o600, "new")


def test_a_file_that_cannot_be_kept_is_not_replaced(tmp_path):
    (path := tmp_path / ("a" * os.pathconf(tmp_path, "PC_NAME_MAX"))).write_text("old")
    with pytest.raises(OSError, match="too long"):
        Saver(print).write(path, "new")
    assert path.read_text() == "old"


@pytest.mark.parametrize(("system", "size"), [("win32", 61), ("linux", 128)])
def test_a_pool_is_no_larger_than_the_system_allows(monkeypatch, system, size):
    monkeypatch.setattr("ocr_fix.processes.ProcessPoolExecutor", lambda jobs, *_: jobs)
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", system)
        assert process_pool(128) == size


def test_a_full_disk_leaves_the_file_and_its_backup_whole(tmp_path):
    resource = pytest.importorskip("resource")
    before = {"a.txt": "new " * 1000, "a.txt~": "old"}
    for name, text in before.items():
        (tmp_path / name).write_text(text)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(OSError, match=r"a\.txt~"):
        try:
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
            Saver(print).write(tmp_path / "a.txt", "newer")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert texts(tmp_path) == before


def test_what_a_killed_write_of_the_same_file_left_is_cleared(tmp_path):
    others = {".b.txt.0123456789ab.tmp": "", ".a.txt.mine.tmp": ""}
    for name in (".a.txt.0123456789ab.tmp", ".a.txt~.0123456789ab.tmp", *others):
        (tmp_path / name).touch()
    Saver(print).write(tmp_path / "a.txt", "new")
    assert texts(tmp_path) == {"a.txt": "new", **others}
