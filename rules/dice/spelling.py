"""The many ways to type one sign."""

import re
from string import ascii_lowercase, ascii_uppercase

DIE = "[dwкд]"  # English, German, and two in Russian
LETTER = r"[^\W\d_]"
HAS_DICE = re.compile(
    rf"(?:(?<!{LETTER})|(?<=[x½])){DIE}(?:[0-9%]|f\b)|[0-9½][dw]\b|[0-9]\s*d\s+[0-9]"
)

_FULL_WIDTH = {chr(code + 0xFEE0): chr(code).lower() for code in range(ord("!"), ord("~") + 1)}
_PLAIN = str.maketrans(
    _FULL_WIDTH
    | dict(zip(ascii_uppercase + "КД", ascii_lowercase + "кд", strict=True))
    | dict.fromkeys("−–—‐‑", "-")
    | {"×": "*", "·": "*", "÷": "/", "≦": "≤", "≧": "≥", "\u3000": " "}
)


def plain(typed: str) -> str:
    """One character for each one typed, so that an error can quote from the same place."""
    return typed.lower() if typed.isascii() else typed.translate(_PLAIN)
