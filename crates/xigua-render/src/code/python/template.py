"""A decision tree, exported by xigua. It needs Python 3.11 or later and nothing else.

Give `predict` a dict from column names to values, with None for a blank. The tree is NODES, at the end.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import NamedTuple


class Feature(NamedTuple):
    """How the cells of one column are read."""

    kind: str  # "number", "date", "time" or "category"
    blanks: frozenset[str]
    # Each category under its name, under its folded name if case does not matter, and under its number.
    categories: Mapping[str | float, str] = {}
    folds: bool = False


class Node(NamedTuple):
    """A leaf, or a question about a feature."""

    answer: str | float
    shares: Mapping[int, float]  # of the training rows, by position in CLASSES
    feature: str | None = None
    # (threshold, node if at most that, node if above), a node for each category, or one node for any value.
    known: tuple[float, int, int] | dict[str, int] | int = 0
    blank: Mapping[int, float] = {}  # the part of a row with a blank that goes to each node


def predict(row: Mapping[str, object]) -> str | float:
    """The class of the row, its number, or its date or time as text."""
    ends = _ends(row)
    if TARGET != "class":
        mean = 0.0
        for node, part in ends:
            mean += part * float(node.answer)
        return mean if TARGET == "number" else _written(mean)
    if len(ends) == 1:
        return ends[0][0].answer
    shares = _blend(ends)
    best = max(shares)
    # Within a millionth it is a tie, which goes to the first class.
    return next(name for name, share in zip(CLASSES, shares, strict=True) if share + 1e-6 >= best)


def predict_proba(row: Mapping[str, object]) -> dict[str, float]:
    """The probability of each class; empty if the tree predicts a number."""
    return dict(zip(CLASSES, _blend(_ends(row)), strict=True))


def _blend(ends: list[tuple[Node, float]]) -> list[float]:
    shares = [0.0] * len(CLASSES)
    for node, part in ends:
        for position, share in node.shares.items():
            shares[position] += part * share
    return shares


def _ends(row: Mapping[str, object]) -> list[tuple[Node, float]]:
    """The nodes at which the row ends, each with the part of the row that ends there."""
    values: dict[str, str | float | None] = {}
    ends = []
    pending = [(NODES[0], 1.0)]
    while pending:
        node, part = pending.pop()
        if node.feature is None:
            ends.append((node, part))
            continue
        if node.feature not in values:
            values[node.feature] = _read(node.feature, row[node.feature])
        value = values[node.feature]
        if value is None:
            pending += [(NODES[child], part * share) for child, share in reversed(list(node.blank.items()))]
        elif isinstance(node.known, tuple):
            threshold, low, high = node.known
            pending.append((NODES[low if float(value) <= threshold else high], part))
        elif isinstance(node.known, int):
            pending.append((NODES[node.known], part))
        elif value in node.known:
            pending.append((NODES[node.known[str(value)]], part))
        else:  # A value with no branch takes this node's answer.
            ends.append((node, part))
    return ends


def _read(name: str, cell: object) -> str | float | None:
    """The category or number that a cell means; None for a blank."""
    feature = FEATURES[name]
    if isinstance(cell, str) and feature.categories.get(cell) == cell:
        return cell
    text = re.sub(r"^[\s\u200b\ufeff]+|[\s\u200b\ufeff]+$", "", str(cell))
    if cell is None or text in feature.blanks:
        return None
    if feature.kind == "category":
        return _category(feature, text)
    try:
        if feature.kind != "number":
            return _milliseconds(text if feature.kind == "date" else "1970-01-01 " + text)
        number = _number(text, DECIMAL_MARK if isinstance(cell, str) else ".")
    except ValueError:
        raise ValueError(f"{name!r} must hold a {feature.kind}, not {cell!r}") from None
    return None if number in BLANK_NUMBERS else number


def _category(feature: Feature, text: str) -> str | None:
    if feature.categories.get(text) == text:
        return text
    folded = " ".join(text.split()).lower() if feature.folds else text
    if folded not in feature.categories and re.fullmatch(r"[+-]?([0-9]{1,15}(\.[0-9]*)?|\.[0-9]+)", text):
        return None if float(text) in BLANK_NUMBERS else feature.categories.get(float(text), text)
    return feature.categories.get(folded, text)


def _number(text: str, mark: str) -> float:
    """Reads numbers such as 1e3, 45% and $1,234.50."""
    separator = re.escape("," if mark == "." else ".")
    digits = re.sub(rf"[$€£¥￥\s]|{separator}(?=[0-9]{{3}}(?![0-9]))", "", text)
    return float(digits.replace(mark, ".").replace("%", "e-2"))


def _milliseconds(text: str) -> float:
    moment = datetime.fromisoformat(text)
    since = moment.replace(tzinfo=moment.tzinfo or UTC) - datetime(1970, 1, 1, tzinfo=UTC)
    return (since.days * 86_400 + since.seconds) * 1000 + since.microseconds // 1000


def _written(milliseconds: float) -> str:
    moment = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=milliseconds // 1)
    day, time = moment.date().isoformat(), moment.time().isoformat("milliseconds").removesuffix(".000")
    return {"date": day, "time": time}.get(TARGET, f"{day} {time}")


# The model.
TARGET = "class"
DECIMAL_MARK = "."
BLANK_NUMBERS: list[float] = []
CLASSES: list[str] = []
FEATURES: dict[str, Feature] = {}
NODES: list[Node] = []
