"""Knight's tours: which boards have one, and building them."""

from caracole.tours.find import find_tour
from caracole.tours.tour import Tour

__all__ = ["Tour", "find_tour"]
