"""What an import tells the user."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..files.drop_reasons import DropReason, list_reasons
from ..messages import tr, tr_n


@dataclass(frozen=True)
class ImportReport:
    name: str
    kept: int
    """How many sentences or entries are new."""
    total: int
    dropped: Mapping[DropReason, int] = field(default_factory=dict)
    warning: str = ""
    kind: str = "corpus"
    translated: int = 0
    """How many sentences that were there already have got a translation."""

    def with_warning(self, warning: str) -> "ImportReport":
        return replace(self, warning=f"{self.warning} {warning}".strip())

    def _kept(self) -> str:
        name, kept, total = self.name, self.kept, self.total
        if self.kind == "dictionary":
            return tr_n(
                "{name}: kept {count} entry.", "{name}: kept {count} entries.", kept, name=name
            )
        if kept == total:
            return tr_n(
                "{name}: kept {count} sentence.", "{name}: kept {count} sentences.", kept, name=name
            )
        return tr_n(
            "{name}: kept {count} sentence, {total:,} in all.",
            "{name}: kept {count} sentences, {total:,} in all.",
            kept,
            name=name,
            total=total,
        )

    def summary(self) -> str:
        if self.kind == "model" and self.kept:
            return tr("{name}: installed.", name=self.name)
        if self.kind == "model":
            return tr("{name}: in your library already.", name=self.name)
        sentences = [self._kept()]
        if count := self.translated:
            sentences.append(tr("Translations for sentences that were there: {n:,}.", n=count))
        if self.dropped:
            sentences.append(tr("Dropped: {reasons}.", reasons=list_reasons(self.dropped)))
        return " ".join([*sentences, self.warning]).strip()
