"""What reference managers read in a page: tags for the whole of it, and COinS for each ground."""

from textwrap import shorten
from urllib.parse import quote, urlencode

from rules.edition import Citation, Edition


def tags(edition: Edition, part: str, address: str | None) -> list[tuple[str, str]]:
    """The meta tags of Google Scholar and Zotero, for the edition or the `part` so titled."""
    found = {
        "citation_title": part or edition.title,
        "citation_inbook_title": part and edition.title,
        "citation_editor": edition.editor,
        "citation_publication_date": edition.year,
        "citation_language": "en",
        "citation_public_url": address,
        "citation_fulltext_html_url": address,
        "DC.type": "bookSection" if part else "book",
        "DC.description": f"Version {edition.version}. {edition.provenance}".strip(),
    }
    return [(name, str(content)) for name, content in found.items() if content]


def context_object(citation: Citation, address: str) -> str:
    """An OpenURL for a ground, as a section of the edition. Its title says whose words they are."""
    edition, words = citation.edition, shorten(citation.quote, 80, placeholder=" …")
    title = {
        "text": f"« {words} » ({citation.where})",
        "witness": f"a paraphrase of {citation.where}",
        "conjecture": "an editorial conjecture",
    }[citation.basis]
    fields = {
        "ctx_ver": "Z39.88-2004",
        "rft_val_fmt": "info:ofi/fmt:kev:mtx:book",
        "rft.genre": "bookitem",
        "rft.atitle": f"{citation.id}: {title}",
        "rft.btitle": edition.title,
        "rft.au": "" if citation.clause else edition.editor,  # the book's words are not theirs
        "rft.edition": f"Version {edition.version}",
        "rft.date": edition.year,
        "rft.description": citation.reference,
        "rft_id": address,
    }
    given = {key: value for key, value in fields.items() if value}
    return urlencode(given, safe="(),", quote_via=quote)
