"""Tells whoever started this program what it could not judge, since its exit status cannot."""

import os


def note(reason: str, what: str) -> None:
    """Adds a line to the file that NOT_JUDGED names, if it is set."""
    if path := os.environ.get("NOT_JUDGED"):
        with open(path, "a", encoding="utf-8") as file:
            file.write(f"{reason}\t{what}\n")
