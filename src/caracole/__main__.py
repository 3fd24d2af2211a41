"""`python -m caracole` is the command."""

from caracole.cli import main

if __name__ == "__main__":
    main()
