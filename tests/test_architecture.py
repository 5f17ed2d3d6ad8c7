import ast
from pathlib import Path

import compdb

# A package may import those on earlier lines.
LAYERS = [
    {"batching", "byte_column", "errors", "notices"},
    {"downloads", "languages", "workers"},
    {"compiled"},
    {"reading"},
    {"analysis"},
    {"termfiles", "counting"},
    {"matching", "aligning"},
    {"model", "bilingual"},
    {"judging"},
    {"postgres"},
    {"store"},
    {"dictionary"},
    {"suggesting"},
    {"ingest", "rescoring", "checking"},
    {"admin"},
    {"corpus"},
    {"review"},
    {"cli"},
    {"__init__", "__main__"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)


def test_text_flows_one_way():
    root = Path(compdb.__file__).parent
    upward = []
    for path in root.rglob("*.py"):
        own = path.relative_to(root).parts[0].removesuffix(".py")
        for package, *rest in imports(path):
            if package == "compdb" and rest and rest[0] != own and DEPTH[rest[0]] >= DEPTH[own]:
                upward.append((path.name, rest[0]))
            if package in ("psycopg", "sqlalchemy") and DEPTH[own] < DEPTH["postgres"]:
                upward.append((path.name, package))
    assert upward == []
