"""The changes that the browser may ask for. Each takes only text and numbers."""

from rules.desk import clauses, cutting, details, furniture_and_gaps, renaming, skeletons
from rules.desk.asked import Asked
from rules.desk.errors import Refused
from rules.desk.inspection import Inspector
from rules.desk.markup.quotations import keep_quoted
from rules.desk.parts import CHANGES
from rules.desk.publishing.mending import move_rest
from rules.desk.workspace import Change, Workspace


def change_for(desk: Workspace, code: Inspector, asked: Asked) -> Change:
    work_out = CHANGES.get(asked["action"], _change_to_the_text)
    return keep_quoted(desk, work_out(desk, code, asked))


def _change_to_the_text(desk: Workspace, code: Inspector, asked: Asked) -> Change:
    confirmed = asked.flag("confirmed")
    match asked["action"]:
        case "field":
            keys = ("table", "key", "field", "was", "value")
            return details.set_field(desk, *(asked[key] for key in keys))
        case "define":
            return details.add_term(desk, asked["term"], asked["meaning"], asked["grounds"])
        case "undefine":
            return details.remove_term(desk, asked["term"])
        case "teach":
            return details.teach(desk, asked["word"])
        case "mend-alike":
            places = map(Asked, asked.get("places", list))
            found = [(place["clause"], place.get("at", int)) for place in places]
            return clauses.mend_alike(desk, asked["old"], asked["new"], found)
    name = asked["clause"]
    match asked["action"]:
        case "retype":
            first = asked.get("word", int, 0)
            kept = range(first, first + min(asked.get("kept", int, 0), len(asked["value"])))
            return clauses.retype(desk, name, asked["was"], asked["value"], kept)
        case "read":
            return clauses.mark_read(desk, name, asked["was"], is_read=asked.flag("value"))
        case "annotate":
            return clauses.annotate(desk, name, asked["field"], asked["was"], asked["value"])
        case "kind":
            has_one = code.cites(name)
            return clauses.set_kind(desk, name, asked["was"], asked["value"], has_function=has_one)
        case "id":
            return renaming.rename(desk, code, name, asked["value"], confirmed=confirmed)
        case "section":
            return move_rest(desk, code, name, asked["value"], confirmed=confirmed)
        case "split":
            return cutting.split(desk, name, asked["was"], asked.get("word", int))
        case "join":
            return cutting.join(desk, code, name, asked["was"], confirmed=confirmed)
        case "start-here" | "end-here" as side:
            word, is_start = asked.get("word", int), side == "start-here"
            return cutting.move_bound(desk, name, asked["was"], word, is_start=is_start)
        case "furniture":
            words = range(asked.get("word", int), asked.get("end", int))
            return furniture_and_gaps.mark_furniture(
                desk, code, name, asked["was"], words, asked["value"]
            )
        case "unmark":
            return furniture_and_gaps.unmark_furniture(desk, name, asked.get("start", int))
        case "claim":
            return furniture_and_gaps.claim(desk, name, asked.get("start", int))
        case "gap":
            return furniture_and_gaps.add_gap(
                desk, name, asked["value"], is_before=asked.flag("before")
            )
        case "reword-gap" | "remove-gap" as action:
            note = asked["value"] if action == "reword-gap" else None
            return furniture_and_gaps.change_gap(desk, name, asked["gap"], asked["was"], note)
        case "start-function":
            return skeletons.start_function(desk, code, name)
        case "implemented":
            return skeletons.mark_implemented(desk, code, name)
    raise Refused(f"The desk has no action {asked['action']!r}.")
