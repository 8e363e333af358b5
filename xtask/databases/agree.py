"""Checks that exported SQL and Python answer as `xigua predict` does. Run it with `cargo xtask databases`."""

import argparse
import math
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from cases import Case, cases
from engines import ENGINES


def fault(case: Case, result: Sequence[Sequence[Any]]) -> str | None:
    """What is wrong with an engine's result, if anything."""
    if len(result) != len(case.rows) or len(result[0]) != len(case.header) + 1:
        return f"{len(result)} rows of {len(result[0])} columns came back"
    for row, answer, (*_, found) in zip(case.rows, case.answers, result, strict=True):
        if case.is_regression:
            # A database may add the parts of a blended row in another order.
            agrees = isinstance(found, float) and math.isclose(found, float(answer), rel_tol=1e-12, abs_tol=1e-12)
        else:
            agrees = found == answer
        if not agrees:
            return f"{found!r} instead of {answer!r} for {row}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(prog="cargo xtask databases", description=__doc__)
    parser.add_argument("--xigua", type=Path, required=True)
    parser.add_argument("--match", default="", help="only the cases whose names hold this")
    parser.add_argument("--every-learner", action="store_true", help="try each on every table, not one on each")
    parser.add_argument("engines", nargs="+", choices=ENGINES)
    arguments = parser.parse_args()
    runs, seconds, faults = dict.fromkeys(arguments.engines, 0), dict.fromkeys(arguments.engines, 0.0), 0
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        engines = {name: stack.enter_context(ENGINES[name]()) for name in arguments.engines}
        for case in cases(arguments.xigua, folder, arguments.match, arguments.every_learner):
            for name, typed in [(name, typed) for name in engines for typed in (True, False)]:
                start = time.monotonic()
                try:
                    if (result := engines[name](case, typed)) is None:  # The engine cannot store these rows.
                        continue
                    problem = fault(case, result)
                except Exception as error:  # noqa: BLE001  Each driver has errors of its own.
                    problem = repr(error)
                runs[name] += 1
                seconds[name] += time.monotonic() - start
                if problem:
                    faults += 1
                    print(f"{name}, {case.name}, {'typed' if typed else 'text'}: {problem[:500]}", flush=True)
    for name, count in runs.items():
        print(f"{name}: {count} runs in {seconds[name]:.0f} s")
    print(f"{faults} disagreed")
    return int(faults > 0 or not all(runs.values()))


if __name__ == "__main__":
    sys.exit(main())
