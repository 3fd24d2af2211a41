"""A small builder of SVG pictures.

Text and attribute values are always escaped, so what users type stays text. Pictures are styled
by presentation attributes alone, so a page with a strict Content-Security-Policy can embed them.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from html import escape

FONTS = "'Noto Sans', 'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif"

_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Value = str | int | float | None


@dataclass(frozen=True)
class Element:
    """One element of a picture. `str()` gives its markup."""

    tag: str
    attributes: Mapping[str, Value]
    children: tuple[Element | str, ...]

    def __str__(self) -> str:
        return "".join(self._markup())

    def _markup(self) -> Iterator[str]:
        yield f"<{self.tag}"
        for name, value in self.attributes.items():
            if value is not None:
                yield f' {name}="{_escaped(value if isinstance(value, str) else number(value))}"'
        if not self.children:
            yield "/>"
            return
        yield ">"
        for child in self.children:
            yield _escaped(child) if isinstance(child, str) else str(child)
        yield f"</{self.tag}>"


def element(tag: str, /, *children: Element | str, **attributes: Value) -> Element:
    """Make an element. A child that is a string is text, never markup.

    `stroke_width` is written `stroke-width` and `class_` is written `class`. An attribute whose
    value is None is left out.
    """
    named = {name.rstrip("_").replace("_", "-"): value for name, value in attributes.items()}
    return Element(tag, named, children)


def document(width: float, height: float, children: Iterable[Element], *, title: str, **attributes: Value) -> str:
    """Write a whole picture, fit for a UTF-8 file or a page. Screen readers speak its title."""
    defaults: dict[str, Value] = {
        "xmlns": "http://www.w3.org/2000/svg",
        "width": width,
        "height": height,
        "viewBox": f"0 0 {number(width)} {number(height)}",
        "role": "img",
        "font_family": FONTS,
    }
    return f"{element('svg', element('title', title), *children, **defaults | attributes)}\n"


def number(value: float) -> str:
    """Write a coordinate briefly, with at most two decimals."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _escaped(text: str) -> str:
    return escape(_FORBIDDEN_IN_XML.sub("", text))
