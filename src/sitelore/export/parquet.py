"""Profiles as Parquet, with the nested schema that follows from the record types."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from os import PathLike
from typing import Any, BinaryIO

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq
from msgspec import Struct, inspect

from sitelore.model.profile import Profile

_ROWS_A_BATCH = 250  # as Python objects, which weigh many times what columns do
_BATCHES_A_GROUP = 20
_SCALARS = {
    inspect.BoolType: pa.bool_(),
    inspect.IntType: pa.int64(),
    inspect.FloatType: pa.float64(),
    inspect.StrType: pa.string(),
    inspect.LiteralType: pa.string(),
    inspect.EnumType: pa.string(),
}


def write_parquet(records: Iterable[Struct], out: BinaryIO, kind: type[Struct] = Profile) -> None:
    batches = _batches(iter(records), kind)
    with pq.ParquetWriter(out, schema(kind), compression="zstd") as writer:
        while group := list(islice(batches, _BATCHES_A_GROUP)):
            writer.write_table(pa.Table.from_batches(group))


def read_parquet(source: str | PathLike[str] | BinaryIO) -> Iterator[Profile]:
    with pq.ParquetFile(source) as file:
        for batch in file.iter_batches(_ROWS_A_BATCH):
            yield from msgspec.convert(batch.to_pylist(maps_as_pydicts="strict"), list[Profile])


@cache
def schema(kind: type[Struct] = Profile) -> Any:
    return pa.schema(_arrow_type(inspect.type_info(kind)))


def _batches(records: Iterator[Struct], kind: type[Struct]) -> Iterator[Any]:
    while rows := list(islice(records, _ROWS_A_BATCH)):
        yield pa.RecordBatch.from_pylist(msgspec.to_builtins(rows), schema(kind))


def _arrow_type(kind: inspect.Type) -> Any:
    match kind:
        case inspect.StructType():
            return pa.struct([(field.encode_name, _arrow_type(field.type)) for field in kind.fields])
        case inspect.CollectionType():
            return pa.list_(_arrow_type(kind.item_type))
        case inspect.DictType():
            return pa.map_(_arrow_type(kind.key_type), _arrow_type(kind.value_type))
        case inspect.UnionType():
            (present,) = (each for each in kind.types if not isinstance(each, inspect.NoneType))
            return _arrow_type(present)
    return _SCALARS[type(kind)]
