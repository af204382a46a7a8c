"""An edition as one TEI P5 document. The body holds the books' words and nothing else."""

from collections.abc import Iterator

from rules.edition.model import Edition, Reading, Section, Source, Work
from rules.edition.notes import Span, rendered
from rules.edition.rule_modules import links_of
from rules.edition.verdicts import verdicts_on
from rules.exports import tei_variants
from rules.exports.tei_dates import date_attributes
from rules.exports.tei_facsimile import Surfaces
from rules.exports.tei_text import paragraphs
from rules.exports.xml_writer import block, leaf, pointers, tag, text, xml_id

FORMAT = 1
NAMESPACE = "http://www.tei-c.org/ns/1.0"

_CORRECTION = (
    "Each difference between the raw and the established text is a choice of sic and corr. It is "
    "credited to the pipeline if the corrector makes it unaided, with the corrector's confidence, "
    "and otherwise to the editor. A sic is what the raw file has, and need not be the printer's "
    "error. A seg of subtype draft has not been read by an editor."
)
_NORMALIZATION = (
    "The established text keeps period spelling in orig. Modern spelling, made by program, is in "
    "reg."
)
_RECOVERY = (
    "For a source's raw text, join its ab elements, taking sic and orig. For a clause's "
    "established text, take corr and orig from its seg, leave out metamark, read fw, note and the "
    "end of a cell as a space, and collapse white space. A gap by sampling is not published. "
    "A pb of type form-feed stands for that character, and a g for the one that it numbers."
)


def write(edition: Edition) -> str:
    images = {source.id: Surfaces(edition, source) for source in edition.sources.values()}
    sources = [_source(edition, source, images[source.id]) for source in edition.sources.values()]
    body = block("body", *sources or [tag("ab")], xml_lang=edition.language)
    back = block(
        "back",
        block("div", *_translations(edition), type="translation"),
        block("div", *_notes(edition), type="notes"),
        tei_variants.entries(edition),
        *map(_section, edition.sections.values()),
        block("div", block("list", *_glossary(edition), type="gloss"), type="glossary"),
    )
    parts = (*(surfaces.markup() for surfaces in images.values()), block("text", body, back))
    document = block("TEI", _header(edition), *parts, xmlns=NAMESPACE, xml_lang="en")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{document}\n'


def _header(edition: Edition) -> str:
    agents = {
        "editor": ("Established text, translation and notes", edition.editor or "The editor"),
        "pipeline": ("Correction of the OCR, by program", "ocr_fix.correct"),
        "speller": ("Modern spelling, by program", "ocr_fix.modernize"),
    }
    responsible = [
        tag("respStmt", leaf("resp", work), leaf("name", name), xml_id=key)
        for key, (work, name) in agents.items()
    ]
    published = leaf("p", edition.url and f"Published at {edition.url}")
    description = block(
        "fileDesc",
        block("titleStmt", leaf("title", edition.title), *responsible),
        tag("editionStmt", leaf("edition", f"Version {edition.version}", n=edition.version)),
        tag("publicationStmt", published or leaf("p", "Exported from the edition's corpus.")),
        block("notesStmt", leaf("note", edition.provenance, type="provenance")),
        block(
            "sourceDesc",
            block("listBibl", *map(_file, edition.sources.values()), type="files"),
            block("listBibl", *map(_work, edition.works.values()), type="works") or tag("p"),
            tei_variants.witnesses(edition),
        ),
    )
    practice = block(
        "editorialDecl",
        tag("correction", leaf("p", _CORRECTION), method="markup"),
        tag("normalization", leaf("p", _NORMALIZATION), method="markup"),
        leaf("p", _RECOVERY),
    )
    return block(
        "teiHeader",
        description,
        block("encodingDesc", practice, tei_variants.encoding(edition), n=f"format-{FORMAT}"),
    )


def _file(source: Source) -> str:
    return block(
        "bibl",
        leaf("title", source.title),
        leaf("idno", source.sha256, type="sha256"),
        leaf("note", source.credit, type="credit"),
        n=source.id,
        corresp=pointers(source.work, prefix="work_"),
    )


def _work(work: Work) -> str:
    container = "j" if work.type == "article-journal" else "m"
    return block(
        "bibl",
        *(leaf("author", author) for author in work.authors),
        leaf("title", work.title, level="a" if work.container else "m"),
        leaf("title", work.container, level=container),
        leaf("biblScope", work.volume, unit="volume"),
        leaf("pubPlace", work.city),
        leaf("publisher", work.publisher),
        leaf("date", work.dated, **date_attributes(work.date)),
        leaf("idno", work.url, type="URL"),
        leaf("note", work.note),
        xml_id=f"work_{work.id}",
        type=work.type,
    )


def _source(edition: Edition, source: Source, surfaces: Surfaces) -> str:
    work = pointers(source.work, prefix="work_")
    content = paragraphs(edition, source, surfaces)
    own = source.language if source.language != edition.language else ""
    return block("div", *content, type="source", n=source.id, source=work, xml_lang=own)


def _translations(edition: Edition) -> Iterator[str]:
    for clause in edition.clauses:
        yield leaf("ab", clause.translation, corresp=pointers(clause.id), resp="#editor")


def _marked(span: Span, content: str) -> str:
    if span.kind in ("em", "strong"):
        return tag("hi", content, rend="italic" if span.kind == "em" else "bold")
    return tag("ref", content, target=span.target if span.kind == "link" else pointers(span.target))


def _notes(edition: Edition) -> Iterator[str]:
    for clause in edition.clauses:
        target = pointers(clause.id)
        inferred = "inferred" if clause.page_inferred else ""
        yield leaf("note", clause.page, type="page", subtype=inferred, target=target)
        for note in filter(None, rendered(clause, text, _marked)):
            yield tag("note", note, type="editorial", target=target, resp="#editor")
    for verdict in verdicts_on(edition):
        evidence = (f"On the reading {one.reading.id}: {one.sentence}" for one in verdict.evidence)
        parts = verdict.sentence, *verdict.remarks, verdict.example.note, *evidence
        said, outcome = " ".join(filter(None, parts)), "agrees" if verdict.agrees else "disagrees"
        target = pointers(edition.present_id(verdict.example.clause))
        yield leaf("note", said, type="example", subtype=outcome, target=target, resp="#editor")
    for old, present in edition.renamed.items():
        yield leaf("note", old, xml_id=xml_id(old), type="former-id", target=pointers(present))
    for source in edition.sources.values():
        for gap in source.gaps:
            yield leaf("note", gap.note, type="gap", target=pointers(gap.id), resp="#editor")
    for rule in links_of(edition).rules:
        target = pointers(*(name for name in rule.grounds if name in edition.grounds))
        yield tag("note", leaf("ident", rule.path), type="function", target=target)


def _section(section: Section) -> str:
    supplements = [
        leaf(
            "note",
            ground.text,
            xml_id=xml_id(ground.id),
            type=ground.basis,
            target=pointers(ground.near),
            source=pointers(*ground.works, prefix="work_"),
            resp="#editor",
        )
        for ground in section.supplements
    ]
    return block(
        "div",
        leaf("head", section.title),
        leaf("p", section.summary),
        *supplements,
        *map(_reading, section.readings),
        type="section",
        n=section.id,
    )


def _reading(reading: Reading) -> str:
    options = [
        tag(
            "item",
            text(option.meaning),
            leaf("note", option.argument, type="argument"),
            leaf("note", "The default." if option is reading.default else "", type="default"),
            n=option.name,
            source=pointers(option.ground),
        )
        for option in reading.options
    ]
    head = leaf("head", reading.question)
    return block(
        "list", head, *options, type="reading", n=reading.id, corresp=pointers(reading.near)
    )


def _glossary(edition: Edition) -> Iterator[str]:
    for term in edition.glossary:
        yield leaf("label", term.term, xml_lang=edition.language)
        yield leaf("item", term.meaning, corresp=pointers(*term.grounds))
