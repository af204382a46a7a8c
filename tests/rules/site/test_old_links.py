"""A link that was printed before a clause was renamed still arrives."""

from urllib.parse import parse_qs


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
