"""The books that a site offers. Each is kept, and made again only if what it shows has changed."""

import hashlib
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ocr_fix.files import write_atomically
from rules.site.book import book
from rules.site.book.pages import book_files
from rules.site.builder.sphinx_run import toolkit_digest
from rules.site.content.site_data import BookFile, SiteData
from rules.site.content.wording import clauses_shown, wording_of


def books_of(
    site_data: SiteData, cache: Path | None, warn: Callable[[str], None]
) -> list[BookFile]:
    """The PDF, the EPUB, and a booklet for each game to play; or else for each that is edited."""
    playable = [name for name in site_data.games if name in site_data.edition.sections]
    games = playable or [x.id for x in site_data.shelf if not x.is_draft or x.id in site_data.rules]
    wanted = [("pdf", None), ("epub", None), *(("pdf", game) for game in games)]
    make = partial(book, site_data.edition, warn=warn)
    if cache is None:
        return [BookFile(format, game, make(format, game=game)) for format, game in wanted]
    folder, books = cache / "rulebook-books", {}
    for format, game in wanted:
        key = _key(site_data, format, game)
        # A file is named for its content too, so that a damaged one is not used.
        sound = (x for x in folder.glob(f"{key}-*") if x.name == _name(key, x.read_bytes()))
        if path := next(sound, None):
            content = path.read_bytes()
        else:
            content = make(format, game=game)
            write_atomically(path := folder / _name(key, content), content)
        books[path] = BookFile(format, game, content)
    for path in set(folder.iterdir()) - books.keys():
        path.unlink()
    return list(books.values())


def _name(key: str, content: bytes) -> str:
    return f"{key}-{hashlib.sha256(content).hexdigest()[:16]}"


def _key(site_data: SiteData, format: str, game: str | None) -> str:
    files = book_files(site_data, game)
    pages = b" ".join(files[name] for name in sorted(files))
    parts = [format, game, sorted(files), toolkit_digest(), _shown(site_data, game, pages)]
    return hashlib.sha256(ascii(parts).encode() + pages).hexdigest()[:16]


def _shown(site_data: SiteData, game: str | None, pages: bytes) -> str:
    """A booklet shows its own section, and the clauses that its pages name."""
    edition = site_data.edition
    own = clauses_shown(edition, "section", game, ()) if game else None
    others = set(re.findall(rb"rulebook:(?:section|summary)\W+([\w-]+)", pages))
    lists = re.search(rb"rulebook:(text|sections|sources?|printing|functions)\b", pages)
    if own is None or lists or others != {str(game).encode()}:
        return site_data.fingerprint
    ids = re.findall(r"[a-z0-9-]+\.[a-z0-9-]+", pages.decode(errors="replace"))
    named = set(map(edition.present_id, ids))
    return site_data.frame + wording_of([*own, *(x for x in edition.clauses if x.id in named)])
