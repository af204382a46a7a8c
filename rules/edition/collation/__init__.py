"""Compare printings of one text.

`compare` and `Transcript` know only texts. `clause_variants` applies them to an edition.
"""

from rules.edition.collation.comparison import Comparison, Variant, compare
from rules.edition.collation.transcript import Transcript

__all__ = ["Comparison", "Transcript", "Variant", "compare"]
