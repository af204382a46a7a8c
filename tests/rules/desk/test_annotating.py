import hashlib
from types import SimpleNamespace

import pytest

from ocr_fix.edits import Doubt, Edit
from ocr_fix.result import Result
from rules.apparatus.segments import apparatus
from rules.desk.corrector_doubts import hints_of, taught_hints
from rules.desk.doubts import Hint
from rules.editing import placeholders
from rules.edition import load_edition
from rules.edition.check import check
from rules.edition.export import export


def shown(desk, name):
    return next(c for c in desk.get("page", clause=name)["page"]["clauses"] if c["id"] == name)


def doubts(desk, name):
    words = shown(desk, name)["words"]
    return {w["text"]: [x["text"] for x in w["doubt"]["readings"]] for w in words if w["doubt"]}


def advise(desk, name, word, *readings, chance=0.5, form=None):
    start = desk.stored().sources["scan"].raw.index(word)
    hint = Hint(start, start + len(word), form or word, chance, readings)
    adviser = SimpleNamespace(name=name, hints=lambda *_: [hint], remarks=lambda *_: [name])
    desk.desk.advisers.append(adviser)


def test_each_word_knows_what_was_scanned_for_it(desk):
    scanned = {word["text"]: word["scanned"] for word in shown(desk, "toton.spin")["words"]}
    assert (scanned["tourner"], scanned["le"]) == ("tour- ner", "le")


def test_a_doubt_gathers_the_readings_of_every_adviser(desk):
    advise(desk, "one", "amene", "amène")
    advise(desk, "two", "amene", "amène", "amena")
    assert doubts(desk, "toton.take-all") == {"amene": ["amène", "amena"]}
    remarks = [remark["text"] for remark in shown(desk, "toton.spin")["remarks"]]
    assert remarks == ["the laws jump from 1 to 3", "one", "two"]


def test_punctuation_that_may_be_a_speck_is_a_doubt(desk, root):
    path = root / "corpus/scan/clauses.toml"
    path.write_text(
        path.read_text().replace('"celui qui avoit la main', '"celui.qui avoit ‘la main')
    )
    assert doubts(desk, "toton.spin") == {
        "celui.qui": ["celui qui", "celui. qui"],
        "‘la": ["la"],
    }


def test_a_better_reading_is_offered_however_sure_it_is(desk):
    advise(desk, "one", "amene", chance=0.01, form="amène")
    advise(desk, "one", "prend", "perd", chance=0.01)
    assert doubts(desk, "toton.take-all") == {"amene": ["amène"]}


def test_a_word_that_is_kept_or_taught_stays_out_of_doubt(desk, root, open_desk):
    text = desk.stored("toton.take-all").text
    desk.do("retype", "toton.take-all", value=text, word=1, kept=1)
    desk.do("teach", word="Prend")
    again = open_desk(root)
    for word in ("amene", "prend", "coup"):
        advise(again, "one", word)
    assert list(doubts(again, "toton.take-all")) == ["coup"]
    again.do("read", "toton.take-all", value=True)
    assert again.stored("toton.take-all").settled == ()


def test_hints_are_whole_words_of_the_raw_text():
    edits = (Edit(3, 10, "f- \nix,", "six,", 0.9, flags=("number",)),)
    result = Result("le six, (joner)", edits, doubts=(Doubt(9, 14, 0.4, ("jouer",)),))
    number, doubt = hints_of(result)
    assert (number[:3], number.why) == ((3, 10, "six,"), "a number was changed")
    assert doubt == Hint(11, 18, "(joner)", 0.4, ["(jouer)"])


def test_what_was_read_improves_the_suggestions_but_is_credited_to_the_editor(root, open_desk):
    texts = ["On joue le qninoia.", "Celui qui a le qninoia gagne."]
    raw, folder = " ".join(texts), root / "corpus/other"
    clauses = (
        f'[[clause]]\nid = "other.{n}"\nkind = "advice"\ndraft = true\n'
        + "".join(f'{key} = "{text}"\n' for key in ("starts", "ends", "text"))
        for n, text in enumerate(texts)
    )
    folder.mkdir()
    (folder / "raw.txt").write_text(raw)
    (folder / "clauses.toml").write_text("".join(["format = 1\n", *clauses]))
    checksum = hashlib.sha256(raw.encode()).hexdigest()
    (folder / "source.toml").write_text(f'format=1\ntitle="B"\nwork="livre"\nsha256="{checksum}"')
    desk = open_desk(root)
    desk.do("retype", "other.0", value="On joue le quinola.")
    desk.do("read", "other.0", value=True)
    hints = taught_hints(desk.stored(), desk.stored().sources["other"])
    desk.desk.corrector.hints = lambda *_: hints
    assert doubts(desk, "other.1")["qninoia"][0] == "quinola"
    desk.do("retype", "other.1", value="Celui qui a le quinola gagne.")
    segments = apparatus(desk.stored(), desk.stored().sources["other"])["other.1"]
    assert [(one.established, one.by) for one in segments if one.by] == [("quinola", "editor")]


def test_a_mend_is_made_in_the_like_cases_that_are_chosen(desk):
    places = desk.get("alike", clause="toton.spin", word="jelons")["places"]
    desk.do("mend-alike", old="jelons", new="jetons d'or", places=places[::2])
    text = desk.stored("toton.take-all").text
    assert (len(places), text.count("jetons d'or"), text.count("jelons")) == (3, 2, 1)


def test_an_old_note_shows_as_it_did_even_once_another_is_added(desk):
    old = shown(desk, "toton.stake")
    assert old["shownNotes"] == ["A 2*3*4 board, [sic](here)."]
    added = "*So* <b>[x](javascript:y) [](#toton.spin)"
    notes = f"{old['notes']}\n\n{added}"
    desk.do("annotate", "toton.stake", field="notes", was=old["notes"], value=notes)
    assert shown(desk, "toton.stake")["shownNotes"] == [
        *old["shownNotes"],
        '<em>So</em> &lt;b&gt;[x](javascript:y) <a href="#text/toton.spin">toton.spin</a>',
    ]


def test_the_tei_has_the_markup_of_new_notes_and_none_in_old_ones(desk):
    note = "**So** [says](https://example.org/?a&b) [he](#toton.stake)"
    desk.do("annotate", "toton.spin", field="notes", was="", value=note)
    tei = export(desk.stored(), "tei")
    assert "A 2*3*4 board, [sic](here)." in tei
    assert '<hi rend="bold">So</hi> <ref target="https://example.org/?a&amp;b">says</ref>' in tei
    assert '<ref target="#toton.stake">he</ref>' in tei


def test_a_note_cannot_refer_to_nothing(desk, root):
    refusal = desk.send("annotate", "toton.spin", field="notes", was="", value="[](#toton.no)")
    assert "nothing has that id" in refusal.json["error"]
    with (root / "corpus/scan/clauses.toml").open("a") as file:
        file.write('notes = ["[](#toton.no)"]\nmarkdown = true\n')
    assert [fault.kind for fault in load_edition(root).faults] == ["unknown-id"]


def test_the_books_details_and_the_glossary_are_edited(desk):
    desk.do("field", table="work", key="livre", field="year", was="", value="1750")
    desk.do("field", table="work", key="livre", field="authors", was="", value="Un, A.; Deux, B.")
    desk.do("field", table="section", key="toton", field="summary", was="", value="A top.")
    desk.do("define", term="toton", meaning="A top.", grounds="toton.spin")
    desk.do("undefine", term="jeton")
    edition = desk.stored()
    work = edition.works["livre"]
    assert (work.year, work.authors) == (1750, ("Un, A.", "Deux, B."))
    assert edition.sections["toton"].summary == "A top."
    assert [term.term for term in edition.glossary] == ["toton"]


@pytest.mark.parametrize(
    ("field", "was", "value"), [("year", "", "autumn"), ("url", "", "x"), ("title", "Jeux", " ")]
)
def test_a_detail_that_would_be_a_fault_is_refused(desk, field, was, value):
    refusal = desk.send("field", table="work", key="livre", field=field, was=was, value=value)
    assert refusal.json["error"].startswith(f"The {field} ")


def test_a_skeleton_stays_pending_until_it_has_an_example(desk, root):
    desk.do("start-function", "toton.take-all")
    assert check(desk.stored()) == []
    assert "stays pending" in desk.send("implemented", "toton.take-all").json["error"]
    path = root / "functions/toton.py"
    head, found, _ = path.read_text().partition("def take_all() -> bool:\n")
    assert found
    path.write_text(f'{head}{found}    """>>> take_all()\n    True"""\n    return True\n')
    assert desk.get("check")["functions"]["toton.take-all"][0]["state"] == "passes"
    desk.do("implemented", "toton.take-all")
    assert check(desk.stored()) == []
    assert desk.get("standing")["whole"]["implemented"] == {"done": 2, "of": 2, "next": None}


def test_a_fault_leads_to_its_clause_and_a_review_can_be_confirmed(desk):
    desk.get("check")
    desk.do("retype", "toton.stake", value="Chacun met trois jetons au jeu ;")
    (fault,) = desk.get("check")["faults"]
    assert (fault["kind"], fault["clause"]) == ("needs-review", "toton.stake")
    assert desk.http.post("/api/confirm", json={"clause": "toton.stake"}).json["faults"] == []


def test_code_that_ends_its_process_is_a_fault_and_editing_goes_on(desk, root):
    (root / "functions/toton.py").write_text("import os\nos._exit(1)\n")
    assert "could not be checked" in desk.get("check")["faults"][0]["message"]
    desk.do("read", "toton.spin", value=True)


def test_what_an_import_says_of_an_unknown_book_gives_way_to_its_title(open_desk, root):
    unknown = f'title = "{placeholders.title_for("scan.pdf")}"\nnote = "{placeholders.NOTE}"'
    works = root / "corpus/works.toml"
    works.write_text(works.read_text().replace('title = "Jeux"', unknown))
    desk = open_desk(root)
    (work,) = desk.get("records", table="work")["records"]
    assert not any(value for _, value in work["fields"])
    desk.do("field", table="work", key="livre", field="title", was="", value="Jeux")
    assert (desk.stored().works["livre"].title, desk.stored().works["livre"].note) == ("Jeux", "")
