"""A whole edition's pages under Sphinx's other builders."""

import re

import pytest
from lxml import html

from rules.site.builder.sphinx_project import project_files
from rules.site.builder.sphinx_run import run_sphinx, stage

ESSAY = """\
# Essay

Two each.{rulebook:why}`toton.stake` Four faces.{rulebook:why}`toton.faces toton.all` See
{rulebook:ground}`toton.lost`, {rulebook:function}`opening_pool`, {rulebook:term}`jetons`,
{rulebook:reading}`toton.all`, {rulebook:work}`livre`, {rulebook:section}`toton`,
{rulebook:source}`Le scan` and {py:func}`toton.opening_pool`.

```{rulebook:marks}
```

```{rulebook:ids}
```
"""


@pytest.fixture
def build(toton, tmp_path):
    def run(builder):
        toton.write("docs/essay.md", ESSAY)
        toton.write("docs/conf.py", 'rulebook_pyodide = "/pyodide"\ncopyright = "None"\n')
        site_data = toton.site_data()
        stage(project_files(site_data), tmp_path)
        run_sphinx(site_data, tmp_path, builder=builder)  # a warning raises
        return tmp_path / builder

    return run


def test_epub_is_valid_and_has_one_layer_and_no_controls(build, epubcheck):
    out = build("epub")
    [packed] = out.glob("*.epub")
    epubcheck(packed.read_bytes())
    page = (out / "sections/toton.xhtml").read_text("utf-8")
    assert page.count("Chacun met deux") == 1
    assert not re.search("<(input|button|script)", page)


def test_every_link_in_latex_has_its_label(build):
    [path] = build("latex").glob("*.tex")
    tex = path.read_text("utf-8")
    links = set(re.findall(r"\\hyperref\[\\detokenize\{(.*?)\}\]", tex))
    labels = re.findall(r"\\label\{\\detokenize\{(.*?)\}\}", tex)
    assert links - set(labels) == set()
    assert len(labels) == len(set(labels))
    assert links >= {
        *(f"sections/toton:{name}" for name in ("toton.stake", "toton.lost", "reading-toton.all")),
        "sections/toton:fn-toton.opening_pool",
        "api/toton:toton.opening_pool",
        "glossary:term-jeton",
        "edition/bibliography:work-livre",
    }


def test_every_link_in_singlehtml_arrives(build):
    out = build("singlehtml")
    page = html.parse(out / "index.html")
    links = [link for link in page.xpath("//@href") if link != "#" and "://" not in link]
    ids = {f"#{name}" for name in page.xpath("//@id")}
    assert {
        link for link in links if link not in ids and not (out / link.split("?")[0]).is_file()
    } == set()
    assert {"#toton.stake", "#term-jeton", "#fn-toton.opening_pool"} <= set(links)


@pytest.mark.parametrize("builder", ["text", "man", "texinfo"])
def test_plain_formats_say_what_a_statement_rests_on(build, builder):
    files = [path for path in build(builder).rglob("*") if path.suffix in (".txt", ".1", ".texi")]
    text = " ".join(" ".join(path.read_text("utf-8") for path in files).split())
    assert "Four faces. [witness:" in text
    assert "[our reading:" in text
    assert "in our words" in text
