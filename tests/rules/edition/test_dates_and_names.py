import json

import pytest
from lxml import etree

from rules.edition.bibliography import bibtex, csl_items

GUESS = {"circa": True}


@pytest.fixture
def work_with(fresh, cases):
    def written(case, old="", new=""):
        fresh.write("corpus/works.toml", (cases / case).read_text().replace(old, new))
        return fresh.load().works["gamester"]

    return written


@pytest.mark.parametrize(
    ("date", "years", "more", "year", "tei"),
    [
        ("1751-1772", [1751, 1772], {}, "1751--1772", {"from": "1751", "to": "1772"}),
        ("1751–72", [1751, 1772], {}, "1751--1772", {"from": "1751", "to": "1772"}),
        ("1750", [1750], {}, "1750", {}),
        ("[1750]", [1750], {}, "[1750]", {"when": "1750"}),
        ("[1750?]", [1750], GUESS, "[1750?]", {"when": "1750", "cert": "low"}),
        ("c. 1750", [1750], GUESS, "c. 1750", {"when": "1750", "cert": "low"}),
        ("[17--]", [1700, 1799], GUESS, "[17--]", {"notBefore": "1700", "notAfter": "1799"}),
        ("before 1750", [1750], GUESS, "before 1750", {"notAfter": "1750"}),
        ("1705 [i.e. 1750]", [1750], {}, "1705 [i.e. 1750]", {"when": "1750"}),
        ("1791-05", [1791], {}, "1791-05", {"when": "1791"}),
        ("1699/00", [1699, 1700], {}, "1699/00", {"from": "1699", "to": "1700"}),
    ],
)
def test_a_date_is_kept_as_it_is(work_with, rulebook, date, years, more, year, tei):
    work = work_with("51-dates.works.toml", "1751-1772", date)
    assert (work.year, work.dated) == (years[0], date)
    [item] = json.loads(rulebook("export", "--format", "csl").out)[-1:]
    literal = {"literal": date} if not year.replace("--", "").isdigit() else {}
    assert item["issued"] == {"date-parts": [[n] for n in years], **more, **literal}
    assert f"year = {{{year}}}" in bibtex(work)
    document = etree.fromstring(rulebook("export", "--format", "tei").out.encode())
    [element] = document.findall(".//{*}bibl/{*}date")
    assert (element.text, dict(element.attrib)) == (date, tei)


@pytest.mark.parametrize("date", ["autumn", "1772-1751"])
def test_what_is_no_date_is_a_fault(fresh, cases, rulebook, date):
    text = (cases / "51-dates.works.toml").read_text()
    fresh.write("corpus/works.toml", text.replace("1751-1772", date))
    status, out, err = rulebook("check")
    assert (bool(status), "'year' must be a date, such as" in out + err) == (True, True)


@pytest.mark.parametrize("name", ["Harker, Tobias, Jr.", "Harker, Jr., Tobias"])
def test_a_name_may_have_a_suffix(work_with, name):
    work = work_with("52-suffix.works.toml", "Harker, Tobias, Jr.", name)
    [item] = csl_items(work)
    assert item["author"] == [{"family": "Harker", "given": "Tobias", "suffix": "Jr."}]
    assert "author = {Harker, Jr., Tobias}" in bibtex(work)


@pytest.mark.parametrize("name", ["Tobias Harker, Jr.", "Reed, Harker, and Sons"])
def test_other_names_with_commas_stay_whole(work_with, name):
    [item] = csl_items(work_with("52-suffix.works.toml", "Harker, Tobias, Jr.", name))
    assert item["author"] == [{"literal": name}]
