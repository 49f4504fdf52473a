"""The words for where an audit stands."""

from ..messages import tr, tr_n
from .audit import Audit

NO_MODEL = tr("This language has no model that can tell a fair gap, so no card is blamed for one.")


def audit_summary(audit: Audit) -> str:
    checked = audit.checked.copy()
    alone = sum(one.diagnosis.is_left_alone for one in checked)
    weak = sum(one.needs_help for one in checked)
    texts = [
        tr_n("{count} card checked", "{count} cards checked", len(checked) - alone),
        tr_n("{count} needs help", "{count} need help", weak),
        tr_n("{count} left alone", "{count} left alone", alone) if alone else "",
    ]
    return ", ".join(filter(None, texts))
