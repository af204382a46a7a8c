"""`python -m rules` is the `rulebook` command."""

from rules.cli import main

if __name__ == "__main__":
    main()
