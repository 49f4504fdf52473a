"""How a batch tells where it stands."""

from .mined import MinedBatch
from .preview import Batch
from .rows import ADDED, MARKED


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def time_left(seconds_spent: float, words_done: int, words_left: int) -> str:
    if words_done < 5 or seconds_spent < 1:
        return ""
    seconds = seconds_spent / words_done * words_left
    if seconds > 90:
        return f"about {seconds / 60:.0f} minutes left"
    return f"about {max(5, 5 * round(seconds / 5))} seconds left"


def _share_known(batch: MinedBatch) -> str:
    mined, new = batch.mined, counted(len(batch.words), "new word")
    if not mined.total:
        return new
    now = mined.coverage(batch.learnt(tuple(MARKED.values())))
    after = mined.coverage(batch.learnt((*MARKED.values(), ADDED), ticked=True))
    later = f", and {after:.1%} with the chosen words" * (after > now)
    return f"You know {now:.1%} of this text{later}. {new}"


def summary(batch: Batch) -> str:
    words = counted(len(batch.words), "word")
    done = words if batch.searched == len(batch.words) else f"{batch.searched:,} of {words}"
    done = _share_known(batch) if isinstance(batch, MinedBatch) else done
    counts = {
        "to check": sum(row.ticked and bool(row.warnings) for row in batch.rows),
        "doubtful and unticked": sum(row.is_held_back for row in batch.rows),
        "skipped": sum(
            row.skipped and not row.is_held_back and (not row.word.key or not row.suggestion)
            for row in batch.rows
        ),
    }
    return ", ".join([done, *(f"{count:,} {what}" for what, count in counts.items() if count)])
