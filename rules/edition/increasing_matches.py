"""Choose, among the places where two texts agree, those that keep the order of both."""

from bisect import bisect_left


def longest_rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most pairs that are in order in the second text too."""
    tops: list[int] = []
    before: list[int] = []
    for n, (_, j) in enumerate(pairs):
        pile = bisect_left(tops, j, key=lambda top: pairs[top][1])
        before.append(tops[pile - 1] if pile else -1)
        tops[pile : pile + 1] = [n]
    chain = []
    n = tops[-1] if tops else -1
    while n >= 0:
        chain.append(pairs[n])
        n = before[n]
    return chain[::-1]
