"""Moves whole columns between numpy and PostgreSQL as binary arrays, with no step for each row."""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray
from psycopg import Cursor, postgres
from psycopg.abc import Buffer, DumperKey
from psycopg.adapt import Dumper, Loader, PyFormat
from psycopg.pq import Format

_LAYOUTS = {"bool": "?", "int2": ">i2", "int4": ">i4", "int8": ">i8", "float8": ">f8"}
_BY_OID = {postgres.types[name].oid: layout for name, layout in _LAYOUTS.items()}
_BY_KIND = {"b": "bool", "i": "int8", "u": "int8", "f": "float8"}
# Dimensions, whether there are nulls, the elements' type, the length, the first index.
_HEADER = struct.Struct(">iiIii")


def _elements(layout: str) -> np.dtype[Any]:
    return np.dtype([("size", ">i4"), ("value", layout)])


class _ArrayDumper(Dumper):
    format = Format.BINARY

    def get_key(self, obj: NDArray[Any], format: PyFormat) -> DumperKey:
        return (self.cls, obj.dtype.type)

    def upgrade(self, obj: NDArray[Any], format: PyFormat) -> Dumper:
        typed = _ArrayDumper(self.cls)
        typed.oid = postgres.types[_BY_KIND[obj.dtype.kind]].array_oid
        return typed

    def dump(self, obj: NDArray[Any]) -> bytes:
        name = _BY_KIND[obj.dtype.kind]
        elements = np.empty(len(obj), _elements(_LAYOUTS[name]))
        elements["size"], elements["value"] = elements["value"].itemsize, obj
        return _HEADER.pack(1, 0, postgres.types[name].oid, len(obj), 1) + elements.tobytes()


class _ArrayLoader(Loader):
    format = Format.BINARY

    def load(self, data: Buffer) -> NDArray[Any]:
        _, has_nulls, oid = struct.unpack_from(">iiI", data)
        assert not has_nulls
        values = np.frombuffer(data[_HEADER.size :], _elements(_BY_OID[oid]))["value"]
        return values.astype({"b": bool, "i": np.int64, "f": np.float64}[values.dtype.kind])


def adapt_arrays(cursor: Cursor[Any]) -> None:
    cursor.adapters.register_dumper(np.ndarray, _ArrayDumper)
    for name in _LAYOUTS:
        cursor.adapters.register_loader(postgres.types[name].array_oid, _ArrayLoader)
