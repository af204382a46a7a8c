"""Ask the games questions. Importing this loads only the bots, and only the standard library."""

from rules.study.bots import BOT_KINDS, Bot, make_bot

__all__ = ["BOT_KINDS", "Bot", "make_bot"]
