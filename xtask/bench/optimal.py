"""Proving the optimal tree, against pycontree. Both sides must reach the same number of errors."""

import json
import statistics
import sys
import time
from functools import partial
from pathlib import Path

import pandas as pd
from pycontree import ConTree
from sklearn.datasets import make_classification
from timing import Bench, Figures, duration, run, table
from workloads import named, significant, write_csv

TIME_LIMIT = 600
# A level more takes about a hundred times as long, so depth 4 is tried only where the peer's depth 3 is this quick.
QUICK_SECONDS = 2.0
# Rows, columns, classes, and how far apart the classes are.
GENERATED = [(500, 5, 2, 1.0), (1000, 6, 3, 2.0), (3000, 4, 2, 2.0), (2000, 12, 5, 1.5), (8000, 8, 2, 1.0)]


def generate(folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    for rows, columns, classes, distance in GENERATED:
        informative = max(columns // 2, 3)
        x, y = make_classification(
            rows,
            columns,
            n_informative=informative,
            n_redundant=1,
            n_classes=classes,
            class_sep=distance,
            random_state=0,
        )
        frame = pd.DataFrame(significant(x, 4)).add_prefix("x").assign(label=named("class", y))
        write_csv(frame, folder / f"{rows}x{columns}.csv")
    return folder


def ours(bench: Bench, path: Path, depth: int, threads: int) -> Figures:
    flags = ["--task", "classification", "--algorithm", "optimal", "--max-depth", depth, "--time-limit", TIME_LIMIT]
    figures = json.loads(run(bench.xigua, "train", path, *flags, "--threads", threads, "--json").stdout)
    if not figures["proven"]:
        sys.exit(f"xigua proved nothing on {path} at depth {depth}")
    return {"fit_s": figures["seconds"]["fit"], "errors": float(round(figures["rows"] * (1 - figures["train_score"])))}


def contree(path: Path, depth: int) -> Figures:
    frame = pd.read_csv(path)
    # Ranks give the same trees, and survive the peer's single precision.
    x, y = frame.iloc[:, :-1].rank(method="dense").to_numpy(), pd.factorize(frame.iloc[:, -1])[0]
    start = time.perf_counter()
    model = ConTree(max_depth=depth, time_limit=TIME_LIMIT).fit(x, y)
    seconds = time.perf_counter() - start
    if seconds >= TIME_LIMIT:
        sys.exit(f"pycontree proved nothing on {path} at depth {depth}")
    return {"fit_s": seconds, "errors": float((model.predict(x) != y).sum())}


def compare(bench: Bench, folder: Path | None) -> None:
    paths = sorted((folder or generate(bench.data / "optimal")).glob("*.csv")) or sys.exit(f"no CSV file in {folder}")
    rows, ratios = [], []
    for path in paths:
        for depth in [3, 4]:
            runs = [partial(ours, bench, path, depth, threads) for threads in [1, bench.threads]]
            peer, *sides = bench.in_turn(partial(contree, path, depth), *runs)
            if any(side["errors"] != peer["errors"] for side in sides):
                sys.exit(f"the optima differ on {path} at depth {depth}: {sides}, and pycontree {peer}")
            ratios.append([peer["fit_s"] / side["fit_s"] for side in sides])
            rows.append([f"{path.stem}, depth {depth}", f"{peer['errors']:.0f}", duration(peer["fit_s"])])
            for side, ratio in zip(sides, ratios[-1], strict=True):
                rows[-1] += [duration(side["fit_s"]), f"{ratio:.1f}x"]
            if peer["fit_s"] > QUICK_SECONDS:
                break
    one, many = (f"**{statistics.geometric_mean(column):.1f}x**" for column in zip(*ratios, strict=True))
    rows.append(["**Geometric mean**", "", "", "", one, "", many])
    table(
        ["Optimal tree", "Errors", "pycontree", "xigua, 1 thread", "Ratio", f"{bench.threads} threads", "Ratio"], rows
    )
