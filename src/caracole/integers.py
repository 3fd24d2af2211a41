"""Integers of any length, to and from text."""

import re
import unicodedata

MOST_DIGITS = 10_000
# Python refuses str() and int() past a process-wide number of digits, which may be set as low as 640.
_ALWAYS_ALLOWED_DIGITS = 600
_SUPERSCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_INTEGER = re.compile(
    r"(?P<sign>[-+]?)(?P<whole>[0-9]+(?:_[0-9]+)*|[0-9]{1,3}(?:,[0-9]{3})+)"
    r"(?:(?:\.(?P<decimals>[0-9]+))?e\+?(?P<zeros>[0-9]{1,9})|(?:\^|\*\*)(?P<power>[0-9]{1,9}))?"
    r"(?P<offset>[-+][0-9]{1,99})?"
)


def decimal_text(number: int) -> str:
    """Write an integer in decimal, however long it is.

    >>> len(decimal_text(2**20000))
    6021
    """
    if number.bit_length() < 3 * _ALWAYS_ALLOWED_DIGITS:
        return str(number)
    from flint import fmpz

    return str(fmpz(number))


def decimal_value(digits: str) -> int:
    """Read a string of decimal digits, however long it is."""
    if len(digits) < _ALWAYS_ALLOWED_DIGITS:
        return int(digits)
    from flint import fmpz

    return int(fmpz(digits))


def plain_characters(text: str) -> str:
    """Replace full-width and other variant characters by plain ones, keeping powers as powers.

    >>> plain_characters("６ｘ10⁹")
    '6x10^9'
    """
    marked = _SUPERSCRIPTS.sub(lambda power: "^" + power[0], text)
    return unicodedata.normalize("NFKC", marked).replace("−", "-")


def integer_in(text: str) -> int | None:
    """Read a whole number exactly, or return None if the text is none or has over MOST_DIGITS digits.

    >>> [integer_in(text) for text in ("1e18", "10^9+7", "2.5e3", "1,000", "-4", "2.5")]
    [1000000000000000000, 1000000007, 2500, 1000, -4, None]
    """
    words = " ".join(plain_characters(text).lower().split())
    match = len(words) <= 2 * MOST_DIGITS and _INTEGER.fullmatch(re.sub(r" ?([-+^]|\*\*) ?", r"\1", words))
    if not match or (match["offset"] and not (match["zeros"] or match["power"])):
        return None
    decimals = (match["decimals"] or "").rstrip("0")
    digits = re.sub("[_,]", "", match["whole"]) + decimals
    value, zeros, power = decimal_value(digits), int(match["zeros"] or 0) - len(decimals), int(match["power"] or 1)
    if zeros < 0 or max(len(digits) + zeros, (value.bit_length() - 1) * power * 3 // 10) > MOST_DIGITS:
        return None
    size: int = value**power * 10**zeros
    number = (-size if match["sign"] == "-" else size) + int(match["offset"] or 0)
    return number if number.bit_length() < 3 * MOST_DIGITS or abs(number) < 10**MOST_DIGITS else None
