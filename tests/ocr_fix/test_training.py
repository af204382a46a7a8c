import json
import lzma
import random

import pytest

from ocr_fix import correct
from ocr_fix.training.__main__ import main
from ocr_fix.training.confusions import count_rates
from ocr_fix.training.data import DataError, Passage, read_books, read_pairs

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
    clean, pairs = tmp_path / "clean-french", tmp_path / "ocr-pairs"
    clean.mkdir()
    pairs.mkdir()
    lines = [line for book in range(12) for line in prose(book)]
    (clean / "books.txt.xz").write_bytes(lzma.compress("\n".join(lines).encode()))
    rows = [f"books\tbook {n}\t{60 * n + 1}\t{60 * n + 60}\n" for n in range(12)]
    (clean / "MANIFEST.tsv").write_text("file\tbook\tfirst_line\tlast_line\n" + "".join(rows))
    passages = [
        {"doc": f"scan {n}", "truth": line, "ocr": line if k % 3 else line.replace("m", "w")}
        for n in range(4)
        for k, line in enumerate(prose(100 + n))
    ]
    (pairs / "mine.train.jsonl").write_text("\n".join(map(json.dumps, passages)))
    (pairs / "mine.dev.jsonl").write_text("never opened")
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
    assert count_rates({"scan": passages * 300}, ()) == {
        ("m", "rn"): pytest.approx(1 / 3, abs=0.02)
    }


def test_faulty_data_is_named_with_its_line(data):
    (data / "ocr-pairs/bad.train.jsonl").write_text('\n{"doc": "a", "ocr": 3, "truth": ""}')
    with pytest.raises(DataError, match=r"bad\.train\.jsonl, line 2"):
        read_pairs(data)
    (data / "clean-french/books.txt.xz").write_text("not packed")
    with pytest.raises(DataError, match=r"books\.txt\.xz"):
        list(read_books(data))


def test_an_empty_folder_writes_nothing(tmp_path, capsys):
    pytest.importorskip("lightgbm")
    assert main([str(tmp_path), "--out", str(tmp_path / "model")]) == 1
    assert "train.jsonl" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
