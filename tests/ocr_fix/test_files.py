import pytest

from ocr_fix.files import write_atomically


def test_it_makes_the_folder_and_keeps_line_ends(tmp_path):
    write_atomically(tmp_path / "new/jeu.txt", "dé\r\n")
    assert (tmp_path / "new/jeu.txt").read_bytes() == "dé\r\n".encode()


def test_it_follows_a_link_and_keeps_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "jeu.txt").write_text("old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*jeu\.txt"):
        write_atomically(path, "new")
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]
