"""The command line: it reads input, calls the library and shows the result."""

from caracole.cli.process import main

__all__ = ["main"]
