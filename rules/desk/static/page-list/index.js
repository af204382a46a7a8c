// A source's pages as a list, and their numbers.
import { byId, get } from "../api.js";
import { VIEWS } from "../overview.js";
import { keys, session } from "../session.js";
import { proof, tool } from "../text.js";
import { pageList } from "./list.js";
import { askForClauses, askForNumber } from "./numbering.js";

/** That of the word under the cursor, since a clause may run on to another page. */
async function numberThisPage() {
  const { source, number } = session.view.page;
  const { pages, isUnpaged } = await get("page-list", { source });
  const clause = /** @type {any} */ (proof.passage);
  if (isUnpaged && clause) return askForClauses(clause);
  const at = clause && (clause.words[proof.range[0]]?.span[0] ?? clause.start);
  const index = pages.findLastIndex((page) => (clause ? page.start <= at : page.leaf <= number));
  askForNumber(source, pages, index);
}

VIEWS.pages = pageList;
// Unlike most keys, it works on a page with no clause.
keys.add("Annotate", [[["P"], "Number this page, or from this page onward", numberThisPage]]);
byId("tools").append(tool("Number page", numberThisPage, "P"));
