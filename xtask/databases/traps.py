"""Cells that a database or Python would read otherwise than `xigua predict`, if an export let it."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cases import Case, predicted, run, write


@dataclass(frozen=True)
class Trap:
    """A column in which each training value is a class of its own, and cells to score."""

    name: str
    training: list[str]
    kind: str
    cells: list[str]
    flags: str = ""
    header: str = "x"
    other_header: str = "note"  # Of a second column, which only the scored table has.
    separator: str = ","
    may_stop: bool = False


DAYS = [f"2024-01-0{day}" for day in range(1, 6)]
HOURS = [f"2024-01-02 {hour:02}:00:00" for hour in range(0, 24, 3)]
PLACES = ["New York", "Été", "Москва", "ΟΔΟΣ", "İzmir", "Straße"]
LONG = "long " * 30 + "line\nand another"
COMMAS = ["0,5", "2,5", "900,5", "2000,5"]

TRAPS = [
    Trap("a time of day for whole days", DAYS, "date-time", [f"{day} 15:00:00" for day in DAYS]),
    Trap("the last instant of a day", DAYS, "date-time", [f"{day} 23:59:59.999600" for day in DAYS]),
    Trap("instants", HOURS, "instant", [f"{hour}+08:00" for hour in HOURS]),
    Trap("instants for whole days", DAYS, "instant", [f"{day} 03:00:00+08:00" for day in DAYS]),
    Trap("day first", ["13/01/2024", "20/01/2024", "15/02/2024"], "category", ["01/02/2024"], may_stop=True),
    Trap("categories as decimals", ["2", "2.5", "10", "many"], "decimal", ["2.000", "2.500", "10.000", "3.000"]),
    Trap("codes that are one number", ["0117", "117", "A"], "category", ["0117", "117", "00117", "117.0"]),
    Trap("spacing", PLACES, "category", ["New\u00a0York", "new \t york", "\u2003Été\u200b", "NewYork"]),
    Trap("letter case", PLACES, "category", ["éTÉ", "МОСКВА", "Οδος", "İZMIR", "STRAßE", "ete", "izmir"]),
    Trap("decomposed accents", PLACES, "category", [unicodedata.normalize("NFD", name) for name in ["Été", "ÉTÉ"]]),
    Trap("a long line break", [LONG, "short", "other"], "category", [LONG, LONG.upper(), "short"]),
    Trap("decimal commas", COMMAS, "category", ["1,5", "0,4", "1500", "12%"], separator=";"),
    Trap("a point among commas", COMMAS, "category", ["1.500", "2,5"], separator=";", may_stop=True),
    Trap("decimals for commas", COMMAS, "comma-decimal", ["1,500", "0,400"], separator=";"),
    Trap("a comma among points", ["0.1", "0.2", "200.5"], "category", ["0,123"], may_stop=True),
    Trap("numbers as booleans", ["0", "1"], "boolean", ["0", "1"]),
    Trap("categories as booleans", ["0", "1"], "boolean", ["0", "1"], flags="--categorical x"),
    Trap("a spaced header", ["1.5", "2.5"], "number", ["1", "3"], header="Sepal  Length"),
    Trap("an earlier prediction", ["a", "b"], "category", ["a", "b"], other_header="prediction", may_stop=True),
]


def traps(xigua: Path, folder: Path, match: str) -> Iterator[Case]:
    table, model = folder / "trap.txt", folder / "model.json"
    for trap in (trap for trap in TRAPS if match in f"trap: {trap.name}"):
        rows = [[value, f"class{position}"] for position, value in enumerate(trap.training)]
        write(table, [[trap.header, "class"], *rows * 3], trap.separator)
        run(xigua, "train", table, "--algorithm", "id3", *trap.flags.split(), "-o", model)
        header, rows = [trap.header, trap.other_header], [[cell, "old"] for cell in trap.cells]
        write(table, [header, *rows], trap.separator)
        answers = predicted(xigua, model, table, len(header), False)
        yield Case(trap.name, xigua, model, header, [trap.kind, "category"], rows, answers, False, trap.may_stop)
