"""Every fault of an edition, in one run."""

from collections.abc import Iterator

from rules.edition.examples import example_faults
from rules.edition.facsimile.all_pages import facsimile_faults
from rules.edition.faults import Fault
from rules.edition.links import Rule
from rules.edition.load import unknown_ids
from rules.edition.model import KINDS_NEEDING_A_FUNCTION, Edition
from rules.edition.publication import publication_faults
from rules.edition.reviewed_links import review_faults
from rules.edition.rule_modules import Links, links_of
from rules.edition.verdicts import quotation_faults, verdicts_on


def check(edition: Edition) -> list[Fault]:
    """What is wrong with the corpus, the links and the examples, by file and line."""
    links = links_of(edition)
    faults = [*edition.faults, *links.faults, *review_faults(edition), *facsimile_faults(edition)]
    faults += [fault for rule in links.rules for fault in example_faults(rule)]
    # With one side unreadable, every link would look broken and bury the cause.
    if not any(fault.kind == "unreadable" for fault in edition.faults):
        faults += [*_bad_rules(edition, links), *publication_faults(edition)]
    if not links.faults:
        faults += _unlinked_clauses(edition, links)
    if not edition.faults:
        faults += [fault for verdict in verdicts_on(edition) for fault in verdict.faults]
        faults += quotation_faults(edition)
    return sorted(set(faults))


def _bad_rules(edition: Edition, links: Links) -> Iterator[Fault]:
    named: dict[str, Rule] = {}
    for rule in links.rules:
        yield from unknown_ids(
            rule.place, rule.grounds, edition.grounds, "clause, witness or conjecture"
        )
        first = named.setdefault(rule.name, rule)
        if first is not rule:
            message = f"the name {rule.name} is already used at {first.place}"
            yield Fault(rule.place, "duplicate-id", message)


def _unlinked_clauses(edition: Edition, links: Links) -> Iterator[Fault]:
    for clause in edition.clauses:
        needs_one = clause.kind in KINDS_NEEDING_A_FUNCTION and not clause.pending
        is_tested = clause.kind == "example" and clause.id in edition.examples_by_clause
        if clause.pending and (is_tested or clause.id in links.by_ground):
            what = "an example" if is_tested else "a function"
            message = f"{clause.id} now has {what}: take out its pending = true"
            yield Fault(clause.place, "not-pending", message)
        elif needs_one and not is_tested and clause.id not in links.by_ground:
            message = (
                f"the {clause.kind} {clause.id} has no function: "
                f'write one under @rule("{clause.id}"), or set pending = true'
            )
            yield Fault(clause.place, "no-function", message)
