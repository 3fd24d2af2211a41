"""Checking a tour that anyone wrote. Nothing here comes from the builders, so it is a second opinion on them too."""

from caracole.tours.verifying.verdict import Verdict
from caracole.tours.verifying.verify import verify_tour

__all__ = ["Verdict", "verify_tour"]
