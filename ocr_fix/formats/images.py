"""Page images, read by Tesseract."""

import os
import re
import shutil
import subprocess

from ocr_fix.formats.document import InputError

SECONDS_ALLOWED = 3600
"""For one file, which as a TIFF may hold many pages."""

# Tesseract takes whatever is not an image for a list of files to open, so the test is strict.
_IMAGE = re.compile(
    rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|II\*\x00|MM\x00\*|GIF8[79]a|RIFF....WEBP"
    rb"|\x00\x00\x00\x0cjP  \r\n\x87\n|\xff\x4f\xff\x51|BM....\x00{4}"
    rb"|P[4-6]\n(?:#[^\n]*\n)*\d+\s\d+\n",
    re.DOTALL,
)
HOW_TO_INSTALL = (
    "Install it with `sudo apt install tesseract-ocr tesseract-ocr-fra` (Debian, Ubuntu) or "
    "`brew install tesseract tesseract-lang` (macOS); "
    "for Windows see https://tesseract-ocr.github.io/tessdoc/Installation.html"
)


def is_image(data: bytes) -> bool:
    return len(data) > 12 and bool(_IMAGE.match(data))


def has_tesseract() -> bool:
    return shutil.which("tesseract") is not None


def recognize(image: bytes, name: str) -> str:
    """The text of an image, with a form feed between its pages."""
    if not has_tesseract():
        raise InputError(f"{name}: reading a page image needs Tesseract. {HOW_TO_INSTALL}")
    try:
        run = subprocess.run(
            ["tesseract", "stdin", "stdout", "-l", "fra"],
            input=image,
            capture_output=True,
            timeout=SECONDS_ALLOWED,
            env={"OMP_THREAD_LIMIT": "1", **os.environ},  # its threads only slow each other
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise InputError(f"{name}: Tesseract did not finish: {error}") from None
    complaint = run.stderr.decode(errors="replace").strip()
    if "Failed loading language" in complaint:
        raise InputError(f"{name}: Tesseract lacks its French data. {HOW_TO_INSTALL}")
    if run.returncode or (not run.stdout.strip() and re.search("Error|failed", complaint)):
        cause = complaint.partition("\n")[0] or f"exit status {run.returncode}"
        raise InputError(f"{name}: the image is damaged or cut short (Tesseract: {cause})")
    return run.stdout.decode(errors="replace").replace("\r\n", "\n").removesuffix("\f")
