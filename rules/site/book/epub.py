"""Finish the EPUB that Sphinx has written."""

import io
import re
import zipfile
from pathlib import Path

SIGNATURE = "Exported by Historical Rulebook"


def signed(path: Path, year: int | None) -> bytes:
    """The same book with our signature, and without the time, so that equal books are equal."""
    data = io.BytesIO()
    with zipfile.ZipFile(path) as built, zipfile.ZipFile(data, "w") as packed:
        packed.comment = SIGNATURE.encode()
        for entry in built.infolist():
            content = built.read(entry)
            if entry.filename.endswith(".opf"):
                content = _dated(content.decode(), year).encode()
            packed.writestr(zipfile.ZipInfo(entry.filename), content, entry.compress_type)
    return data.getvalue()


def _dated(package: str, year: int | None) -> str:
    """EPUB requires a date of last change. That of publication is given only if it is known."""
    year = year if year and 1000 <= year <= 9999 else None
    package = re.sub("<dc:date>.*?</dc:date>", f"<dc:date>{year}</dc:date>" * bool(year), package)
    return re.sub(r'(?<="dcterms:modified">)[^<]*', f"{year or 1980}-01-01T00:00:00Z", package)
