"""The ``ocr-fix`` command."""

from ocr_fix.cli.command import app

__all__ = ["main"]


def main() -> None:
    app(prog_name="ocr-fix")
