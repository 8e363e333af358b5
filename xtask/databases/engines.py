"""Running an export on each engine. A driver is imported only when its engine is asked for."""

import math
import os
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

import servers
from cases import Case, write

Cell = str | float | Decimal | date | time | None
# Takes a case, and whether columns have their own types or are all text. Gives the rows of the result.
Engine = Callable[[Case, bool], Sequence[Sequence[Any]] | None]

# Sessions are in this zone, so that an export that depends on theirs is caught.
ZONE = "Asia/Shanghai"
TYPES = {
    "boolean": "BOOLEAN",
    "number": "DOUBLE PRECISION",
    "date": "DATE",
    "date-time": "TIMESTAMP",
    "instant": "TIMESTAMPTZ",
    "time": "TIME",
    "decimal": "DECIMAL(9, 3)",
    "comma-decimal": "DECIMAL(9, 3)",
    "category": "TEXT",
}
READERS: dict[str, Callable[[str], Cell]] = {
    "number": lambda text: float(text.replace("%", "e-2")),
    "date": date.fromisoformat,
    "date-time": datetime.fromisoformat,
    "instant": datetime.fromisoformat,
    "decimal": Decimal,
    "comma-decimal": lambda text: Decimal(text.replace(",", ".")),
    "time": time.fromisoformat,
    "category": str,
    "boolean": lambda text: text.lower() in ("yes", "1"),
}


def cells(case: Case, kinds: list[str]) -> list[list[Cell]]:
    """The rows as a loader would store them in columns of these kinds."""

    def stored(text: str, kind: str) -> Cell:
        if not text or (kind != "category" and text.strip() in ("", "?", "NA")):
            return None
        return READERS[kind](text if kind == "category" else text.strip())

    return [[stored(text, kind) for text, kind in zip(row, kinds, strict=True)] for row in case.rows]


def kinds_of(case: Case, typed: bool, kept_as_text: Sequence[str] = ()) -> list[str]:
    return [kind if typed and kind not in kept_as_text else "category" for kind in case.kinds]


def columns(case: Case, kinds: list[str], quote: str, names: dict[str, str]) -> str:
    quoted = [quote + name.replace(quote, quote * 2) + quote for name in case.header]
    return ", ".join(f"{name} {names[kind]}" for name, kind in zip(quoted, kinds, strict=True))


def has_infinity(case: Case) -> bool:
    rows = cells(case, case.kinds)
    return any(isinstance(cell, float) and math.isinf(cell) for row in rows for cell in row)


def create(cursor: Any, case: Case, kinds: list[str], definition: str) -> list[list[Cell]]:
    """Makes an empty table, and gives the rows that belong in it."""
    cursor.execute("DROP TABLE IF EXISTS data")
    cursor.execute(f"CREATE TABLE data (row_position INTEGER, {definition})")
    return [[position, *row] for position, row in enumerate(cells(case, kinds))]


def sql(case: Case, dialect: str, typed: bool) -> str:
    """Half of the runs try the plain query, and half the one with all columns."""
    return case.export("sql", "--dialect", dialect, *(case.flags if typed else []))


def scored(cursor: Any, case: Case, dialect: str, typed: bool) -> list[Any]:
    cursor.execute(sql(case, dialect, typed))
    # PostgreSQL stores a row wherever it fits. The others must keep the order.
    return [row[1:] for row in (sorted if dialect == "postgres" else list)(cursor.fetchall())]


def fill(cursor: Any, case: Case, kinds: list[str], definition: str, mark: str) -> None:
    rows = create(cursor, case, kinds, definition)
    cursor.executemany(f"INSERT INTO data VALUES ({', '.join([mark] * len(rows[0]))})", rows)


@contextmanager
def python() -> Iterator[Engine]:
    def score(case: Case, typed: bool) -> list[list[Any]]:
        kinds = kinds_of(case, typed)
        module: dict[str, Any] = {}
        exec(case.export("python"), module)  # noqa: S102

        def added(row: dict[str, Cell]) -> list[Any]:
            more = [*module["predict_proba"](row).values(), module["predict_node"](row)] if typed else []
            return [module["predict"](row), *more]

        return [[*row, *added(dict(zip(case.header, row, strict=True)))] for row in cells(case, kinds)]

    yield score


@contextmanager
def sqlite() -> Iterator[Engine]:
    def score(case: Case, typed: bool) -> Any:
        if not typed and has_infinity(case):
            return None
        kinds = kinds_of(case, typed, ["date", "date-time", "instant", "time"])
        cursor = sqlite3.connect(":memory:").cursor()
        fill(cursor, case, kinds, columns(case, kinds, '"', TYPES), "?")
        return scored(cursor, case, "sqlite", typed)

    sqlite3.register_adapter(Decimal, str)
    yield score


@contextmanager
def duckdb() -> Iterator[Engine]:
    from duckdb import connect

    def score(case: Case, typed: bool) -> Any:
        kinds = kinds_of(case, typed)
        # Inserting the rows one by one would take longer than the query.
        file = case.model.with_name("load.txt")
        write(file, create(connection, case, kinds, columns(case, kinds, '"', TYPES)))
        options = r"FORMAT csv, AUTO_DETECT false, HEADER false, NEW_LINE '\r\n'"
        connection.execute(f"COPY data FROM ? ({options})", [str(file)])
        return scored(connection, case, "duckdb", typed)

    with connect() as connection:
        connection.execute(f"SET TimeZone = '{ZONE}'")
        yield score


@contextmanager
def postgres() -> Iterator[Engine]:
    from psycopg import connect

    def score(case: Case, typed: bool) -> Any:
        kinds = kinds_of(case, typed)
        fill(connection.cursor(), case, kinds, columns(case, kinds, '"', TYPES), "%s")
        return scored(connection.cursor(), case, "postgres", typed)

    with (
        servers.postgres() as folder,
        connect(host=str(folder), port=5432, user="xigua", dbname="postgres", autocommit=True) as connection,
    ):
        connection.execute(f"SET jit = off; SET TimeZone = '{ZONE}'")
        yield score


@contextmanager
def mysql() -> Iterator[Engine]:
    from pymysql import connect

    def score(case: Case, typed: bool) -> Any:
        # Its export refuses text with a zone. The driver drops the zone of an instant, which is the session's.
        if has_infinity(case) or (not typed and "instant" in case.kinds):
            return None
        kinds, types = kinds_of(case, typed), TYPES | {"date-time": "DATETIME(6)", "instant": "TIMESTAMP"}
        fill(cursor, case, kinds, columns(case, kinds, "`", types), "%s")
        return scored(cursor, case, "mysql", typed)

    with servers.mysql() as socket, connect(unix_socket=str(socket), user="root", autocommit=True) as connection:
        cursor = connection.cursor()
        cursor.execute("CREATE DATABASE xigua")
        cursor.execute("USE xigua")
        cursor.execute("SET time_zone = '+08:00'")
        yield score


@contextmanager
def spark() -> Iterator[Engine]:
    from pyspark.sql import SparkSession

    def score(case: Case, typed: bool) -> Any:
        kinds = kinds_of(case, typed, ["time"])
        names = TYPES | {"number": "DOUBLE", "date-time": "TIMESTAMP_NTZ", "instant": "TIMESTAMP", "category": "STRING"}
        session.createDataFrame(cells(case, kinds), columns(case, kinds, "`", names)).createOrReplaceTempView("data")
        return session.sql(sql(case, "spark", typed)).collect()

    os.environ |= {"PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}
    with tempfile.TemporaryDirectory() as folder:
        settings = {"spark.ui.enabled": False, "spark.ui.showConsoleProgress": False, "spark.sql.warehouse.dir": folder}
        with SparkSession.builder.master("local[1]").config(map=dict(settings)).getOrCreate() as session:
            session.conf.set("spark.sql.session.timeZone", ZONE)
            session.sparkContext.setLogLevel("OFF")
            yield score


ENGINES: dict[str, Callable[[], AbstractContextManager[Engine]]] = {
    engine.__name__: engine for engine in [python, sqlite, duckdb, postgres, mysql, spark]
}
