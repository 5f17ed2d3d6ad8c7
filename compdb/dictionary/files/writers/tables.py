"""CSV, TSV and JSON Lines: everything about each row, in a form that imports again."""

import codecs
import csv
import json
from collections.abc import Sequence

from compdb.dictionary.files.cells import guard
from compdb.dictionary.files.records import ExportRow
from compdb.dictionary.files.writers.sheet import Sheet, plain_values
from compdb.dictionary.files.writers.target import Output


def write_jsonl(output: Output, rows: Sequence[ExportRow]) -> None:
    for row in rows:
        record = plain_values(row)
        record["fields"] = dict(row.fields)
        record["translations"] = [
            {"language": t.language, "translation": t.text, "usage": t.usage}
            for t in row.translations
        ]
        record["suggestions"] = [
            {
                "language": s.language,
                "translation": s.text,
                "confidence": s.confidence,
                "origin": s.origin,
            }
            for s in row.suggestions
        ]
        output.file.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")


def write_csv(output: Output, rows: Sequence[ExportRow]) -> None:
    _write_delimited(output, rows, ",")


def write_tsv(output: Output, rows: Sequence[ExportRow]) -> None:
    _write_delimited(output, rows, "\t")


def _write_delimited(output: Output, rows: Sequence[ExportRow], delimiter: str) -> None:
    sheet = Sheet.of(output, rows)
    header = sheet.text_header()
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(output.file), delimiter=delimiter)
    writer.writerow(map(guard, header))
    for row in rows:
        values = map(sheet.cells(row).get, header)
        writer.writerow([guard(value) if isinstance(value, str) else value for value in values])
