"""Write a run's rows as a Parquet file. This needs the extra `parquet`."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from arro3.core import Array, DataType, RecordBatch, RecordBatchReader
from arro3.io import write_parquet

from ageofciv.lab.balance.sheets import Row

ROWS_AT_ONCE = 5000
_TYPES = {str: DataType.string(), int: DataType.int64(), float: DataType.float64()}


def write_parquet_file(path: Path, rows: Iterable[Row]) -> None:
    remaining = iter(rows)
    batches = list(map(_batch, iter(lambda: list(islice(remaining, ROWS_AT_ONCE)), [])))
    with path.open("wb") as file:
        reader = RecordBatchReader.from_batches(batches[0].schema, batches)
        write_parquet(reader, file, compression="snappy")


def _batch(rows: list[Row]) -> RecordBatch:
    return RecordBatch.from_pydict(
        {
            name: Array([row[name] for row in rows], _TYPES[type(sample)])
            for name, sample in rows[0].items()
        }
    )
