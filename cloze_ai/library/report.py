"""What an import tells the user."""

from dataclasses import dataclass, field


def reasons(dropped: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {reason}" for reason, count in dropped.items())


@dataclass(frozen=True)
class ImportReport:
    name: str
    kept: int
    """New sentences or entries."""
    total: int
    dropped: dict[str, int] = field(default_factory=dict)
    """How many, by reason."""
    warning: str = ""
    kind: str = "corpus"
    translated: int = 0
    """Sentences that were there already, and have got a translation."""

    def summary(self) -> str:
        if self.kind == "model":
            return f"{self.name}: {'installed' if self.kept else 'in your library already'}."
        one, many = ("sentence", "sentences") if self.kind == "corpus" else ("entry", "entries")
        text = f"{self.name}: kept {self.kept:,} {one if self.kept == 1 else many}"
        text += f", {self.total:,} in all." if self.total != self.kept else "."
        if self.translated:
            text += f" Translations for sentences that were there: {self.translated:,}."
        if self.dropped:
            text += f" Dropped: {reasons(self.dropped)}."
        return f"{text} {self.warning}".strip()
