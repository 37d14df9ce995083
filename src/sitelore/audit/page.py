"""Takes from one page's text what the audit of its site will need."""

from sitelore.audit.support import missing_words
from sitelore.model.audit import PageAudit
from sitelore.model.document import Document


def examine(document: Document) -> PageAudit:
    return PageAudit(missing_words(document, document.text) if document.declared.keywords else ())
