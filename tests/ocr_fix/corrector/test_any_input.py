from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocr_fix import apply_edits, correct
from ocr_fix.corrector.chunks import LINE_BREAK

PIECES = (
    *[
        "le",
        "la",
        "de",
        "il",
        "que",
        "les",
        "cartes",
        "caries",
        "cbaque",
        "(jue",
        "jou",
        "eur",
        "etait",
        "a",
        "l'",
        "qu’il",
        "ﬁn",
        "œil",
        "cceur",
        "ſa",
    ],
    *[
        "PIQ",
        "3o7",
        "12",
        "&",
        ",",
        ".",
        ";",
        "-",
        "—",
        "¬",
        "»",
        "«",
        "(",
        ")",
        "*",
        "é",
        "́",
        "\xad",
        "\ufeff",
        "\u200b",
        "\x00",
        "�",
        "İ",
        "ß",
        "字",
        "😀",
    ],
    *[" "] * 12,
    *(
        "\n",
        "\r\n",
        "\n\n",
        "\f",
        "-\n",
        "- ",
        "-\n\n14 JEU\n\n",
        "\n\n15\n\n",
        "\t",
        "\xa0",
        "\x85",
    ),
)
TEXTS = st.text(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=60).map("".join)


def check(text, **options):
    result = correct(text, **options)
    assert apply_edits(text, result.edits) == result.text
    both = sorted(result.edits + result.suggestions, key=lambda edit: edit.start)
    assert all(first.end <= second.start for first, second in pairwise(both))
    for edit in both:
        assert text[edit.start : edit.end] == edit.before != edit.after
        assert 0 <= edit.confidence <= 1
    chances = [doubt.chance for doubt in result.doubts]
    assert chances == sorted(chances, reverse=True)
    spans = sorted((doubt.start, doubt.end) for doubt in result.doubts)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))
    for doubt in result.doubts:
        word = result.text[doubt.start : doubt.end]
        assert word == word.strip() != ""
        assert 0 < doubt.chance <= 1
        assert len({word, *doubt.readings}) == len(doubt.readings) + 1 <= 6
    return result


@settings(max_examples=200, derandomize=True, deadline=None)
@given(TEXTS, st.sampled_from([0, 0.5, 0.95]), st.lists(TEXTS, max_size=2))
def test_the_edits_rebuild_the_output(text, threshold, words):
    result = check(text, threshold=threshold, words=words, watch=words, known=[*pairwise(words)])
    assert all(edit.confidence >= threshold for edit in result.edits)
    assert all(edit.confidence < threshold for edit in result.suggestions)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(TEXTS)
def test_keeping_the_layout_keeps_every_line(text):
    result = check(text, threshold=0, keep_layout=True)
    assert LINE_BREAK.findall(result.text) == LINE_BREAK.findall(text)


@pytest.mark.parametrize(
    ("piece", "times"),
    [
        ("", 1),
        (" \n", 100_000),
        ("?!… ;", 2_000),
        ("a", 1_000_000),
        ("l'été,", 170_000),
        ("-", 1_000_000),
        ("\u0301", 50_000),
        ("漢字 かな ", 2_000),
        ("de-\n", 3_000),
        ("1\n\n", 5_000),
    ],
    ids=lambda value: ascii(value),
)
def test_extreme_input_comes_through(piece, times):
    assert bool(check(piece * times).text) == bool(piece)
