"""A site's scripts are modules, which a browser does not fetch for a page on the disk."""


def test_the_layer_and_the_scheme_are_switched_and_remembered(visit, site):
    page = visit((site / "games/poque.html").as_uri())
    page.keyboard.press("r")
    page.locator(".scheme").click()
    page.goto((site / "games/papillon.html").as_uri())
    assert page.locator("[value=raw]").is_checked()
    assert page.evaluate("document.documentElement.style.colorScheme") == "dark"


def test_running_and_searching_ask_for_a_server(visit, site):
    page = visit((site / "index.html").as_uri())
    page.get_by_role("button", name="Run").click()
    assert "needs a web server" in page.locator(".rb-failed").inner_text()
    page.goto((site / "search.html").as_uri() + "?q=carte")
    page.get_by_text("Searching needs a web server").wait_for()
    visit.troubles.clear()  # the browser reports what it refused to fetch
