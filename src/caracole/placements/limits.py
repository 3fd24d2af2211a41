"""The limits that hold for every counting method, and the refusals that several of them give."""

from caracole.errors import LimitExceeded
from caracole.messages import Message
from caracole.runtime import Watch, allowance_for

DAY = 86_400
LONGEST_DAYS = 7
"""A job that is expected to take more CPU time than this is refused."""
LONGEST_SECONDS = LONGEST_DAYS * DAY

MOST_DIGITS = 4_000_000
"""One multiplication or printing of a longer number would keep Ctrl-C waiting for over a second."""


def digits_in(bits: int) -> int:
    return bits * 30103 // 100_000


def check_memory(need: int, watch: Watch) -> None:
    if need > (free := allowance_for(need, watch)):
        raise LimitExceeded(
            "The count would need about {need:bytes} of memory, and {free:bytes} is free.\nTry a smaller board.",
            need=need,
            free=free,
        )


def check_digits(digits: int, mend: Message) -> None:
    if digits > MOST_DIGITS:
        raise LimitExceeded(
            "The count has about {digits:,} digits, and the limit is {most:,}.\n{mend}",
            digits=digits,
            most=MOST_DIGITS,
            mend=mend,
        )


def too_many_days(days: int) -> Message:
    return Message("The count would take about {days:,} days, and the limit is {most}.", days=days, most=LONGEST_DAYS)


def with_board_that_fits(cause: Message, rows: int, cols: int) -> LimitExceeded:
    return LimitExceeded(
        "{cause}\nA board of up to about {rows}x{cols} would fit here.", cause=cause, rows=rows, cols=cols
    )


def no_method() -> LimitExceeded:
    return LimitExceeded("No method reaches this count.\nTry a smaller board, or fewer pieces.")
