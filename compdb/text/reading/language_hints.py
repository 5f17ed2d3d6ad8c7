"""The language codes that people put in the names of files and folders."""

import re
from pathlib import Path

from compdb.text.languages.tags import find_language

# "de", "app_de", "app.pt-BR"; but not the "it" of "do-it".
_FINAL_CODE = re.compile(r"(?:^|[._]|-(?=..[-_]))([a-z]{2}(?:[-_](?:[A-Z]{2}|[A-Z][a-z]{3}))?)$")


def language_in_name(path: Path) -> str:
    """The tag in `de.po`, `app_pt_BR.ts` or `de/LC_MESSAGES/app.po`; else empty."""
    name = path.parent.parent.name if path.parent.name == "LC_MESSAGES" else path.stem
    code = _FINAL_CODE.search(name)
    return (code and find_language(code[1])) or ""
