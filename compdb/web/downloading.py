"""The route of the export dialog."""

from base64 import b64encode

from compdb.accounts.access import Right
from compdb.database.browsing import Record
from compdb.review.downloading import Choices
from compdb.review.filters import Filters
from compdb.web.routing import Call, Routes
from compdb.web.terms import review_of
from compdb.web.wording import for_page

routes = Routes()


@routes.post(Right.READ)
def export(call: Call, filters: Filters, choices: Choices) -> Record:
    """A file's `content` in Base64 and its `suffix`, with what it holds and what it leaves out."""
    file, reword = review_of(call).download(filters, choices), for_page(call.corpus.address)
    return {
        "content": b64encode(file.content).decode(),
        "suffix": file.suffix,
        "written": file.report.written,
        "more": file.more,
        "left_out": [{"term": s.term, "reason": reword(s.reason)} for s in file.report.skipped],
        "not_in_text": file.not_in_text,
        "untranslated": file.report.untranslated,
        "warnings": list(map(reword, file.report.warnings)),
    }
