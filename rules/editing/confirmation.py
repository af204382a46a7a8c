"""Write corpus/reviewed.toml, for `check`, `confirm`, `build` and the desk."""

from collections.abc import Collection
from contextlib import suppress

from rules.editing.writer import Writer
from rules.edition import Edition, EditionError, Fault, links_of, reviewed_links
from rules.edition.check import check
from rules.edition.file_stamps import stamps_of


def check_and_record(edition: Edition, writer: Writer) -> list[Fault]:
    """The faults of `check`. A link that is seen for the first time is recorded as it stands."""
    if reviewed_links.with_new_links(edition):
        # An installed edition may be read-only. If one is in use, the next check will record.
        with suppress(OSError, EditionError), writer.changing(wait=False) as change:
            _refuse_if_changed(edition)
            if text := reviewed_links.with_new_links(edition):
                change.write(reviewed_links.path_of(edition), text)
                change.commit()
    return check(edition)


def confirm(
    edition: Edition, writer: Writer, names: Collection[str] | None = None
) -> list[reviewed_links.Link]:
    """Accept the present text for these clauses or functions, or for all. Returns what changed."""
    links_of(edition)  # its code may be slow, and need not keep other writers waiting
    with writer.changing() as change:
        _refuse_if_changed(edition)
        changed, text = reviewed_links.with_confirmed(edition, names)
        if text:
            change.write(reviewed_links.path_of(edition), text)
            change.commit()
    return changed


def _refuse_if_changed(edition: Edition) -> None:
    if stamps_of(edition.root) != edition.stamps:
        raise EditionError(
            "The edition was changed meanwhile, so nothing was confirmed. Try again."
        )
