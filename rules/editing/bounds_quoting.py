"""Choose the words of the scan that a clause's `starts` and `ends` quote.

`stored` is what the file has already, which is kept if it still serves.
"""

from rules.edition.spans import squeeze, words

_QUOTED_WORDS = 4


def opening(scan: str, stored: str = "") -> str:
    if stored and squeeze(scan).startswith(squeeze(stored)):
        return stored
    return " ".join(words(scan)[:_QUOTED_WORDS])


def closing(scan: str, following: str, stored: str = "") -> str:
    """Enough last words that they, with the `following` clause's opening, occur nowhere sooner.

    >>> closing("He pays one to each, and she pays one to each,", "")
    'to each, and she pays one to each,'
    """
    if stored and not following and squeeze(scan).endswith(squeeze(stored)):
        return stored  # what follows is out of sight, and may be what settles it
    said, letters = words(scan), squeeze(scan + following)
    longer = (" ".join(said[-(_QUOTED_WORDS << n) :]) for n in range(len(said).bit_length()))
    for quote in filter(None, (stored, *longer)):
        joint = squeeze(quote + following)
        if letters.endswith(joint) and letters.find(joint) == len(letters) - len(joint):
            return quote
    return " ".join(said)
