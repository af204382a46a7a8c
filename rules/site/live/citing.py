"""Events and refusals at the table, each with the sentence that caused it."""

import re
from collections.abc import Mapping, Sequence

from rules.edition import Citation
from rules.site.live.markup import Content, Html, basis_mark, joined, prose, spaced, tag, work_name
from rules.table import Event, ForbiddenMove, IllegalMove, SetupError, card
from rules.table.pack import SUIT_SIGNS

Addresses = Mapping[str, str]
"""Where each ground stands in the site."""

_CARD = re.compile(r"\b((?:10|[2-9AJQK])[SHDC])\b")


def refusal(error: IllegalMove | SetupError, grounds: Addresses) -> Html:
    cited = _cited(error.citation, grounds) if error.citation else None
    # Words that were not understood are shown with the notation as it must be typed.
    is_clear = isinstance(error, ForbiddenMove)
    return joined([tag("p", _with_signs(error.reason) if is_clear else error.reason), cited])


def entry(event: Event, names: Sequence[str], grounds: Addresses) -> Html:
    """A line of the log, which opens on its ground."""
    citation, sentence = event.citation, event.describe(names)
    basis = tag("span.rb-unseen", f" ({citation.basis})")
    summary = tag("summary", basis_mark(citation.basis), tag("span", _with_signs(sentence), basis))
    return tag("details", summary, _cited(citation, grounds))


def _cited(citation: Citation, grounds: Addresses) -> Html:
    language = citation.edition.language
    names = [work_name(work, language) for work in citation.works]
    source: list[Content] = [("; " if n else "", name) for n, name in enumerate(names)]
    if citation.clause:
        words = tag("blockquote.rb-words", spaced(citation.quote), lang=language)
        source.append(citation.where.removeprefix(citation.works[0].short))
    else:
        words = tag("p.rb-ours", prose(citation.quote, language))
        source.insert(0, "In our words, from " if names else "The reason is ours.")
    basis = tag(f"span.rb-basis.rb-{citation.basis}", citation.basis)
    return tag(
        "div.rb-cited",
        words,
        tag("p.rb-translation", citation.translation) if citation.translation else None,
        tag("p.rb-label", basis, link(citation, citation.id, grounds), tag("span", source)),
    )


def link(citation: Citation, text: str, grounds: Addresses) -> Html:
    """It opens apart, so that the game is not lost."""
    address = grounds.get(citation.id)
    return tag("a", text, href=address, target="_blank") if address else tag("span", text)


def _with_signs(sentence: str) -> Content:
    """
    >>> print(joined(_with_signs("South takes 10S")))
    South takes <b role="img" aria-label="ten of spades">10♠</b>
    """
    parts: list[Content] = []
    for odd, part in enumerate(_CARD.split(sentence)):
        if odd % 2:
            kind, sign = "b.rb-red" if part[-1] in "HD" else "b", SUIT_SIGNS[part[-1]]
            part = tag(kind, part[:-1] + sign, role="img", aria_label=card(part).name)
        parts.append(part)
    return parts
