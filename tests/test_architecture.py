import ast
from pathlib import Path

import compdb

# A part may import those on earlier lines. A module is in the part with its longest prefix.
LAYERS = [
    {"errors", "notices"},
    {"runtime"},
    {"text.languages"},
    {"text.reading"},
    {"text.analysis"},
    {"text.counting", "dictionary.files"},
    {"text.matching", "text.aligning"},
    {"dictionary.glossary", "score.model", "suggest.model"},
    {"database.postgres"},
    {"database"},
    {"accounts"},
    {"engines"},
    {"dictionary"},
    {"suggest"},
    {"ingest", "score", "check"},
    {"admin", "review"},
    {"corpus"},
    {"web"},
    {"cli"},
    {"__init__", "__main__"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}


def part_of(module):
    return max((name for name in DEPTH if f"{module}.".startswith(f"{name}.")), key=len)


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_text_flows_one_way():
    root = Path(compdb.__file__).parent
    upward = []
    for path in set(root.rglob("*.py")) - {root / "text" / "__init__.py"}:
        module = ".".join(path.relative_to(root).with_suffix("").parts)
        own = part_of(module)
        for imported in imports(path):
            package, _, rest = imported.partition(".")
            if package == "compdb":
                is_allowed = part_of(rest) == own or DEPTH[part_of(rest)] < DEPTH[own]
            else:
                needs_database = package in ("psycopg", "sqlalchemy")
                is_allowed = not needs_database or DEPTH[own] >= DEPTH["database.postgres"]
            if not is_allowed:
                upward.append((module, imported))
    assert upward == []
