"""Text of any length as a stream of blocks, none of which ends inside a number or a square's name."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from caracole.errors import InvalidInput
from caracole.integers import plain_characters
from caracole.runtime.files import likely_encodings, tidy

BLOCK = 1 << 18  # bytes or characters
_LONGEST_WORD = 64
_NEXT_NAME = re.compile(r"(?<=[0-9])[^0-9]")
_ASCII_TWINS = {
    **dict.fromkeys(range(0x2500, 0x2580), "|"),  # box drawing
    **dict.fromkeys(map(ord, "→⇒⟶➔➜➡"), ">"),
    **dict.fromkeys(map(ord, "–—−"), "-"),
    **dict.fromkeys(map(ord, "“”‘’\xa0\u2009\u202f\u3000"), " "),
    **dict(zip(map(ord, "、【】·"), ",[].", strict=True)),
}


def decoded(pieces: Iterator[bytes]) -> Iterator[str]:
    """Decode in the encoding that the first piece shows. A bad byte turns into a character that no notation has."""
    first = next(pieces, b"")
    decoder = codecs.getincrementaldecoder(_encoding_of(first))(errors="replace")
    yield from map(decoder.decode, chain([first], pieces))
    yield decoder.decode(b"", final=True)


def pieces_of(text: str) -> Iterator[str]:
    return (text[start : start + BLOCK] for start in range(0, len(text), BLOCK))


def blocks_of(pieces: Iterable[str]) -> Iterator[str]:
    """Cut long text between words, with plain signs and line feeds. Short text is one block."""
    held = ""
    for piece in pieces:
        if piece and len(held) >= BLOCK // 4:
            cut = _last_break(held)
            yield _plain(held[:cut])
            held = held[cut:]
        held += piece
    yield _plain(held)


def _encoding_of(start: bytes) -> str:
    for encoding in (*likely_encodings(start), "latin-1"):  # with the last, only a title can come out wrong
        try:
            text = codecs.getincrementaldecoder(encoding)().decode(start)
        except UnicodeError:
            continue
        if "\0" not in text:
            return encoding
    raise InvalidInput(
        "The input is neither text nor a .npy file.\nSave the tour as plain text or CSV; a picture can't be checked."
    )


def _last_break(text: str) -> int:
    for separator in "\n\r ,":
        if cut := text.rfind(separator, len(text) // 2) + 1:
            return cut
    name = _NEXT_NAME.search(text, max(0, len(text) - _LONGEST_WORD))
    return name.end() - 1 if name else len(text)


def _plain(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii() and "\x1b" not in text and "\x1a" not in text:  # far quicker than what follows
        return text
    return plain_characters(tidy(text)).translate(_ASCII_TWINS)
