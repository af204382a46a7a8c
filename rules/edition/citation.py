"""A ground, with all that a reader needs to cite it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from ocr_fix.blocks import Span
from ocr_fix.safe_html import notebook_cell, tag
from rules.edition import unclear
from rules.edition.clause_shape import in_columns, shape_of_clause
from rules.edition.description import MEANINGS, explained, labelled_lines
from rules.edition.inline_marks import hosts_of_notes
from rules.edition.links import Rule
from rules.edition.load import edition_at
from rules.edition.model import Basis, Choice, Clause, Edition, Ground, Work
from rules.edition.modern_spelling import modernized
from rules.edition.rule_modules import links_of
from rules.edition.verdicts import Verdict, verdicts_on

if TYPE_CHECKING:
    from rules.edition.collation.clause_variants import ClauseVariant


@dataclass(frozen=True, repr=False)
class Citation:
    """Where a rule, an event or a refusal comes from."""

    edition: Edition = field(compare=False)
    ground: Ground
    under: tuple[Choice, ...] | None = field(default=None, compare=False)
    """For an event or a refusal, the readings that it rests on."""
    beside: tuple[Ground, ...] = field(default=(), compare=False)
    """For one that cites the text, any witness or conjecture on which its function also rests."""

    @property
    def id(self) -> str:
        return self.ground.id

    @property
    def basis(self) -> Basis:
        return self.ground.basis

    @property
    def readings(self) -> tuple[Choice, ...]:
        """The readings that this rests on, each with its option.

        Outside a game, they are the options under which its ground is in force.
        """
        return self.edition.choices_for(self.ground) if self.under is None else self.under

    @property
    def is_left_out(self) -> bool:
        """Whether it is in force only under a reading that the edition has not adopted."""
        choices = self.edition.choices_for(self.ground)
        return bool(choices) and not any(choice.is_adopted for choice in choices)

    @property
    def quote(self) -> str:
        """A clause's established text, with ``[?]`` after any word that is unclear.

        For a witness or a conjecture, it is the editor's own words.
        """
        return unclear.with_signs(self.ground.text, self._unclear)

    @property
    def _unclear(self) -> list[Span]:
        source = self.clause and self.edition.sources.get(self.clause.source)
        return unclear.unclear_in(source, self.clause) if source and self.clause else []

    @property
    def caution(self) -> str:
        """What the ``[?]`` in the quotation means, if it has one."""
        return unclear.MEANING if self._unclear else ""

    @property
    def normalized(self) -> str:
        """The quotation in modern spelling."""
        if self.clause is None:
            return self.quote
        return modernized(self.quote, self.clause.language).text

    @property
    def shows_normalized(self) -> bool:
        """English is seldom changed by it, and is then not given twice."""
        if not (self.clause and self.clause.is_normalized):
            return False
        return self.clause.needs_translation or self.normalized != self.quote

    @property
    def clause(self) -> Clause | None:
        return self.ground if isinstance(self.ground, Clause) else None

    @property
    def translation(self) -> str:
        return self.clause.translation if self.clause else ""

    @property
    def works(self) -> list[Work]:
        """The book, for a clause; the witnesses, for a witness; none for a conjecture."""
        return [self.edition.works[key] for key in self.ground.works if key in self.edition.works]

    @property
    def page(self) -> str:
        return self.clause.page if self.clause else ""

    @property
    def version(self) -> str:
        """The version of this edition."""
        return self.edition.version

    @property
    def functions(self) -> list[Rule]:
        """The rule functions that carry it out."""
        return links_of(self.edition).by_ground.get(self.id, [])

    @property
    def verdicts(self) -> list[Verdict]:
        """What comes of running the examples that the editor has tied to this clause."""
        return verdicts_on(self.edition, self.id)

    @property
    def variants(self) -> list["ClauseVariant"]:
        """Where other printings differ from a clause, accidentals and misreadings included."""
        if self.clause is None or not self.edition.printings:
            return []
        from rules.edition.collation.clause_variants import collations_of  # late: seldom needed

        return collations_of(self.edition).variants(self.clause)

    @property
    def printing(self) -> str:
        """The siglum of the printing that it rests on or stands in, if that is not a base text."""
        source = self.clause.source if self.clause else ""
        sigla = (siglum for siglum, p in self.edition.printings.items() if p.id == source)
        return next(sigla, self.ground.printing)

    @property
    def where(self) -> str:
        """Work and page, in short; empty for a conjecture."""
        where = "; ".join(work.short for work in self.works)
        if self.clause and self.page:
            pages = "pp." if "-" in self.page else "p."
            where += f", {pages} {self.page}{' (inferred)' if self.clause.page_inferred else ''}"
        return f"{where} (the printing {self.printing})" if self.printing else where

    @property
    def reference(self) -> str:
        """One line to paste into a footnote."""
        edition = f"{self.edition.title}, version {self.version}, {self.id}"
        edition += "".join(f", under the reading {choice}" for choice in self.under or ())
        if self.clause:
            state = "Unedited draft" if self.clause.draft else "Text as established"
            words = self.quote.replace("\n", " / ") if self._lines() else self.quote
            return f"« {words} » {self.where}. {state} in {edition}. {self.caution}".rstrip()
        if self.basis == "witness":
            return f"{self.quote} Paraphrased from {self.where}, in {edition}."
        return f"{self.quote} An editorial conjecture in {edition}."

    def as_dict(self) -> dict[str, Any]:
        """Everything above, as plain data for JSON."""
        return (
            {
                "id": self.id,
                "formerly": list(self.ground.formerly),
                "basis": self.basis,
                "quote": self.quote,
                "normalized": self.normalized,
                "translation": self.translation,
                "works": [work.id for work in self.works],
                "page": self.page,
                "page_inferred": bool(self.clause and self.clause.page_inferred),
                "draft": bool(self.clause and self.clause.draft),
                "where": self.where,
                "edition": self.edition.title,
                "version": self.version,
                "readings": [str(choice) for choice in self.readings],
                "functions": [rule.path for rule in self.functions],
                "reference": self.reference,
            }
            | ({"examples": [v.as_dict() for v in self.verdicts]} if self.verdicts else {})
            | self._shape()
            | self._of_printings()
        )

    def _shape(self) -> dict[str, Any]:
        if not self.clause:
            return {}
        shape = shape_of_clause(self.edition.sources[self.clause.source], self.clause)
        for mark in shape.get("marks", ()):
            note = self.edition.grounds.get(mark["note"])
            mark["text"] = Citation(self.edition, note).quote if note else ""
        # The offsets count in the text without its signs of doubt.
        return shape | ({"text": self.clause.text} if "unclear" in shape else {})

    def _shape_rows(self) -> Iterator[tuple[str, str]]:
        shape, text = self._shape(), self.ground.text
        for mark in shape.get("marks", ()):
            after = " ".join(text[: mark["at"]].split()[-2:])
            yield f"Mark {mark['sign']}", f"after « {after} »: « {mark['text']} » ({mark['note']})"
        spans = (
            f"« {text[x['start'] : x['end']]} » ({x['style']})" for x in shape.get("emphasis", ())
        )
        yield "Emphasis", ", ".join(spans)
        yield from (("Figure", name) for name in shape.get("figures", ()))
        if self.clause and self.clause.kind == "note":
            host = hosts_of_notes(self.edition.sources[self.clause.source]).get(self.id)
            yield "Note on", host.id if host else ""

    def example_rows(self) -> Iterator[tuple[str, str]]:
        """Its verdicts for a terminal, each line with its label."""
        for verdict in self.verdicts:
            words = "" if verdict.is_table else verdict.example.cases[0].words
            yield "Example", f"« {words} » " * bool(words) + verdict.sentence
            yield from (("", said) for said in (*verdict.remarks, verdict.example.note))
            yield from (("Evidence", f"{e.reading.id}: {e.sentence}") for e in verdict.evidence)

    def _of_printings(self) -> dict[str, Any]:
        if not self.edition.printings:
            return {}
        variants = [variant.as_dict() for variant in self.variants]
        return {"printing": self.printing, "reads": self.ground.reads, "variants": variants}

    def describe(self, *, full: bool = True, width: int = 88, accidentals: bool = False) -> str:
        """The citation as lines of text; if not `full`, only the words and where they are."""
        label = {"text": "Text", "witness": "Paraphrase", "conjecture": "Reason"}[self.basis]
        label = "Draft" if self.clause and self.clause.draft else label
        rows = [(label, f"« {self.quote} »" if self.clause else self.quote)]
        drawn = self._lines()
        rows = [] if drawn else rows
        if full and self.shows_normalized and not drawn:
            rows.append(("Normalized", f"« {self.normalized} »"))
        rows.append(("Unclear", self.caution))
        if self.ground.reads:
            rows.append(("Printing", f"{self.printing} reads « {self.ground.reads} »"))
        rows += [("English", self.translation), ("Source", self.where)]
        rows += [("Reading", "".join(explained(choice))) for choice in self.readings]
        if full:
            rows += [*self.example_rows(), *self._shape_rows(), *self._variant_rows(accidentals)]
            rows += [("Note", note) for note in (self.clause.notes if self.clause else ())]
            rows.append(("Formerly", ", ".join(self.ground.formerly)))
            rows.append(("Edition", f"{self.edition.title}, version {self.version}"))
            rows.append(("Provenance", self.edition.provenance))
            rows += [("Function", rule.path) for rule in self.functions]
        lines = labelled_lines(rows, width)
        drawn = [f"  {'' if n else label:<12}{line}".rstrip() for n, line in enumerate(drawn)]
        return "\n".join([f"{self.id} [{self.basis}: {MEANINGS[self.basis]}]", *drawn, *lines])

    def _lines(self) -> list[str]:
        """Those of a table or a diagram, which must not be wrapped."""
        if self.clause and self.clause.is_diagram:
            return self.quote.split("\n")
        return in_columns(replace(self.clause, text=self.quote).rows) if self.clause else []

    def _variant_rows(self, accidentals: bool) -> list[tuple[str, str]]:
        variants = self.variants
        shown = [variant for variant in variants if accidentals or variant.kind == "substantive"]
        rows = [
            (
                "Variant" if variant.kind == "substantive" else variant.kind.capitalize(),
                f"{variant}{f' (scanned as {variant.short_scanned})' * variant.is_corrected}",
            )
            for variant in shown
        ]
        if hidden := len(variants) - len(shown):
            rows.append(("Accidentals", f"{hidden} not shown"))
        for siglum in dict.fromkeys(variant.siglum for variant in shown):
            printing = self.edition.printings[siglum]
            work = self.edition.works.get(printing.work)
            state = "" if printing.is_proofread else " (not proofread)"
            rows.append(("Printing", f"{siglum}: {work.short if work else printing.title}{state}"))
        return rows

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<Citation {self.id} ({self.basis})>"

    def _repr_html_(self) -> str:
        words = tag("p", self.quote)
        if self.clause:
            quoted = tag("pre", "\n".join(self._lines())) if self._lines() else f"« {self.quote} »"
            words = tag("blockquote", quoted, lang=self.clause.language)
        draft = " The text is an unedited draft." if self.clause and self.clause.draft else ""
        basis = tag("b", self.basis), f": {MEANINGS[self.basis]}.{draft}"
        return notebook_cell(
            tag("p", tag("code", self.id), " ", basis),
            words,
            tag("p", tag("small", self.caution)) if self.caution else None,
            tag("p", tag("i", self.translation)) if self.translation else None,
            [tag("p", tag("b", "Example. "), verdict.sentence) for verdict in self.verdicts],
            [tag("p", tag("b", "Reading "), explained(choice)) for choice in self.readings],
            tag("p", tag("small", self.where)) if self.where else None,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.edition.root, self.id, self.under)


def _restore(root: Any, ground: str, under: tuple[Choice, ...] | None = None) -> Citation:
    edition = edition_at(root)
    return Citation(edition, edition.grounds[ground], under)
