"""Cuts font/XiguaSans-Regular.otf out of Noto Sans CJK. See README.md for how to run it."""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

OUTPUT = Path(__file__).parent / "font" / "XiguaSans-Regular.otf"
SIMPLIFIED_CHINESE_FACE = 2
BLOCKS = [
    (0x0020, 0x052F),  # Latin, Greek and Cyrillic
    (0x1E00, 0x1EFF),  # Vietnamese
    (0x2000, 0x22FF),  # punctuation, currencies, arrows and mathematics
    (0x2460, 0x27BF),  # circled numbers, shapes and check marks
    (0x3000, 0x30FF),  # CJK punctuation and kana
    (0xFF00, 0xFFEF),  # full-width forms
]
NAMES = {1: "Xigua Sans", 3: "XiguaSans-Regular", 4: "Xigua Sans Regular", 6: "XiguaSans-Regular"}


def characters() -> set[int]:
    """All of GBK, and whatever the font has of the blocks."""
    gbk = {code for code in range(0x80, 0x10000) if chr(code).encode("gbk", "ignore")}
    return gbk.union(*(range(first, last + 1) for first, last in BLOCKS))


def main(source: str) -> None:
    """Writes the subset under a name of its own, so that it is never taken for the whole font."""
    font = TTFont(source, fontNumber=SIMPLIFIED_CHINESE_FACE, recalcTimestamp=False)
    options = subset.Options(layout_features=["kern"], hinting=False, notdef_outline=True, name_IDs=["*"])
    options.drop_tables += ["BASE", "VORG", "vhea", "vmtx"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=characters())
    subsetter.subset(font)
    for record in font["name"].names:
        record.string = NAMES.get(record.nameID, record.string)
    font["CFF "].cff.fontNames = [NAMES[6]]
    font.save(OUTPUT)


if __name__ == "__main__":
    main(sys.argv[1])
