// The page's image: zooming, its lines above the text, and what an editor marks by drawing a box on it.
import { byId } from "../api.js";
import { keys } from "../session.js";
import { rowWatchers, tool } from "../text.js";
import { drawBox } from "./drawing.js";
import { showFigures } from "./figures.js";
import { linesButton, showLines, toggleLines } from "./lines.js";
import { askWhatItIs } from "./marking.js";
import { STEP, toggleZoom, zoomBy, zoomTo } from "./zoom.js";

const markBox = () => drawBox(askWhatItIs);

// These work on a page with no clause too, so they do not go through addCommands.
keys.add("The page", [
  [["z"], "Zoom in on the word, or back out", toggleZoom],
  [["+", "=", "-"], "Zoom in or out by a step", (key) => zoomBy(key === "-" ? 1 / STEP : STEP)],
  [["0"], "Fit the page’s width", () => zoomTo(1)],
  [["v"], "Show each printed line above its text", toggleLines],
  [["b"], "Draw a box round a missed line, a figure or a table", markBox],
]);

const named = (button, name) => Object.assign(button, { ariaLabel: name, title: name });
byId("page-tools").append(
  tool("Draw a box", markBox, "b"),
  linesButton,
  named(
    tool("−", () => zoomBy(1 / STEP)),
    "Zoom out",
  ),
  Object.assign(tool("Zoom", toggleZoom, "z"), { id: "zoom" }),
  named(
    tool("+", () => zoomBy(STEP)),
    "Zoom in",
  ),
);
rowWatchers.push(showLines, showFigures);
