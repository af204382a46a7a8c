// The styles and notes of the clauses on the page. They are asked for after the page itself.
import { get } from "../api.js";
import { session } from "../session.js";
import { cursorWatchers, proof } from "../text.js";

const NONE = { words: {} };
const known = Object.seal({ asked: "", clauses: {}, arrival: Promise.resolve() });

/** Each is given the clause under the cursor, when that or its markup changes. */
export const markupWatchers = [];
/** Each is called when the page's markup has come. */
export const arrivalWatchers = [];

/** Until the answer comes, a clause whose text is unchanged keeps what it had. */
export const markupOf = ({ id, text }) => (known.clauses[id]?.text === text ? known.clauses[id] : NONE);
export const arrived = () => known.arrival;

const tell = (clause) => clause && markupWatchers.forEach((watch) => watch(clause));

session.watchers.push(({ revision, page }) => {
  if (!page?.clauses.length) return;
  const [first, last] = [page.clauses[0].id, page.clauses.at(-1).id];
  const asked = `${revision} ${first} ${last}`;
  if (asked === known.asked) return;
  known.asked = asked;
  known.arrival = get("markup", { first, last }).then(
    (clauses) => {
      if (asked !== known.asked) return;
      known.clauses = clauses;
      arrivalWatchers.forEach((watch) => watch());
      tell(proof.passage);
    },
    // The poll reports a desk that has stopped, and reloads a page that has changed.
    () => {
      known.asked = "";
    },
  );
});
cursorWatchers.push(tell);
