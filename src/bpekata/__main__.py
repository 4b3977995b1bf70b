"""Lets `python -m bpekata` stand for the `bpekata` command."""

from bpekata.cli import main

if __name__ == "__main__":
    main()
