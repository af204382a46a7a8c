// The faults of `check`, each with a link to its clause or its line of Python.
import { element } from "#review/widgets.js";
import { linkToLine } from "../code-links.js";

export const toClause = (clause, ...content) =>
  Object.assign(element("a", "", ...content), { href: `#text/${clause}` });

function placeOf(fault) {
  if (fault.clause) return toClause(fault.clause, fault.clause);
  return fault.file ? linkToLine(fault) : "";
}

export const faultRows = (faults) => faults.map((fault) => element("p", "fault", placeOf(fault), " ", fault.message));
