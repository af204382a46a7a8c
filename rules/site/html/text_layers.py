"""A clause's raw, established and normalized text, as HTML with its marks."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from markupsafe import Markup, escape

from ocr_fix.modern import modernize
from rules.apparatus.segments import Segment
from rules.edition import Clause, Furniture
from rules.site.content.page_images import Printed
from rules.site.content.site_data import SiteData
from rules.site.live.html_parts import spaced

_Span = tuple[int, int, Markup, Markup]
"""Where a mark starts and ends in a text, and the markup that opens and closes it."""

_NOTHING = Markup()


def credit(segment: Segment) -> str:
    """Who made a correction, and how sure that was."""
    if segment.percent is not None:
        flags = f"; flagged: {', '.join(segment.flags)}" if segment.flags else ""
        return f"by the corrector, {segment.percent}% sure{flags}"
    rejected = f"; the corrector had “{segment.proposed}”" if segment.proposed else ""
    return f"by the editor{rejected}"


def page_break(piece: Furniture) -> Markup:
    mark = '<span class="rb-break" lang="en" title="Page {0} starts here">p.&nbsp;{0}</span>'
    return Markup(mark).format(piece.page)


def furniture(piece: Furniture) -> Markup:
    mark = '<span class="rb-furniture" title="Not the author’s text: {}">{}</span>'
    return Markup(mark).format(piece.label, piece.raw)


class Layers:
    """Marks up clauses. `term_url` gives the address of a glossary entry, or nothing."""

    def __init__(
        self, site_data: SiteData, term_url: Callable[[str], str], printed: Printed
    ) -> None:
        self.site_data = site_data
        self.term_url = term_url
        self.printed = printed

    def raw(self, clause: Clause) -> Markup:
        parts: list[str] = []
        for segment in self.site_data.segments(clause):
            text, done = _NOTHING, 0
            for piece in segment.furniture:
                text += segment.raw[done : piece.start - segment.start] + furniture(piece)
                done = piece.end - segment.start
            text += segment.raw[done:]
            if segment.by and not segment.is_spacing:
                note = f"Corrected to “{segment.established}” {credit(segment)}"
                text = self._mark(clause, segment, note) + text + Markup("</span>")
            parts.append(text)
        return _NOTHING.join(parts)

    def established(self, clause: Clause, interlinear: bool = False) -> Markup:
        """If `interlinear`, what was scanned stands above each correction."""
        marks, at = self._breaks(clause), 0
        for segment in self.site_data.segments(clause):
            start, at = at, at + len(segment.established)
            if segment.by and not segment.is_spacing:
                scanned = f"Scanned as “{segment.scanned}”" if segment.scanned else "Not scanned"
                opening = self._mark(clause, segment, f"{scanned}. Corrected {credit(segment)}.")
                closing = Markup("</span>")
                if interlinear:
                    opening = Markup("<ruby>") + opening
                    closing += Markup("<rt>{}</rt></ruby>").format(segment.scanned)
                marks.append((start, at, opening, closing))
        return self._with_terms(clause.text, marks)

    def normalized(self, clause: Clause) -> Markup:
        modern, marks = modernize(clause.text, language=clause.language), []
        for at, _, mark, _ in self._breaks(clause):
            at += sum(len(e.after) - len(e.before) for e in modern.edits if e.end <= at)
            marks.append((at, at, mark, _NOTHING))
        return self._with_terms(modern.text, marks)

    def _breaks(self, clause: Clause) -> list[_Span]:
        """A page that starts within a word is marked after the word."""
        breaks, at = [], 0
        for segment in self.site_data.segments(clause):
            at += len(segment.established)
            breaks += [(at, at, page_break(p), _NOTHING) for p in segment.furniture if p.page]
        return breaks

    def _with_terms(self, text: str, marks: list[_Span]) -> Markup:
        links: list[_Span] = []
        for start, end, term in self.site_data.terms_in(text):
            # A link takes in the whole of a mark that it touches, so that the two nest.
            for first, last, *_ in marks:
                if first < end and start < last:
                    start, end = min(start, first), max(end, last)
            if (url := self.term_url(term.id)) and (not links or links[-1][1] <= start):
                opening = Markup('<a class="rb-term" href="{}" title="{}">')
                links.append((start, end, opening.format(url, term.meaning), Markup("</a>")))
        return _woven(spaced(text), [*links, *marks])

    def _mark(self, clause: Clause, segment: Segment, note: str) -> Markup:
        crops = self.printed.word_data(clause, segment)
        data = Markup(' data-printed="{}"').format(crops) if crops else _NOTHING
        return Markup('<span class="rb-fix rb-{}" title="{}"{}>').format(segment.by, note, data)


def _woven(text: str, spans: Iterable[_Span]) -> Markup:
    """Spans must nest, and one that holds another must come before it."""
    opening: dict[int, list[Markup]] = {}
    closing: dict[int, list[Markup]] = {}
    for start, end, before, after in spans:
        if start == end:
            closing.setdefault(end, []).append(before + after)
        else:
            opening.setdefault(start, []).append(before)
            closing.setdefault(end, []).insert(0, after)
    cuts = sorted({0, len(text), *opening, *closing})
    return _NOTHING.join(
        part
        for at, following in pairwise([*cuts, len(text)])
        for part in (*closing.get(at, ()), *opening.get(at, ()), escape(text[at:following]))
    )
