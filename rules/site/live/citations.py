"""Events, refusals and advice at the table, each with the sentence that it rests on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.edition import Citation
from rules.edition.description import CREDITS, quoted, whose
from rules.edition.model import Choice
from rules.site.live.html_parts import (
    Content,
    Html,
    basis_mark,
    curly,
    joined,
    page_range,
    prose,
    spaced,
    tag,
    work_name,
)
from rules.table import ForbiddenMove, IllegalMove, SetupError, card, wording
from rules.table.narration import Said, Told
from rules.table.pieces.cards import FRENCH_CARD, SUIT_SIGNS
from rules.table.wording import provisos_of


@dataclass(frozen=True)
class Teller:
    """`names` are the seats', and `grounds` has the address of each ground in the site."""

    names: Sequence[str]
    grounds: Mapping[str, str]

    def entry(self, told: Told) -> Html:
        """A line of the log or of an account."""
        return self.line(self.said(told))

    def line(self, said: Said, amount: Content = None) -> Html:
        """A sentence that opens on its ground."""
        if said.citation is None:
            return tag("p.rb-sentence", tag("span", with_signs(said.text)))
        summary = tag("summary.rb-sentence", marked(said), amount)
        return tag("details", summary, self.cited(said.citation))

    def recent(self, story: Sequence[Told]) -> Html:
        """Events as they are shown on the table itself."""
        return joined(tag("p.rb-sentence", marked(self.said(told))) for told in story)

    def in_play(self, story: Sequence[Told]) -> Html:
        """The same at a live table, where the log has the marks. Only a rival reading keeps its."""
        return joined(
            tag("p.rb-sentence", marked(one if _has_rival_reading(one) else Said(one.text, None)))
            for one in map(self.said, story)
        )

    def notice(self, text: Content, citation: Citation | None) -> Html:
        if citation is None:
            return tag("p", text)
        return joined([tag("p", text, _under(citation)), self.cited(citation)])

    def refusal(self, error: IllegalMove | SetupError, moves: str = "") -> Html:
        """`moves` lists the notation, which is only for one whose words were not understood."""
        if not isinstance(error, ForbiddenMove):
            return self.notice(error.reason, error.citation)
        return self.notice(with_signs(error.reason.removesuffix(moves)), error.citation)

    def cited(self, citation: Citation) -> Html:
        language = citation.edition.language
        names = [work_name(work, language) for work in citation.works]
        source: list[Content] = [("; " if n else "", name) for n, name in enumerate(names)]
        if citation.clause:
            words = tag(
                "blockquote.rb-words", spaced(citation.quote), lang=citation.clause.language
            )
            where = page_range(citation.where)
            source.append(where.removeprefix(citation.works[0].short) if names else "")
        else:
            words = tag("p.rb-ours", prose(citation.quote, language))
            source.insert(0, CREDITS[citation.basis])
        readings = [
            tag(
                "p.rb-note",
                prose(f"{choice.reading.question} ", language),
                tag("b", f"{whose(choice).capitalize()}: "),
                prose(choice.option.meaning, language),
            )
            for choice in citation.readings
        ]
        basis = tag(f"span.rb-basis.rb-{citation.basis}", citation.basis)
        address = self.grounds.get(citation.id)
        link = tag("a", citation.id, href=address) if address else tag("span", citation.id)
        return tag(
            "div.rb-cited",
            words,
            tag("p.rb-translation", prose(citation.translation, language))
            if citation.translation
            else None,
            readings,
            tag("p.rb-label", basis, link, tag("span", source)),
            [self.cited(Citation(citation.edition, ground, ())) for ground in citation.beside],
        )

    def said(self, told: Told) -> Said:
        only = "To you alone: " * told.is_private
        return Said(only + told.event.describe(self.names), told.event.citation)


def marked(said: Said) -> Content:
    """A sentence after the mark of its basis, and before any reading that it rests on."""
    text, citation = said
    if citation is None:
        return tag("span", with_signs(text))
    return basis_mark(citation.basis), tag(
        "span",
        with_signs(text),
        tag("span.rb-unseen", f" ({citation.basis})"),
        _under(citation),
    )


def _has_rival_reading(said: Said) -> bool:
    return bool(said.citation and not all(choice.is_adopted for choice in said.citation.readings))


def _in_words(choice: Choice) -> str:
    return f"by {whose(choice)}" + ("" if choice.is_adopted else f", {quoted(choice)}")


def _under(citation: Citation) -> Content:
    readings = provisos_of(citation, _in_words)
    return (" ", tag("small.rb-under", readings)) if readings else None


def with_signs(sentence: str) -> Content:
    """
    >>> print(joined(with_signs("South's card is 10S")))
    South’s card is <b role="img" aria-label="ten of spades">10♠</b>
    """
    parts: list[Content] = []
    for odd, part in enumerate(FRENCH_CARD.split(curly(sentence))):
        if odd % 2:
            kind, sign = "b.rb-red" if part[-1] in "HD" else "b", SUIT_SIGNS[part[-1]]
            part = tag(kind, part[:-1] + sign, role="img", aria_label=card(part).name)
        parts.append(part)
    return parts


def signed(number: int) -> str:
    """
    >>> signed(3), signed(0), signed(-3)
    ('+3', '0', '−3')
    """
    return wording.signed(number).replace("-", "−")
