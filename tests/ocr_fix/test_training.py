import json
import lzma
import os
import random
import shutil
import tarfile
from pathlib import Path

import pytest

from ocr_fix import correct
from ocr_fix.corrector import own_folder
from ocr_fix.corrector.model.trained import read_part
from ocr_fix.languages import language_of
from ocr_fix.training import line_pairs, pairs, typesetting
from ocr_fix.training.__main__ import main, write_part
from ocr_fix.training.confusions import count_rates
from ocr_fix.training.data import DataError, Passage, read_books, read_pairs
from tests import scanning

FRENCH = language_of("fr")
FOLDER = own_folder(FRENCH)
NOUNS = ["maison", "montagne", "chambre", "femme", "plume", "marche", "ferme", "flamme"]
VERBS = ["regarde", "demande", "cherche", "aime", "montre"]


def prose(seed):
    draw = random.Random(seed).choice
    return [
        f"Il {draw(VERBS)} la {draw(NOUNS)} et la {draw(NOUNS)} de la {draw(NOUNS)}."
        for _ in range(60)
    ]


@pytest.fixture
def data(tmp_path):
    """Twelve made-up books, and a reader that takes one m in three for w."""
    clean, scans = tmp_path / "clean-french", tmp_path / "ocr-pairs"
    clean.mkdir()
    scans.mkdir()
    lines = [line for book in range(12) for line in prose(book)]
    (clean / "books.txt.xz").write_bytes(lzma.compress("\n".join(lines).encode()))
    rows = [f"books\tbook {n}\t{60 * n + 1}\t{60 * n + 60}\n" for n in range(12)]
    (clean / "MANIFEST.tsv").write_text("file\tbook\tfirst_line\tlast_line\n" + "".join(rows))
    passages = [
        {"doc": f"scan {n}", "truth": line, "ocr": line if k % 3 else line.replace("m", "w")}
        for n in range(4)
        for k, line in enumerate(prose(100 + n))
    ]
    (scans / "mine.train.jsonl").write_text("\n".join(map(json.dumps, passages)))
    (scans / "mine.dev.jsonl").write_text("never opened")
    entries = [f"{word},.N:fs" for word in NOUNS] + [f"{word},.V:P3s" for word in VERBS]
    (tmp_path / "words.dic").write_text("\n".join([*entries, "il,.PRO", "la,.DET", "de,.PREP"]))
    return tmp_path


def test_a_model_is_trained_from_a_folder_and_used(data, monkeypatch):
    pytest.importorskip("lightgbm")
    out = data / "model"
    assert main([str(data), "--out", str(out), "--dictionary", str(data / "words.dic")]) == 0
    monkeypatch.setenv("OCR_FIX_MODEL", str(out))
    text = "Il dewande la pluwe et la chawbre de la montagne."
    assert correct(text).text == "Il demande la plume et la chambre de la montagne."


def test_confusions_are_counted_against_their_occasions():
    passages = [Passage("la grande rnaison de la même ville", "la grande maison de la même ville")]
    assert count_rates({"scan": passages * 300}, (), FRENCH) == {
        ("m", "rn"): pytest.approx(1 / 3, abs=0.02)
    }


def test_faulty_data_is_named_with_its_line(data):
    (data / "ocr-pairs/bad.train.jsonl").write_text('\n{"doc": "a", "ocr": 3, "truth": ""}')
    with pytest.raises(DataError, match=r"bad\.train\.jsonl, line 2"):
        read_pairs(data / "ocr-pairs")
    (data / "clean-french/books.txt.xz").write_text("not packed")
    with pytest.raises(DataError, match=r"books\.txt\.xz"):
        list(read_books(data / "clean-french"))


def test_an_empty_folder_writes_nothing(tmp_path, capsys):
    pytest.importorskip("lightgbm")
    assert main([str(tmp_path), "--out", str(tmp_path / "model")]) == 1
    assert "train.jsonl" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_model_without_the_later_parts_still_corrects_and_doubts(tmp_path, monkeypatch):
    errors = read_part(FOLDER / "errors.npz")
    write_part(tmp_path / "errors.npz", {k: v for k, v in errors.items() if "doubt" not in k})
    shutil.copy(FOLDER / "language.npz", tmp_path)
    monkeypatch.setenv("OCR_FIX_MODEL", str(tmp_path))
    result = correct("Il donue les cartes à cbaque joueur, el retourne la xqzwk.")
    assert "chaque joueur" in result.text
    assert "xqzwk" in [result.text[doubt.start : doubt.end] for doubt in result.doubts]


def test_pairs_are_made_by_printing_a_book_and_reading_it(data, tesseract, monkeypatch):
    monkeypatch.setattr(pairs, "LONG_S_SHARE", 1)
    if not typesetting.find_typefaces(Path("/usr/share/fonts")) and not os.environ.get("CI"):
        pytest.skip("no period typeface is installed")
    manifest = data / "clean-french/MANIFEST.tsv"
    head, *rows = manifest.read_text().splitlines()
    manifest.write_text("\n".join([f"{head}\tyear", *(f"{row}\t1750" for row in rows)]))
    out = data / "ocr-pairs/made.train.jsonl"
    assert pairs.main([str(manifest.parent), str(out), "--language", "fra", "--words", "1"]) == 0
    passages = [
        p for found in read_pairs(data / "ocr-pairs")["made with long s"].values() for p in found
    ]
    ocr, truth = (" ".join(side) for side in zip(*passages, strict=True))
    assert ("maiſon" in truth, "maifon" in ocr, "ſ" in ocr) == (True, True, False)


def test_a_missing_typeface_is_named(data, capsys):
    arguments = [data / "clean-french", data / "x", "--language", "fra", "--fonts", data]
    assert pairs.main(list(map(str, arguments))) == 1
    assert "Garamond" in capsys.readouterr().err


def test_pairs_are_made_from_real_lines(tmp_path, tesseract):
    texts = ["Le dernier qui a mêlé les cartes est", "celui qui donne, et il les fait couper."] * 2
    rows = ["image\tbook\ttext"]
    with tarfile.open(tmp_path / "mine.train.tar", "w") as images:
        for number, text in enumerate(texts):
            scanning.picture(text).crop((50, 59, 700, 107)).save(path := tmp_path / f"{number}.png")
            images.add(path, path.name)
            rows.append(f"{path.name}\tjeux\t{text.replace(',', ' ,')}")
    (tmp_path / "mine.train.tsv").write_text("\n".join(rows), encoding="utf-8")
    out = tmp_path / "out"
    assert line_pairs.main([str(tmp_path), str(out), "--language", "fra"]) == 0
    pair = json.loads(out.read_bytes())
    assert (pair["truth"].splitlines(), "les cartes" in pair["ocr"]) == (texts, True)
