"""The `rulebook` command: thin commands over the packages beside this one."""


def main() -> None:
    """Run the command line."""
    from rules.cli.app import run  # late, so that importing `rules.cli` needs no Typer

    run()
