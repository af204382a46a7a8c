"""The `rulebook` command: thin commands over the packages beside this one."""

import gc


def main() -> None:
    """Run the command line."""
    from rules.cli.app import run  # late, so that importing `rules.cli` needs no Typer

    gc.set_threshold(100_000)  # a whole book is millions of objects, and few of them in cycles
    run()
