"""How a batch tells where it stands."""

from .preview import Batch


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def time_left(seconds_spent: float, words_done: int, words_left: int) -> str:
    if words_done < 5 or seconds_spent < 1:
        return ""
    seconds = seconds_spent / words_done * words_left
    if seconds > 90:
        return f"about {seconds / 60:.0f} minutes left"
    return f"about {max(5, 5 * round(seconds / 5))} seconds left"


def summary(batch: Batch) -> str:
    words = counted(len(batch.words), "word")
    done = words if batch.searched == len(batch.words) else f"{batch.searched:,} of {words}"
    counts = {
        "to check": sum(bool(row.warnings) for row in batch.rows),
        "skipped": sum(row.skipped for row in batch.rows),
    }
    return ", ".join([done, *(f"{count:,} {what}" for what, count in counts.items() if count)])
