"""The directives and roles in a plain Sphinx project: reStructuredText, and another theme."""

import io
import json
import re

import pytest
from lxml import html
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

INDEX = """\
Essay
=====

Stakes\\ :rulebook:why:`toton.stake` are :rulebook:term:`jetons`: :rulebook:quote:`toton.stake`.
See :rulebook:ground:`the clause <toton.stake>` and :rulebook:function:`opening_pool`.

.. rulebook:clause:: toton.stake

.. toctree::

   text
"""
TEXT = "Text\n====\n\n.. rulebook:section:: toton\n\n.. rulebook:glossary::\n"


@pytest.fixture
def essay(toton, tmp_path):
    source = tmp_path / "essay"
    source.mkdir()
    settings = 'extensions = ["rules.site"]\nrulebook_edition = "../toton"\n'
    (source / "conf.py").write_text(settings + 'rulebook_pyodide = "/pyodide"\n')

    def build(builder, **pages):
        for name, text in pages.items():
            (source / f"{name}.rst").write_text(text)
        warnings, out = io.StringIO(), tmp_path / builder
        with patch_docutils(source), docutils_namespace():
            folders = source, source, out, tmp_path / "doctrees"
            Sphinx(*folders, builder, status=None, warning=warnings).build()
        return out, warnings.getvalue()

    return build


def test_links_lead_to_the_section_and_follow_it_when_it_moves(essay):
    out, warnings = essay("html", index=INDEX, text=TEXT)
    assert warnings == ""
    links = html.parse(out / "index.html").xpath("//section/p//a/@href")
    assert set(links) == {
        "text.html#toton.stake",
        "text.html#term-jeton",
        "text.html#fn-toton.opening_pool",
    }
    assert (out / "_static/rulebook/worker.js").is_file()
    assert not (out / "_static/rulebook/pyodide").exists()

    essay("html", text=TEXT.replace(".. rulebook:section:: toton", ""))
    assert "#toton.stake" in html.parse(out / "index.html").xpath("//section/p//a/@href")


def test_other_builders_get_the_words_and_the_code(essay):
    out, warnings = essay("text", index=INDEX, text=TEXT)
    assert warnings == ""
    text = (out / "text.txt").read_text("utf-8")
    assert "Chacun met deux jetons" in text
    assert ">>> opening_pool(3)" in text
    assert re.search(r"Witness toton.faces Four .* In our words, from", " ".join(text.split()))


def test_only_a_transcript_that_a_browser_can_run_is_offered(essay):
    blocks = [
        ">>> from toton import opening_pool\n>>> pool = opening_pool(3)",
        ">>> import lxml\n>>> tree = lxml.__name__",
        ">>> from ocr_fix import correct",
        ">>> len(tree)",
        ">>> (1 +",
        ".. code-block:: pycon\n   :class: no-run\n\n   >>> open('scan.txt')",
        ".. code-block:: pycon\n\n   >>> [each for each in range(pool)]",
    ]
    out, _ = essay("html", index="Essay\n=====\n\n" + "\n\n".join(blocks))
    assert list(map(json.loads, html.parse(out / "index.html").xpath("//@data-session"))) == [
        {"text": blocks[0], "earlier": []},
        {"text": ">>> [each for each in range(pool)]", "earlier": blocks[:1]},
    ]
    assert (out / "_static/rulebook/python.zip").is_file()


def test_every_unknown_name_is_a_warning_with_its_line(essay):
    lines = [":rulebook:why:`toton.no`", ":rulebook:term:`nul`", ".. rulebook:table:: poque"]
    _, warnings = essay("text", index="Essay\n=====\n\n" + "\n\n".join(lines))
    told = sorted(line.partition("index.rst:")[2] for line in warnings.splitlines())
    assert [line[0] for line in told] == ["4", "6", "8"]
    assert all(name in line for name, line in zip(["toton.no", "nul", "poque"], told, strict=True))
