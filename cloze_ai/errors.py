"""The failures that are shown to the user as they are."""

from .messages import tr


class ClozeError(Exception):
    """A failure whose message names the thing at fault and the cause, on one line.

    It takes a message of the catalogue and the values of its placeholders, as `tr` does.
    """

    def __init__(self, message: str, /, **arguments: object) -> None:
        super().__init__(tr(message, **arguments))


class Refused(ClozeError):
    """Work that may lose or spoil something. Nothing was changed, and `force` does it anyway."""


class Cancelled(ClozeError):
    """Raised by a progress callback to stop the work that called it."""

    def __init__(self) -> None:
        super().__init__(tr("Cancelled. Nothing was changed."))


def cause_of(error: OSError) -> str:
    """The system's words for an error. Windows has several for a missing file; this gives one."""
    if isinstance(error, FileNotFoundError):
        return tr("No such file or directory")
    return error.strerror or str(error)


def in_words(error: Exception) -> str:
    """An error as one line for the user, without the number and quotes of an `OSError`."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {cause_of(error)}" if error.filename else cause_of(error)
    return str(error)
