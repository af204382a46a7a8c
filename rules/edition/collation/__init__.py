"""Compare printings of one text. Standard library only, but for `correcting`.

`compare` and `Transcript` know only texts. `in_edition` puts them to use for an edition's clauses.
"""

from rules.edition.collation.comparison import Comparison, Variant, compare
from rules.edition.collation.transcript import Transcript

__all__ = ["Comparison", "Transcript", "Variant", "compare"]
