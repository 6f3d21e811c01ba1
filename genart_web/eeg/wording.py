"""Counts and lengths of time, in words for the visitor."""


def duration_text(seconds: float) -> str:
    """A length of time in words.

    >>> duration_text(45), duration_text(300), duration_text(25_230)
    ('45 s', '5 min', '7 h 00 min')
    """
    if seconds < 120:
        return f"{seconds:.3g} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes:02} min" if hours else f"{minutes} min"


def counted(count: int, noun: str) -> str:
    """A count with its noun.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"
