// The page's image: zooming, and what an editor marks by drawing a box on it.
import { byId } from "../api.js";
import { addCommands } from "../commands.js";
import { zoom } from "../scan.js";
import { proof } from "../text.js";

addCommands("The page", [[["z"], "Zoom the page", zoom]]);
byId("zoom").onclick = () => {
  zoom();
  proof.focus();
};
