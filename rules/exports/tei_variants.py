"""The other printings in TEI: a `listWit` for the header, and an apparatus for the back."""

from rules.edition.collation.clause_variants import ClauseVariant, collations_of
from rules.edition.model import Edition, Printing, Source
from rules.exports.xml_writer import block, leaf, pointers, tag, text

_WITNESS = "wit_"


def witnesses(edition: Edition) -> str:
    printings = edition.printings.values()
    bases = {name for printing in printings for name in printing.bases}
    bases -= {printing.id for printing in printings}
    return block(
        "listWit",
        *(_witness(source, "") for source in edition.sources.values() if source.id in bases),
        *(_witness(printing, printing.siglum) for printing in printings),
    )


def _witness(source: Source | Printing, siglum: str) -> str:
    is_unread = isinstance(source, Printing) and not source.is_proofread
    return block(
        "witness",
        leaf("abbr", siglum, type="siglum"),
        leaf("title", source.title),
        leaf("idno", source.sha256, type="sha256"),
        leaf("note", "Its text has not been proofread." if is_unread else ""),
        xml_id=_WITNESS + "-".join(source.id.split()),
        n=siglum,
        corresp=pointers(source.work, prefix="work_"),
    )


def encoding(edition: Edition) -> str:
    method = tag("variantEncoding", method="location-referenced", location="external")
    return method if edition.printings else ""


def entries(edition: Edition) -> str:
    """Printings that differ at the same words share an `app`."""
    apps = []
    for clause in edition.clauses:
        places: dict[tuple[int, int], list[ClauseVariant]] = {}
        for variant in collations_of(edition).variants(clause):
            places.setdefault((variant.start, variant.end), []).append(variant)
        for (start, end), variants in places.items():
            lemma = tag("lem", text(variants[0].lemma), wit=_pointer(clause.source))
            readings = (_reading(edition, variant) for variant in variants)
            where = {"loc": clause.id, "corresp": pointers(clause.id), "n": f"{start}-{end}"}
            apps.append(tag("app", lemma, *readings, **where))
    for source in edition.sources.values():
        for gap in source.gaps:
            if found := collations_of(edition).at_gap(gap):
                readings = (leaf("rdg", words, wit=_pointer(p.id)) for p, words in found)
                apps.append(tag("app", *readings, type="gap", loc=gap.id, corresp=pointers(gap.id)))
    return block("div", block("listApp", *apps, xml_lang=edition.language), type="variants")


def _reading(edition: Edition, variant: ClauseVariant) -> str:
    words = text(variant.reading)
    if variant.is_corrected:
        words = tag("choice", leaf("sic", variant.scanned), tag("corr", words))
    change = "" if variant.change == "changed" else variant.change
    wit = _pointer(edition.printings[variant.siglum].id)
    return tag("rdg", words, wit=wit, type=variant.kind, subtype=change)


def _pointer(source: str) -> str:
    return pointers("-".join(source.split()), prefix=_WITNESS)
