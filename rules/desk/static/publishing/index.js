// The outline of games, what is published, and the preview of the site.
import { addCommands } from "../commands.js";
import { VIEWS } from "../overview.js";
import { outline } from "./outline.js";
import { togglePreview } from "./preview.js";

VIEWS.outline = outline;
addCommands("Publish", [[["V"], "Show or hide the site’s page for this clause", togglePreview, "Preview"]]);
