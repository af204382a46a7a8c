"""A clause's raw, established and normalized text, as HTML with its marks."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from markupsafe import Markup, escape

from ocr_fix.blocks import Span
from ocr_fix.edits import Offsets
from rules.apparatus.segments import Segment
from rules.edition import Clause, Furniture, unclear
from rules.edition.inline_marks import emphasis_of, note_marks
from rules.edition.model import INSET, UNCLEAR
from rules.edition.modern_spelling import modernized
from rules.edition.table_text import cells_in
from rules.site.content.page_images import Printed
from rules.site.content.site_data import SiteData
from rules.site.live.html_parts import curly, spaced

_Span = tuple[int, int, Markup, Markup]
"""Where a mark starts and ends in a text, and the markup that opens and closes it."""

_NOTHING = Markup()
_STYLES = {
    "italic": "<i>{}</i>",
    "bold": "<b>{}</b>",
    "small-capitals": '<span class="rb-small-capitals">{}</span>',
    "superscript": "<sup>{}</sup>",
    UNCLEAR: '<span class="rb-unclear">{}</span>',
}
_DOUBT = Markup('<span class="rb-doubt" title="{}">{}</span>').format(unclear.MEANING, unclear.SIGN)
_CAUTION = Markup(' <small class="rb-caution" lang="en">{}</small>').format(unclear.MEANING)

_FLAGS = {
    "number": "it touches a number",
    "negation": "it touches a negation",
    "watched": "it touches a word that could change a rule",
    "deletion": "it takes out letters",
    "real-word": "what was scanned is a word too",
}


def credit(segment: Segment) -> str:
    """Who made a correction, and how sure that was."""
    if segment.percent is not None:
        flags = "".join(f"; {_FLAGS[flag]}" for flag in segment.flags)
        return f"by the corrector, {segment.percent}% sure{flags}"
    rejected = f"; the corrector had “{segment.proposed}”" if segment.proposed else ""
    return f"by the editor{rejected}"


def page_break(piece: Furniture) -> Markup:
    mark = '<span class="rb-break" lang="en" title="Page {0} starts here">p.&nbsp;{0}</span>'
    return Markup(mark).format(piece.page)


def furniture(piece: Furniture) -> Markup:
    said = (
        "A note or a caption" if piece.label == INSET else f"Not the author’s text: {piece.label}"
    )
    return Markup('<span class="rb-furniture" title="{}">{}</span>').format(said, piece.raw)


class Layers:
    """Marks up clauses. `url` gives the address of a thing by its kind and name, or nothing."""

    def __init__(
        self, site_data: SiteData, url: Callable[[str, str], str], printed: Printed
    ) -> None:
        self.site_data = site_data
        self.url = url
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
        marks = self._with_terms(clause.text, marks)
        return _laid_out(clause, clause.text, marks, self._styles(clause))

    def normalized(self, clause: Clause) -> Markup:
        modern, marks = modernized(clause.text, clause.language), []
        offsets = Offsets(modern.edits)
        for at, _, mark, _ in self._breaks(clause):
            at += sum(len(e.after) - len(e.before) for e in modern.edits if e.end <= at)
            marks.append((at, at, mark, _NOTHING))
        styles = [Span(x.kind, *offsets.after(x.start, x.end)) for x in self._styles(clause)]
        return _laid_out(clause, modern.text, self._with_terms(modern.text, marks), styles)

    def running(self, clause: Clause) -> Markup:
        """The established text as a link to its clause, with its page breaks and marks of notes."""
        marks = self._breaks(clause, notes_at="sentence")
        if (url := self.url("ground", clause.id)) and not (clause.rows or clause.is_diagram):
            # Links cannot nest, so this one stops at each mark.
            edges = sorted({0, len(clause.text), *(at for at, *_ in marks)})
            opening = Markup('<a href="{}">').format(url)
            marks += [(start, end, opening, Markup("</a>")) for start, end in pairwise(edges)]
        source = self.site_data.edition.sources[clause.source]
        before = [page_break(x) for x in self.site_data.furniture_before[clause.id] if x.page]
        if host := self.site_data.hosts_of_notes.get(clause.id):
            sign = next(x.sign for x in note_marks(source, host) if x.note == clause.id)
            before.append(_sign(sign, self.url("sentence", host.id), "Back to the mark") + " ")
        words = _laid_out(clause, clause.text, marks, self._styles(clause))
        return _NOTHING.join(before) + words

    def _styles(self, clause: Clause) -> list[Span]:
        source = self.site_data.edition.sources[clause.source]
        return [*emphasis_of(source, clause), *unclear.unclear_in(source, clause)]

    def _breaks(self, clause: Clause, notes_at: str = "ground") -> list[_Span]:
        """With the marks of notes. A page that starts within a word is marked after the word."""
        breaks, at = [], 0
        for where, sign, note in note_marks(self.site_data.edition.sources[clause.source], clause):
            breaks.append((where, where, _sign(sign, self.url(notes_at, note), "Note"), _NOTHING))
        for segment in self.site_data.segments(clause):
            at += len(segment.established)
            breaks += [(at, at, page_break(p), _NOTHING) for p in segment.furniture if p.page]
        return breaks

    def _with_terms(self, text: str, marks: list[_Span]) -> list[_Span]:
        links: list[_Span] = []
        for start, end, term in self.site_data.terms_in(text):
            # A link takes in the whole of a mark that it touches, so that the two nest.
            for first, last, *_ in marks:
                if first < end and start < last:
                    start, end = min(start, first), max(end, last)
            if (url := self.url("term", term.id)) and (not links or links[-1][1] <= start):
                opening = Markup('<a class="rb-term" href="{}" title="{}">')
                links.append((start, end, opening.format(url, curly(term.meaning)), Markup("</a>")))
        return [*links, *marks]

    def _mark(self, clause: Clause, segment: Segment, note: str) -> Markup:
        crops = self.printed.word_data(clause, segment)
        data = Markup(' data-printed="{}"').format(crops) if crops else _NOTHING
        return Markup('<span class="rb-fix rb-{}" title="{}"{}>').format(segment.by, note, data)


def _sign(sign: str, url: str, label: str) -> Markup:
    """That of a note, where it is called or where it stands."""
    link = Markup('<a href="{1}" aria-label="{2} {0}">{0}</a>' if url else "{0}")
    return Markup('<sup class="rb-call">{}</sup>').format(link.format(sign, url, label))


def _laid_out(clause: Clause, text: str, spans: list[_Span], styles: list[Span]) -> Markup:
    caution = _CAUTION if any(style.kind == UNCLEAR for style in styles) else _NOTHING
    if clause.kind != "table":
        return _woven(spaced(text), spans, styles, 0, len(text)) + caution
    rows, text = [], spaced(text)
    for row in cells_in(text):
        cells = (_woven(text, spans, styles, *cell) for cell in row)
        rows.append(Markup("<tr><td>{}</td></tr>").format(Markup("</td><td>").join(cells)))
    return Markup("<table>{}</table>").format(_NOTHING.join(rows)) + caution


def _woven(text: str, spans: Iterable[_Span], styles: list[Span], first: int, last: int) -> Markup:
    """A stretch of the text. Spans must nest, and one that holds another must come before it."""
    opening: dict[int, list[Markup]] = {}
    closing: dict[int, list[Markup]] = {}
    for start, end, before, after in spans:
        if start == end and first <= start <= last:
            closing.setdefault(end, []).append(before + after)
        elif (start := max(start, first)) < (end := min(end, last)):
            opening.setdefault(start, []).append(before)
            closing.setdefault(end, []).insert(0, after)
    styles = [style for style in styles if style.start < last and first < style.end]
    edges = (at for style in styles for at in (style.start, style.end) if first < at < last)
    parts: list[Markup] = []
    for at, following in pairwise([*sorted({first, last, *opening, *closing, *edges}), last]):
        words = escape(text[at:following])
        for style in (style for style in styles if style.start <= at < min(style.end, following)):
            words = Markup(_STYLES[style.kind]).format(words)
            if (style.kind, style.end) == (UNCLEAR, following):
                words += _DOUBT
        parts += [*closing.get(at, ()), *opening.get(at, ()), words]
    return _NOTHING.join(parts)
