"""The addresses of a library's images. None is ever fetched."""

import json

import pytest

from rules.editing.images.iiif import addresses
from rules.edition import EditionError
from rules.edition.facsimile import open_facsimile
from tests import scanning

HOST = "http://127.0.0.1"
PAGES = ["On donne trois cartes à chaque joueur.", "Celui qui gagne prend tous les jetons."]


def urls(fresh, name="rafle"):
    return [page.iiif_url for page in open_facsimile(fresh.load().sources[name])]


def version_2(*sizes, profile="http://iiif.io/api/image/2/level1.json"):
    def canvas(number, size):
        service = {"@id": f"{HOST}/p{number}/", "profile": profile}
        image = {"service": service, **dict(zip(("width", "height"), size, strict=False))}
        width, height = scanning.SIZE
        return {"width": 4 * width, "height": 4 * height, "images": [{"resource": image}]}

    canvases = [canvas(*one) for one in enumerate(sizes, 1)]
    return json.dumps({"@type": "sc:Manifest", "sequences": [{"canvases": canvases}]})


def test_a_manifest_gives_the_addresses_and_is_no_book(fresh, rulebook, cases):
    fresh.write("rafle.xml", scanning.alto(PAGES[0]))
    manifest = str(cases / "50-manifest.json")
    assert rulebook("import", "rafle.xml", "--iiif", manifest).status == 0
    assert urls(fresh) == ["https://example.org/iiif/x7k/full/max/0/default.jpg"]
    status, _, err = rulebook("import", manifest)
    assert (status, "IIIF manifest" in err, "--iiif" in err) == (2, True, True)


def test_plain_pages_take_a_manifests_from_the_one_that_is_named(fresh, rulebook):
    fresh.write("rafle.txt", "\n\f".join([*PAGES, "On paie."]))
    fresh.write("m.json", version_2((), (990, 1680), (3000, 4000), ()))
    assert rulebook("import", "rafle.txt", "--iiif", "m.json{2}").err == ""
    sizes = ["p2/full/990,", "p3/full/1500,", "p4/full/full"]
    assert urls(fresh) == [f"{HOST}/{size}/0/default.jpg" for size in sizes]


def test_a_server_that_cannot_scale_is_asked_for_the_whole(tmp_path):
    (path := tmp_path / "m").write_text(version_2((990, 1680), profile="level0"))
    assert addresses(str(path)).page(0, "").pixels is None


@pytest.mark.parametrize(("pages", "status", "said"), [(1, 2, "none for page 2"), (3, 0, "{13}")])
def test_a_manifest_of_another_length_is_noticed(fresh, rulebook, pages, status, said):
    fresh.write("rafle.txt", "\n\f".join(PAGES))
    fresh.write("m.json", version_2(*[()] * pages))
    result = rulebook("import", "rafle.txt", "--iiif", "m.json")
    assert (result.status, said in result.err) == (status, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<html>", "is JSON, and this is not"),
        ("[1]", "not a IIIF manifest"),
        ('{"type": "Collection", "items": [{}]}', "a IIIF collection"),
        ('{"type": "Manifest", "items": [{"items": 3, "width": []}]}', "none of its pages"),
    ],
)
def test_a_bad_manifest_is_refused(tmp_path, text, cause):
    (path := tmp_path / "m.json").write_text(text)
    with pytest.raises(EditionError, match=f"m.json: .*{cause}"):
        addresses(str(path))


@pytest.mark.parametrize("case", ["67a-inch1200.alto.xml", "67b-small-scan.pdf"])
def test_no_width_is_asked_for_that_the_library_may_lack(fresh, rulebook, cases, case):
    rulebook("import", str(cases / case), "--name", "rafle", "--iiif", HOST + "/f{1}")
    assert urls(fresh) == [f"{HOST}/f1/full/max/0/default.jpg"]


def test_nor_is_one_for_a_page_that_was_stored_with_no_size(fresh, rulebook):
    scanning.write_scan(fresh.root / "rafle", PAGES[:1])
    rulebook("import", "rafle", "--iiif", HOST + "/f{1}")
    assert urls(fresh) == [f"{HOST}/f1/full/900,/0/default.jpg"]
    stored = "corpus/rafle/facsimile/0001.json"
    fresh.write(stored, fresh.read(stored).replace('"size": "900,", ', ""))
    assert urls(fresh) == [f"{HOST}/f1/full/max/0/default.jpg"]


@pytest.mark.parametrize("query", ["?IIIF=/book/f", "?key=1&IIIF=f"])
def test_an_address_may_be_in_a_query(fresh, rulebook, query):
    fresh.write("rafle.xml", scanning.alto(PAGES[0]))
    rulebook("import", "rafle.xml", "--iiif", f"{HOST}/iipsrv.fcgi{query}{{7}}.jp2/info.json")
    assert urls(fresh) == [f"{HOST}/iipsrv.fcgi{query}7.jp2/full/max/0/default.jpg"]
