"""The tables, in schema `compdb_internal`. `migrations/` creates them.

Fixed-width columns come first, widest first, so that the large tables waste no padding.
"""

from importlib import import_module
from pkgutil import iter_modules

from compdb.database.tables.columns import metadata

__all__ = ["metadata"]

for _topic in iter_modules(__path__):
    import_module(f"{__name__}.{_topic.name}")
