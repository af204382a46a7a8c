"""A link that was printed before a clause was renamed still arrives."""

from urllib.parse import parse_qs

from rules.site.content import page_parts


def test_every_kind_of_old_link_is_redirected(toton, tmp_path, serve, visit):
    former = 'formerly = ["toton.law-1", "index.law-2", "gone.law-3"]'
    toton.change("corpus/Le scan/clauses.toml", 'id = "toton.spin"', f'id = "toton.spin"\n{former}')
    toton.write("docs/essay.md", "# Essay\n\n{rulebook:ground}`gone.law-3`\n")
    site = toton.build(tmp_path / "site")
    assert 'href="sections/toton.html#toton.spin"' in (site / "essay.html").read_text("utf-8")
    with serve(site) as root:
        page = visit(root)
        for old in (
            "sections/toton.html#toton.law-1",
            "sections/index-1.html#index.law-2",
            "sections/gone.html#gone.law-3",
            "games/toton.html#toton.law-1",
        ):
            page.goto(root)
            page.goto(root + old, wait_until="commit")
            page.wait_for_url(f"{root}sections/toton.html#toton.spin")
        record = page.locator("[id='toton.spin'] .Z3988").get_attribute("title")
        assert parse_qs(record)["rft_id"] == [page.url]


def test_a_long_page_is_cut_and_its_anchors_still_arrive(
    toton, tmp_path, serve, visit, audit, monkeypatch
):
    monkeypatch.setattr(page_parts, "MOST_IN_ONE_PAGE", 0)
    monkeypatch.setattr(page_parts, "PART", 300)
    former = 'id = "toton.spin"\nformerly = ["toton.law-1"]'
    toton.change("corpus/Le scan/clauses.toml", 'id = "toton.spin"', former)
    site = toton.build(tmp_path / "site")
    pages = [path.read_text("utf-8") for path in site.rglob("*.html")]
    for clause in toton.site_data().edition.clauses:
        for anchor in (clause.id, f"scan-{clause.id}"):
            assert sum(f' id="{anchor}"' in page for page in pages) == 1
    assert sum(' id="helper-stakes.EACH"' in page for page in pages) == 1
    assert any('href="toton/3.html#helper-stakes.EACH"' in page for page in pages)
    with serve(site) as root:
        page = visit(root)
        for old, new in {
            "sections/toton.html#toton.take-all": "sections/toton/3.html#toton.take-all",
            "games/toton.html#toton.law-1": "sections/toton/2.html#toton.spin",
            "sections/toton/2.html#toton.stake": "sections/toton.html#toton.stake",
            "sources/le-scan.html#scan-toton.spin": "sources/le-scan/3.html#scan-toton.spin",
        }.items():
            page.goto(root)
            page.goto(root + old, wait_until="commit")
            page.wait_for_url(root + new)
        page.wait_for_load_state("networkidle")
        assert audit(page) == []
