"""Put old spelling into today's, by general rules and a lexicon. Standard library only."""

from ocr_fix.modern.text import modernize

__all__ = ["modernize"]
