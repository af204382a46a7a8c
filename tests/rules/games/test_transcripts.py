"""Stored games. A change in behaviour shows as a difference that can be read.

The saved games are in format 1, and must open in every later release: never rewrite them. After a
deliberate change of rule or wording, rewrite the transcripts with REWRITE_TRANSCRIPTS=1.
"""

import os
from pathlib import Path

import pytest

import rules

FOLDER = Path(__file__).parent / "transcripts"


@pytest.mark.parametrize("name", rules.game_names())
def test_a_stored_game_gives_its_stored_transcript(name):
    game = rules.load_game(FOLDER / f"{name}.json")
    lines = [f"{event!s:<84} {event.ground} ({event.citation.basis})" for event in game.events]
    told = "\n".join([*lines, f"Balances: {game.balances}", ""])
    transcript = FOLDER / f"{name}.txt"
    if os.environ.get("REWRITE_TRANSCRIPTS"):
        transcript.write_text(told, encoding="utf-8")
    assert game.is_over
    assert told == transcript.read_text(encoding="utf-8")
