"""The colours and small parts of a tree's picture. Each part is placed by its middle, or text by its middle line."""

from typing import NamedTuple

from caracole.digits.strategies.tree import Fate
from caracole.errors import display_width
from caracole.render.svg import Element, element, number

TEXT_SIZE = 14
NODE_SIZE = 26
MARK_SIZE = 18

Point = tuple[float, float]


class Colours(NamedTuple):
    ink: str
    line: str
    paper: str


PLAIN = Colours("#263445", "#8494a7", "#ffffff")
FRUITFUL = Colours("#14633a", "#2f9e5f", "#e2f6e9")
FOLDED = Colours("#24518f", "#6c99d6", "#e8f0fc")
DEAD = Colours("#a8322a", "#e08b83", "#fdeeec")
UNUSED = Colours("#636f7e", "#bcc5d0", "#f3f5f8")
DERIVED = Colours("#7a4d00", "#dfa32b", "#fff3d1")

# On a square of side 18 about the origin.
_MARKS = {
    Fate.SOLVED: "M-6 0l4 5l8-10",
    Fate.FAILED: "M-5-5l10 10M-5 5l10-10",
    Fate.SKIPPED: "M-5 0h10",
    Fate.FOLDED: "M-8 0L8-7V7z",
    Fate.CUT: "M-3.5-3L8 5M-3.5 3L8-5M-3.2-4.5a2.6 2.6 0 1 0 0 .1M-3.2 4.5a2.6 2.6 0 1 0 0 .1",
}


def text_width(text: str, size: float = TEXT_SIZE) -> float:
    """Guess generously how wide a text is, since the reader's fonts are not known."""
    return size * sum(
        1 if display_width(c) > 1 else 0.32 if c in " ,.il" else 0.74 if c.isupper() else 0.6 for c in text
    )


def node_width(label: str) -> float:
    return max(NODE_SIZE, text_width(label) + 16)


def size_to_fit(name: str, size: float) -> float:
    """Shrink a long name to the width of a square."""
    return size * NODE_SIZE / max(NODE_SIZE, text_width(name, size))


def text(x: float, y: float, words: str, ink: str, size: float = TEXT_SIZE, **attributes: str) -> Element:
    return element("text", words, x=x, y=y + 0.36 * size, fill=ink, font_size=size, **attributes)


def node(x: float, y: float, label: str, colours: Colours, *, square: bool = False) -> Element:
    """Draw a digit that is tried in a ring, and one that is worked out in a square."""
    width = NODE_SIZE if square else node_width(label)
    outline = element(
        "rect",
        x=x - width / 2,
        y=y - NODE_SIZE / 2,
        width=width,
        height=NODE_SIZE,
        rx=4 if square else NODE_SIZE / 2,
        fill=colours.paper,
        stroke=colours.line,
        stroke_width=1.5,
    )
    size = size_to_fit(label, TEXT_SIZE) if square else TEXT_SIZE
    return element("g", outline, text(x, y, label, colours.ink, size, text_anchor="middle", font_weight="600"))


def twig(start: Point, end: Point, colours: Colours, *, level_from: float, dashed: bool = False) -> Element:
    """Draw a curve that has reached its height by `level_from`, so that it passes behind no other digit."""
    x, y, far_x, far_y, level, bend = map(number, (*start, *end, level_from, (start[0] + level_from) / 2))
    return element(
        "path",
        d=f"M{x} {y}C{bend} {y} {bend} {far_y} {level} {far_y}H{far_x}",
        fill="none",
        stroke=colours.line,
        stroke_width=3 if colours is FRUITFUL else 1.5,
        stroke_dasharray="4 4" if dashed else None,
    )


def mark(x: float, y: float, fate: Fate, colours: Colours) -> Element:
    """Draw how a branch ends: a tick, a cross, a dash, a fan or scissors."""
    return element(
        "path",
        d=_MARKS[fate],
        transform=f"translate({number(x)} {number(y)})",
        fill=colours.paper if fate is Fate.FOLDED else "none",
        stroke=colours.ink,
        stroke_width=2.6 if fate is Fate.SOLVED else 1.5,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
