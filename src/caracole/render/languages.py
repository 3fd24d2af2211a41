"""The languages that Caracole speaks.

English is the text of the `Message` templates. Another language is a folder in `locales/` of TOML files, each line of
which maps an English template to its translation.
"""

import os
import sys
from functools import cache

from caracole.errors import InvalidInput
from caracole.messages import Wording

LANGUAGES = ("en", "zh")


def wording_for(language: str) -> Wording:
    """Return the wording of the command line and of pictures, which count squares and steps from 1."""
    if language not in LANGUAGES:
        raise InvalidInput("There is no language {name}.\nChoose {known:or}.", name=language, known=LANGUAGES)
    return Wording(translations(language), origin=1)


@cache
def translations(language: str) -> dict[str, str]:
    """Return a language's templates, keyed by the English ones."""
    if language == "en":
        return {}
    import tomllib
    from pathlib import Path

    files = sorted((Path(__file__).parent / "locales" / language).glob("*.toml"))
    return {english: other for file in files for english, other in tomllib.loads(file.read_text("utf-8")).items()}


def locale_language() -> str:
    """Return the user's language if Caracole speaks it, else English."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    code = (next(filter(None, settings), None) or _windows_locale())[:2].lower()
    return code if code in LANGUAGES else "en"


def _windows_locale() -> str:
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""
