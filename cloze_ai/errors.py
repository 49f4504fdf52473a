"""The failures that are shown to the user as they are."""


class ClozeError(Exception):
    """A failure whose message names the thing at fault and the cause, on one line."""


class Cancelled(ClozeError):
    """Raised by a progress callback to stop the work that called it."""

    def __init__(self) -> None:
        super().__init__("Cancelled. Nothing was changed.")


def in_words(error: Exception) -> str:
    """Without the number and quotes of an `OSError`."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
