"""Runs the exports that come as JSON on stdin, and prints the answers of Python and SQLite for each."""

import ast
import json
import sqlite3
import sys
from typing import Any


def score(case: dict[str, Any]) -> list[list[list[object]]]:
    # JSON has no infinity, so a number comes as its text in a list.
    rows = [[float(cell[0]) if isinstance(cell, list) else cell for cell in row] for row in case["rows"]]
    module: dict[str, Any] = {}
    exec(case["python"], module)  # noqa: S102
    ast.literal_eval(case["dict"])
    database = sqlite3.connect(":memory:")
    columns = ", ".join('"' + name.replace('"', '""') + '"' for name in case["columns"])
    database.execute(f"CREATE TABLE data ({columns})")
    database.executemany("INSERT INTO data VALUES (?, ?, ?, ?)", rows)

    def by_python(cells: list[object]) -> list[object]:
        row = dict(zip(case["columns"], cells, strict=True))
        return [module["predict"](row), *module["predict_proba"](row).values(), module["predict_node"](row)]

    def by_sqlite(query: str) -> list[list[object]]:
        try:
            return [list(row[4:]) for row in database.execute(query)]
        except sqlite3.OperationalError as error:
            return [[str(error)]]

    return [[by_python(row) for row in rows], by_sqlite(case["full_sql"]), by_sqlite(case["sql"])]


json.dump([score(case) for case in json.load(sys.stdin.buffer)], sys.stdout)
