"""Carry JavaScript modules in an import map, since a page on the disk cannot fetch them."""

from pathlib import Path
from urllib.parse import quote

# Base64 would add a third to every page. None of these can end a URL, a string or a script.
_SAFE = " !$&'()*+,-./:;=>[]^`{|}"


def embedded_modules(folder: Path, prefix: str) -> dict[str, str]:
    """A `data:` URL for each module in a folder, under its name with the prefix.

    They must import each other by those names, since no path is relative to a `data:` URL.
    """
    urls = {}
    for path in sorted(folder.glob("[!.]*.js")):
        # The comment gives the module its name in a browser's debugger.
        source = f"{path.read_text('utf-8')}//# sourceURL={path.name}\n"
        urls[prefix + path.name] = f"data:text/javascript,{quote(source, _SAFE)}"
    return urls
