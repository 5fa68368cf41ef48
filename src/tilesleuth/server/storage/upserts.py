"""Writing many rows in one statement, whether they are new or not."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table


class Upsert(NamedTuple):
    """A row to insert, or to put in place of the one that has its primary key."""

    table: Table
    row: Any
    """A named tuple whose fields are columns. The values go to the driver as they are, so JSON must be text."""


def write_all(connection: Connection, upserts: Iterable[Upsert]) -> None:
    """Write rows with one statement for each SQL table, in the order in which the tables first appear."""
    by_table = defaultdict(list)
    for table, row in upserts:
        by_table[table].append(row)
    placeholder = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    for table, rows in by_table.items():
        statement = _statement(table, rows[0]._fields, len(rows), placeholder)
        connection.exec_driver_sql(statement, tuple(chain.from_iterable(rows)))


@lru_cache(maxsize=1024)
def _statement(table: Table, fields: tuple[str, ...], count: int, placeholder: str) -> str:
    """SQL that both databases read alike. SQLAlchemy would compile such a statement anew for every call."""
    columns = [f'"{field}"' for field in fields]
    key = [f'"{column.name}"' for column in table.primary_key]
    values = ", ".join([f"({', '.join([placeholder] * len(columns))})"] * count)
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns if column not in key)
    return (
        f'INSERT INTO "{table.name}" ({", ".join(columns)}) VALUES {values} '
        f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}"
    )
