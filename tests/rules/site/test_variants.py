"""Another printing's variants in the site."""

import hashlib

import pypdfium2
from lxml import html

from rules.site.book import book


def add_printing(toton):
    raw = (
        "LE TOTON.\nChacun met trois jetons au jeu ; celui qui avait la main fait tourner le toton."
        f" S'il amene {toton.markup} il prend tout. S'il amene le R, {toton.markup} il passe."
    )
    toton.write("corpus/later/raw.txt", raw)
    toton.write(
        "corpus/later/source.toml",
        f"""format = 1\ntitle = '''Later {toton.markup} '''\nwork = "livre"\nsiglum = "B"
printing_of = "Le scan"\nsha256 = "{hashlib.sha256(raw.encode()).hexdigest()}"\n""",
    )
    witness = '[[witness]]\nid = "toton.three"\nnear = "toton.stake"\nprinting = "B"\n'
    witness += 'reads = "trois"\nfact = "Three each."\n\n[[reading]]'
    toton.change("corpus/sections/toton.toml", "[[reading]]", witness)
    toton.change("corpus/sections/toton.toml", '"purses",', '"purses", ground = "toton.three",')


def test_a_reader_finds_the_variants_and_never_takes_them_for_the_text(
    toton, tmp_path, serve, visit, audit
):
    add_printing(toton)
    out = toton.build(tmp_path / "site")
    for name in ("sections/toton", "sources/later", "sources/index"):
        assert not html.parse(out / f"{name}.html").xpath("//*[@id='planted']")
    with serve(out) as address:
        page = visit(f"{address}sections/toton.html", viewport={"width": 360, "height": 700})
        stake, spin = (page.locator(f'[id="toton.{name}"]') for name in ("stake", "spin"))
        said = " ".join(stake.locator(".rb-variants").inner_text().split())
        assert said.startswith("deux ] trois B This may change the game. B differs in a number.")
        assert "“Every purse”" in said and "trois" not in stake.locator(".rb-words").text_content()
        assert "Not the base text" in page.locator(".rb-options li").last.inner_text()
        assert "il passe" in page.locator(".rb-supplied").inner_text()
        assert "avait" not in spin.inner_text()
        spin.get_by_text("1 accidental").press("Enter")
        assert "avoit ] avait" in spin.inner_text()
        assert audit(page) == []

        stake.locator(".rb-siglum a").first.click()
        page.wait_for_url("**/sources/later.html")
        assert page.locator("mark").all_inner_texts() == ["deux", "trois"]
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert audit(page) == []


def test_the_book_has_the_substantive_variants(toton):
    add_printing(toton)
    pages = pypdfium2.PdfDocument(book(toton.site_data().edition, "pdf"))
    text = " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())
    assert "deux] trois B This may change the game. B differs in a number." in text
    assert "Not the base text, but the printing B, which reads trois" in text
    assert "Here the printing B has, not proofread: S'il amene le R" in text
    assert "Another printing, set beside A scan" in text
    assert "avait" not in text
