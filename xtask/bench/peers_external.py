"""The peers that run in R or Java. They print their figures as JSON."""

import importlib.metadata
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.csv
from peer_run import Data, Figures, Run, Unsupported

HERE = Path(__file__).parent


def external(command: list[Any], scratch: str) -> Figures:
    environment = dict(os.environ, OPENBLAS_NUM_THREADS="1", WEKA_HOME=str(scratch))
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, env=environment, check=False)
    if done.returncode:
        lines = [line for line in done.stderr.splitlines() if "netlib" not in line]  # Weka's start-up warnings
        sys.exit(f"{command[0]} ended with status {done.returncode}: {' '.join(lines)[:600]}")
    return dict(json.loads(done.stdout.splitlines()[-1]), exact=True)


def write_columns(data: Data, path: Path) -> list[Any]:
    """Write the columns for Java, as little-endian doubles with the target last, and return the arguments that describe them."""
    with open(path, "wb") as f:
        for column in data.columns + [data.y]:
            column.astype("<f8").tofile(f)
    data.columns = []
    return [path, data.n, ",".join(map(str, data.arity + [data.classes]))]


def require_plain_classification(data: Data, run: Run) -> None:
    if not data.classes:
        raise Unsupported("no regression")
    if run.depth:
        raise Unsupported("no depth limit")


def j48(data: Data, run: Run) -> Figures:
    require_plain_classification(data, run)
    run.notes.append("gain ratio; 2 rows a leaf; unpruned; midpoint thresholds")
    jars = Path(str(importlib.metadata.distribution("python_weka_wrapper3").locate_file("weka/lib/*")))
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["javac", "-proc:none", "-cp", jars, "-d", scratch, HERE / "Fit.java"], check=True)
        java = [
            "java",
            "-XX:+UseSerialGC",
            "-Xms1g",
            "-XX:MaxRAMPercentage=40",
            "-cp",
            f"{scratch}{os.pathsep}{jars}",
            "Fit",
        ]
        return external(java + write_columns(data, Path(scratch, "columns")), scratch)


def c50(data: Data, run: Run) -> Figures:
    require_plain_classification(data, run)
    run.notes.append("gain ratio; 2 rows a leaf; pruned; fit includes parsing text and scoring the rows")
    declarations, table = ["y."], {}
    for name, column, arity in [
        *zip(map("x{}".format, range(data.p)), data.columns, data.arity, strict=True),
        ("y", data.y, data.classes),
    ]:
        declarations.append(f"{name}: {','.join(map(str, range(arity))) or 'continuous'}.")
        table[name] = pa.array(column, from_pandas=True).cast(pa.string()).fill_null("?")
    with tempfile.TemporaryDirectory() as scratch:
        script, names, rows = (Path(scratch, name) for name in ("fit.R", "names", "rows"))
        script.write_text((HERE / "prelude.R").read_text() + (HERE / "c50.R").read_text())
        names.write_text("\n".join(declarations) + "\n")
        pyarrow.csv.write_csv(
            pa.table(table), rows, pyarrow.csv.WriteOptions(include_header=False, quoting_style="none")
        )
        return external([run.rscript, script, names, rows, data.n], scratch)
