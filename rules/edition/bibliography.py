"""BibTeX and CSL-JSON, for the works that an edition cites and for a single citation.

Entries are made as CSL items, and BibTeX is written from those, so the two cannot disagree.
"""

import json
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from rules.edition.citation import Citation
from rules.edition.model import Edition, Work

Item = dict[str, Any]
Citable = Work | Citation | Edition

EDITION_KEY = "this_edition"  # no work's id has an underscore

# For each CSL type: the BibTeX type, the field that names what contains the work, and the fields
# that the standard styles require.
_BIBTEX_TYPES = {
    "book": ("book", "series", "author|editor publisher year"),
    "chapter": ("incollection", "booktitle", "author booktitle publisher year"),
    "entry-encyclopedia": ("incollection", "booktitle", "author booktitle publisher year"),
    "article-journal": ("article", "journal", "author journal year"),
    "manuscript": ("unpublished", "howpublished", "author note"),
    "webpage": ("misc", "howpublished", ""),
}
_SUFFIX = re.compile(
    r"(?i:(?:jn?r|sn?r|jun|sen|esq)\.?|junior|senior|the (?:elder|younger)"
    r"|père|fils|(?:l['’])?a[iî]né|(?:le )?(?:jeune|cadet))|II|III|IV|2n?d|3r?d|4th"
)
_GIVEN_AND_SUFFIX = re.compile(rf"(.+?)\s+({_SUFFIX.pattern})")
_TEX = str.maketrans(
    {
        **{char: f"\\{char}" for char in "&%$#_"},
        # BibTeX counts even an escaped brace.
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
    }
)


def csl_items(*cited: Citable) -> list[Item]:
    """A CSL item for each work, citation or edition. A witness brings its works with it."""
    items: list[Item] = []
    for one in cited:
        if isinstance(one, Work):
            items.append(_work_item(one))
        elif isinstance(one, Edition):
            items.append(_edition_item(one))
        else:
            items.append(_citation_item(one))
            items += [] if one.clause else map(_work_item, one.works)
    known = ({key: value for key, value in item.items() if value} for item in items)
    return list({item["id"]: item for item in known}.values())


def csl(*cited: Citable) -> str:
    """CSL-JSON, as Zotero and Pandoc read it."""
    return json.dumps(csl_items(*cited), ensure_ascii=False, indent=2) + "\n"


def bibtex(*cited: Citable) -> str:
    """BibTeX entries, in UTF-8."""
    return "\n".join(map(_bibtex_entry, csl_items(*cited)))


def _work_item(work: Work) -> Item:
    return {
        "id": work.id,
        "type": work.type,
        "author": [_name(author) for author in work.authors],
        "title": work.title,
        "container-title": work.container,
        "volume": work.volume,
        "publisher": work.publisher,
        "publisher-place": work.city,
        "issued": _issued(work),
        "URL": work.url,
        "note": work.note,
    }


def _issued(work: Work) -> Item:
    if not (date := work.date):
        return {"date-parts": [[work.year]]} if work.year else {}
    issued: Item = {"date-parts": [[year] for year in sorted({date.first, date.last})]}
    if date.is_uncertain:
        issued["circa"] = True
    return issued if date.is_exact else issued | {"literal": date.written}


def _edition_item(edition: Edition) -> Item:
    return {
        "id": EDITION_KEY,
        "type": "book",
        "editor": [_name(edition.editor)] if edition.editor else [],
        "title": edition.title,
        "version": edition.version,
        "issued": edition.year and {"date-parts": [[edition.year]]},
        "URL": edition.url,
        "note": edition.provenance,
    }


def _citation_item(citation: Citation) -> Item:
    """A clause is entered under its book. Other words are ours, and go under the edition."""
    clause, edition = citation.clause, citation.edition
    functions = ", ".join(rule.path for rule in citation.functions)
    remarks = [
        citation.shows_normalized and f"Normalized: « {citation.normalized} »",
        citation.translation and f"English: {citation.translation}",
        functions and f"Implemented by {functions}.",
    ]
    item = _edition_item(edition)
    if clause and citation.works:
        item = _work_item(citation.works[0])
        item["page"] = f"[{clause.page}]" if clause.page and clause.page_inferred else clause.page
        remarks += [item["note"], edition.provenance]
    return item | {
        "id": citation.id,
        "note": citation.reference,
        "annote": " ".join(remark for remark in remarks if remark),
    }


def _name(written: str) -> dict[str, str]:
    """Only "Family, Given" is taken apart: any other name may be a body's or a pseudonym.

    >>> _name("Harker, Tobias, Jr.") == _name("Harker, Jr., Tobias") == _name("Harker, Tobias Jr.")
    True
    """
    family, *rest = (part.strip() for part in written.split(","))
    if len(rest) == 1 and (ending := _GIVEN_AND_SUFFIX.fullmatch(rest[0])):
        rest = list(ending.groups())
    given = [part for part in rest if not _SUFFIX.fullmatch(part)]
    suffixes = [part for part in rest if _SUFFIX.fullmatch(part)]
    if not family or len(given) != 1 or not given[0] or suffixes[1:]:
        return {"literal": written}
    name = {"family": family, "given": given[0]}
    return name | {"suffix": suffixes[0]} if suffixes else name


def _tex(text: str) -> str:
    r"""
    >>> print(_tex("as &  roi, 100 %"))
    as \& roi, 100 \%
    """
    return " ".join(text.split()).translate(_TEX)


def _bibtex_names(names: Iterable[dict[str, str]]) -> str:
    def guarded(part: str) -> str:
        return re.sub(r"(?i)\band\b", r"{\g<0>}", _tex(part))

    return " and ".join(
        f"{{{_tex(name['literal'])}}}"
        if "literal" in name
        else ", ".join(guarded(name[key]) for key in ("family", "suffix", "given") if key in name)
        for name in names
    )


def _bibtex_year(issued: Item) -> str:
    years = "--".join(str(year) for (year,) in issued.get("date-parts", ()))
    return _tex(issued.get("literal", years))


def _bibtex_entry(item: Item) -> str:
    kind, container, required = _BIBTEX_TYPES.get(item["type"], _BIBTEX_TYPES["webpage"])

    def text(key: str) -> str:
        return _tex(item.get(key, ""))

    fields = {
        "author": _bibtex_names(item.get("author", ())),
        "editor": _bibtex_names(item.get("editor", ())),
        "title": f"{{{text('title')}}}",  # the inner braces keep its capitals
        container: text("container-title"),
        "volume": text("volume"),
        "pages": re.sub("[-–]+", "--", text("page")),
        "publisher": text("publisher"),
        "address": text("publisher-place"),
        "year": _bibtex_year(item.get("issued", {})),
        "version": text("version"),
        "url": quote(item.get("URL", ""), safe="%/:?#[]@!$&'()*+,;="),
        "note": text("note"),
        "annote": text("annote"),
    }
    if not all(any(map(fields.get, either.split("|"))) for either in required.split()):
        # Styles refuse a book with no author or year, and we do not make one up.
        kind, fields = "misc", _as_misc(fields, container)
    if not fields["author"] and (kind == "misc" or not fields["editor"]):
        fields["key"] = text("title")  # what BibTeX sorts an anonymous work by
    lines = [f"  {name} = {{{value}}},\n" for name, value in fields.items() if value]
    return f"@{kind}{{{item['id']},\n{''.join(lines)}}}\n"


def _as_misc(fields: dict[str, str], container: str) -> dict[str, str]:
    """The same entry, with what styles do not print for @misc moved to `howpublished`."""
    moved = {
        container: "In {}",
        "editor": "edited by {}",
        "version": "version {}",
        "volume": "vol.~{}",
        "pages": "pp.~{}" if "--" in fields["pages"] else "p.~{}",
        "publisher": "{}",
        "address": "{}",
    }
    said = ", ".join(form.format(fields[name]) for name, form in moved.items() if fields[name])
    kept = {name: value for name, value in fields.items() if name not in moved}
    return kept | {"howpublished": said[:1].upper() + said[1:]}
