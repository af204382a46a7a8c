"""The corpus for a browser, when only some sections go out. It has what citing needs."""

import hashlib
import json
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from rules.edition import Citation, Clause, Edition, Source, links_of

_OF_A_CLAUSE = "id kind text translation page page_inferred notes markdown pending draft formerly"


def published_corpus(edition: Edition) -> Iterator[tuple[Path, bytes]]:
    """Each file, by its place in the edition. A raw text is replaced by its clauses' texts."""
    corpus, modules = edition.corpus, links_of(edition).modules
    settings = _read(corpus / "edition.toml")
    settings["games"] = edition.games
    settings["modules"] = [name for name in edition.modules if name in modules]
    for key, known in (("sources", edition.sources), ("sections", edition.sections)):
        settings[key] = [name for name in settings.get(key, ()) if name in known]
    del settings["publish"]
    yield corpus / "edition.toml", _toml(settings)
    works = [x for x in _read(corpus / "works.toml").get("work", ()) if x["id"] in edition.works]
    yield corpus / "works.toml", _toml({"format": 1, "work": works})
    terms = [_pick(term, "term meaning forms grounds") for term in edition.glossary]
    yield corpus / "glossary.toml", _toml({"format": 1, "term": terms})
    for path in edition.files:
        if path.parent == corpus / "sections" and path.stem in edition.sections:
            yield path, _toml(_read(path))
    folders = {x.folder: () for x in edition.printings.values()}
    for folder, clauses in (
        folders | {x.folder: _as_cited(edition, x) for x in edition.sources.values()}
    ).items():
        raw = "".join(f"{clause.text}\n\n" for clause in clauses).encode()
        yield folder / "raw.txt", raw
        about = _read(folder / "source.toml") | {"sha256": hashlib.sha256(raw).hexdigest()}
        yield folder / "source.toml", _toml(about)
        if clauses:
            yield folder / "clauses.toml", _toml({"format": 1, "clause": [*map(_clause, clauses)]})


def _as_cited(edition: Edition, source: Source) -> tuple[Clause, ...]:
    """With the sign of an unclear word, whose mark would not fit the new raw text."""
    return tuple(replace(x, text=Citation(edition, x).quote) for x in source.clauses)


def _clause(clause: Clause) -> dict[str, Any]:
    return _pick(clause, f"{_OF_A_CLAUSE} title") | {"starts": clause.text, "ends": clause.text}


def _pick(record: object, names: str) -> dict[str, Any]:
    return {name: value for name in names.split() if (value := getattr(record, name))}


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}


def _toml(values: dict[str, Any]) -> bytes:
    return "".join(f"{key} = {_literal(value)}\n" for key, value in values.items()).encode()


def _literal(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(map(" = ".join, (map(_literal, x) for x in value.items()))) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_literal, value)) + "]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
