"""What the games say of the books' claims. Reading the figures needs only the standard library."""

from rules.study.findings.readings import reading_figure

__all__ = ["reading_figure"]
