"""The files that let an edition be kept in Git, cited, and published on GitHub Pages."""

import json
import re

from rules.edition.faults import shown
from rules.edition.model import Edition

_IGNORED = """\
/site/
.venv/
__pycache__/
# Backups of files that a command replaced.
*~
"""
_CITATION = """\
# GitHub and Zenodo read this. Put your name in, and keep the version that of corpus/edition.toml.
cff-version: 1.2.0
message: "If you use this edition, cite it with its version, and each clause by its id."
type: dataset
title: {title}
version: {version}
authors:
  - name: {editors}
"""
_WORKFLOW = """\
# Checks every change, and publishes the default branch.
# In the repository's Settings, under Pages, set the source to GitHub Actions.
name: Publish

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # Commit the wheel of historical-rulebook in toolkit/, or name its repository here as git+URL.
      - run: pip install ./toolkit/historical_rulebook-*.whl
      - name: Check the edition, and the ids of each export in published/
        run: |
          shopt -s nullglob
          earlier=(published/*.json published/*.xml)
          rulebook check "${earlier[@]/#/--against=}"
      - run: rulebook build --books --out site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
"""


def repository_files(title: str, version: str) -> dict[str, str]:
    """Each file, by its path in a new edition."""
    values = {"title": title, "version": version, "editors": f"The editors of {title}"}
    return {
        ".gitignore": _IGNORED,
        "CITATION.cff": _CITATION.format_map({k: _quoted(v) for k, v in values.items()}),
        ".github/workflows/publish.yml": _WORKFLOW,
    }


def _quoted(text: str) -> str:
    """YAML reads JSON's strings, but for characters that cannot be printed."""
    return json.dumps("".join(c if c.isprintable() else " " for c in text), ensure_ascii=False)


def stale_citation_file(edition: Edition) -> str:
    """A warning, if CITATION.cff would have readers cite another version."""
    path = edition.root / "CITATION.cff"
    text = path.read_text("utf-8", "replace") if path.is_file() else ""
    found = re.search(r"""^version: *["']?(.*?)["']? *(?:#.*)?$""", text, re.MULTILINE)
    if not found or found[1] == edition.version:
        return ""
    return f"{shown(path)} gives version {found[1]}, but the edition is at {edition.version}"
