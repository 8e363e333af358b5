"""What every peer shares: the data, read by pyarrow, and the clock."""

import argparse
import contextlib
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas  # noqa: F401 (pyarrow would import it while the clock runs)
import pyarrow as pa
import pyarrow.csv

Figures = dict[str, Any]

STATUS = Path("/proc/self/status")


class Unsupported(Exception):
    pass


class Data:
    """Numeric columns as float64, categorical ones as float64 codes; NaN is missing."""

    def __init__(self, path: Path, regression: bool) -> None:
        options = pyarrow.csv.ConvertOptions(
            null_values=[""], strings_can_be_null=True, true_values=[], false_values=[]
        )
        table = pyarrow.csv.read_csv(path, convert_options=options)
        self.columns: list[Any] = []
        self.arity: list[int] = []  # 0: numeric
        for column in table.columns[:-1]:
            arity = 0
            if pa.types.is_string(column.type):
                encoded = column.combine_chunks().dictionary_encode()
                column, arity = encoded.indices, len(encoded.dictionary)
            self.columns.append(np.array(column.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)))
            self.arity.append(arity)
        target = table.columns[-1].combine_chunks()
        if regression:
            self.y, self.classes = np.array(target.cast(pa.float64()).to_numpy()), 0
        else:
            encoded = target.dictionary_encode()
            self.y, self.classes = np.array(encoded.indices.to_numpy()), len(encoded.dictionary)
        self.n, self.p = len(self.y), len(self.columns)

    def matrix(self, order: Any) -> Any:
        x = np.empty((self.n, self.p), np.float32, order="F")
        for j, column in enumerate(self.columns):
            x[:, j] = column
        self.columns = []  # so that peak_mb holds the data once
        return np.asarray(x, order=order)

    def score(self, predicted: Any) -> float:
        if self.classes:
            return float(np.mean(predicted.ravel() == self.y))
        return float(1 - np.mean((predicted.ravel() - self.y) ** 2) / np.var(self.y))


class Run:
    """The options of one run, and the figures it collects."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.depth, self.threads, self.rscript = args.max_depth, args.threads, args.rscript
        self.notes: list[str] = []
        self.result: Figures = {
            "peer": args.peer,
            "data": args.csv.stem,
            "max_depth": args.max_depth,
            "threads": args.threads,
        }

    @contextlib.contextmanager
    def timed(self, name: str) -> Iterator[None]:
        if name == "fit":
            with contextlib.suppress(OSError):
                STATUS.with_name("clear_refs").write_text("5")  # resets the peak resident size
        wall, cpu = time.perf_counter(), time.process_time()
        yield
        self.result[f"{name}_s"] = time.perf_counter() - wall
        if name == "fit":
            self.result["fit_cpu_s"] = time.process_time() - cpu
            with contextlib.suppress(OSError):
                self.result["peak_mb"] = int(re.findall(r"VmHWM:\s*(\d+)", STATUS.read_text())[0]) // 1024

    def note_ordinal(self, data: Data) -> None:
        if any(data.arity):
            self.notes.append("categories as ordered codes")
