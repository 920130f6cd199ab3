#!/usr/bin/python3
"""Writes the small outline fonts of tests/fixtures/outline. Needs Debian's python3-fonttools."""
import struct
import zlib
from pathlib import Path
from typing import Any

from fontTools import cffLib, fontBuilder, ttLib  # type: ignore[import]
from fontTools.misc import psCharStrings  # type: ignore[import]
from fontTools.pens import ttGlyphPen  # type: ignore[import]
from fontTools.ttLib.tables import sbixGlyph, sbixStrike  # type: ignore[import]
from fontTools.varLib import builder as variations  # type: ignore[import]

FOLDER = Path(__file__).resolve().parents[1] / "tests" / "fixtures" / "outline"
Box = tuple[int, int, int, int]


def glyph(box: Box | None) -> Any:
    pen = ttGlyphPen.TTGlyphPen(None)
    if box:
        left, bottom, right, top = box
        pen.moveTo((left, bottom))
        for corner in (left, top), (right, top), (right, bottom):
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def start(family: str, style: str, boxes: dict[str, Box | None], weight: int = 400) -> Any:
    """A font of rectangles on an em of 1000, whose own missing glyph is blank."""
    boxes = {".notdef": None, **boxes}
    builder = fontBuilder.FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder(list(boxes))
    builder.setupCharacterMap({ord(name): name for name in boxes if len(name) == 1})
    builder.setupGlyf({name: glyph(box) for name, box in boxes.items()})
    builder.setupHorizontalMetrics({name: (1000, box[0] if box else 0) for name, box in boxes.items()})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": style, "fullName": f"{family} {style}"})
    builder.setupOS2(usWeightClass=weight)
    builder.setupPost()
    builder.font["head"].created = builder.font["head"].modified = 3_800_000_000
    builder.font.recalcTimestamp = False
    return builder


def colored() -> None:
    """A is red on the left and blue on the right; B is COLR version 1 only; I is plain.

    C is as A, but has the text's colour on the right.
    """
    builder = start("Colored", "Regular", {"A": (0, 0, 800, 800), "B": None, "I": (100, 0, 300, 800),
                                           "left": (0, 0, 400, 800), "right": (400, 0, 800, 800), "C": None})
    builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1)]])
    solid = {"Format": 2, "PaletteIndex": 0, "Alpha": 1}
    builder.setupCOLR({"A": [("left", 0), ("right", 1)], "C": [("left", 0), ("right", 0xFFFF)],
                       "B": {"Format": 10, "Glyph": "left", "Paint": solid}})
    builder.save(FOLDER / "colored.ttf")


def painted() -> None:
    """COLR version 1. Each letter tries other paints, and Z contains itself."""
    def solid(index: int, alpha: float = 1) -> Any:
        return {"Format": 2, "PaletteIndex": index, "Alpha": alpha}

    def shape(name: str, paint: Any) -> Any:
        return {"Format": 10, "Glyph": name, "Paint": paint}

    def gradient(kind: int, extend: str, **fields: float) -> Any:
        stops = [{"StopOffset": offset, "PaletteIndex": offset, "Alpha": 1} for offset in (1, 0)]
        line = {"Extend": extend, "ColorStop": stops}
        return shape("square", {"Format": kind, "ColorLine": line, **fields})

    def moved(kind: int, **fields: Any) -> Any:
        return {"Format": kind, "Paint": shape("corner", solid(0)), **fields}

    def blend(mode: str) -> Any:
        return {"Format": 32, "CompositeMode": mode, "SourcePaint": shape("square", solid(2)),
                "BackdropPaint": {"Format": 11, "Glyph": "A"}}

    centre = {"centerX": 400, "centerY": 400}
    paints = {
        "A": {"Format": 1, "Layers": [shape("left", solid(0)), shape("corner", solid(1, 0.5))]},
        "B": gradient(4, "reflect", x0=0, y0=0, x1=400, y1=0, x2=0, y2=100),
        "C": gradient(6, "repeat", x0=400, y0=400, r0=0, x1=400, y1=400, r1=200),
        "D": gradient(8, "pad", startAngle=0, endAngle=180, **centre),
        "E": moved(12, Transform={"xx": 1, "yx": 0, "xy": 0, "yy": 2, "dx": 600, "dy": 0}),
        "F": moved(14, dx=300, dy=500),
        "G": moved(22, scale=0.5, **centre),
        "H": moved(26, angle=90, **centre),
        "I": moved(28, xSkewAngle=0, ySkewAngle=45),
        "J": blend("src_in"),
        "K": blend("screen"),
        "L": shape("left", moved(16, scaleX=1.5, scaleY=1)),
        "M": solid(1),
        "N": blend("hsl_hue"),
        "O": blend("hsl_saturation"),
        "P": blend("hsl_color"),
        "Q": blend("hsl_luminosity"),
        "Z": {"Format": 11, "Glyph": "Z"},
    }
    boxes: dict[str, Box | None] = {"square": (0, 0, 800, 800), "left": (0, 0, 400, 800),
                                    "corner": (0, 0, 200, 200)}
    builder = start("Painted", "Regular", {**dict.fromkeys(paints), **boxes})
    builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1), (0, 0.5, 0, 1)]])
    builder.setupCOLR(paints, clipBoxes={"M": (100, 100, 500, 500)})
    builder.save(FOLDER / "painted.ttf")


def moving() -> None:
    """COLR's variable paints, each of which differs at weight 900."""
    def shape(name: str, paint: Any) -> Any:
        return {"Format": 10, "Glyph": name, "Paint": paint}

    rows: list[int] = []

    def by(*deltas: int) -> dict[str, int]:
        rows.extend(deltas)
        return {"VarIndexBase": len(rows) - len(deltas)}

    one = 1 << 14
    red = {"Format": 2, "PaletteIndex": 0, "Alpha": 1}
    corner = shape("corner", red)
    stops = [{"StopOffset": 0, "PaletteIndex": 0, "Alpha": 1, "VarIndexBase": 0xFFFFFFFF},
             {"StopOffset": 1, "PaletteIndex": 0, "Alpha": 1, **by(-one // 2, -one)}]
    line = {"ColorLine": {"ColorStop": stops}, "x0": 0, "y0": 0, "x1": 400, "y1": 0, "x2": 0, "y2": 100}
    matrix = {"xx": 1, "yx": 0, "xy": 0, "yy": 1, "dx": 0, "dy": 0, **by(0, 0, 0, 0, 400 << 16, 0)}
    paints = {
        "A": shape("square", {**red, "Format": 3, **by(-one // 2)}),
        "B": shape("square", {"Format": 5, **line, **by(0, 0, 400, 0, 0, 0)}),
        "C": {"Format": 13, "Paint": corner, "Transform": matrix},
        "D": {"Format": 15, "Paint": corner, "dx": 0, "dy": 0, **by(100, 500)},
        "E": {"Format": 27, "Paint": corner, "angle": 0, "centerX": 0, "centerY": 0,
              **by(one // 2, 400, 400)},
        "F": red,
    }
    clips = {"F": (0, 0, 200, 200, *by(0, 0, 600, 0).values())}
    boxes: dict[str, Box | None] = {"square": (0, 0, 800, 800), "corner": (0, 0, 200, 200)}
    builder = start("Moving", "Regular", {**dict.fromkeys(paints), **boxes})
    builder.setupFvar([("wght", 400, 400, 900, "Weight")], [])
    builder.setupGvar({})
    builder.setupCPAL([[(1, 0, 0, 1)]])
    regions = variations.buildVarRegionList([{"wght": (0, 1, 1)}], ["wght"])
    store = variations.buildVarStore(regions, [variations.buildVarData([0], [[row] for row in rows[::-1]])])
    backward = variations.buildDeltaSetIndexMap(range(len(rows))[::-1])
    builder.setupCOLR(paints, varStore=store, varIndexMap=backward, clipBoxes=clips)
    builder.save(FOLDER / "moving.ttf")


def variable() -> None:
    """The stem of I is 200 wide at weight 400, and a unit wider for each unit of weight."""
    builder = start("Stems", "Regular", {"I": (100, 0, 300, 800)})
    builder.setupFvar([("wght", 400, 400, 900, "Weight")],
                      [{"location": {"wght": 900}, "stylename": "Black"}])
    moves = [(0, 0), (0, 0), (500, 0), (500, 0), (0, 0), (500, 0), (0, 0), (0, 0)]
    variation = ttLib.getTableModule("gvar").TupleVariation({"wght": (0, 1, 1)}, moves)
    builder.setupGvar({"I": [variation]})
    builder.save(FOLDER / "variable.ttf")


def overlapping() -> None:
    """I is one stem drawn twice: flagged so in one font, and unflagged in a variable one."""
    for name in "flagged", "unflagged":
        builder = start("Twice", "Regular", {"I": (125, 0, 325, 800)})
        pen = ttGlyphPen.TTGlyphPen(None)
        for _ in range(2):
            glyph((125, 0, 325, 800)).draw(pen, None)
        twice = builder.font["glyf"]["I"] = pen.glyph()
        if name == "flagged":
            twice.flags[0] |= ttLib.getTableModule("glyf").flagOverlapSimple
        else:
            builder.setupFvar([("wght", 400, 400, 900, "Weight")], [])
            builder.setupGvar({})
        builder.save(FOLDER / f"overlap-{name}.ttf")


def collection() -> None:
    """A bold face and then its regular, whose kerning is in a kern table alone."""
    bold = start("Bars", "Bold", {"I": (100, 0, 700, 800)}, weight=700)
    regular = start("Bars", "Regular", {"I": (100, 0, 300, 800), "L": (100, 0, 700, 200)})
    regular.font["name"].setName("条", 1, 3, 1, 0x804)
    pairs = ttLib.getTableModule("kern").KernTable_format_0()
    pairs.coverage, pairs.kernTable = 1, {("L", "I"): -300}
    kern = regular.font["kern"] = ttLib.newTable("kern")
    kern.version, kern.kernTables = 0, [pairs]
    both = ttLib.TTCollection()
    both.fonts = [bold.font, regular.font]
    both.save(FOLDER / "collection.ttc")


def family() -> None:
    """Faces that could each pass for the last one's bold. The stem of I tells them apart."""
    faces = ttLib.TTCollection()
    for style, weight, width, stem in [("Narrow Bold", 700, 3, 300), ("Black", 900, 5, 800),
                                       ("Bold", 700, 5, 600), ("Narrow", 400, 3, 100),
                                       ("Regular", 400, 5, 200)]:
        face = start("Widths", style, {"I": (100, 0, 100 + stem, 800)}, weight).font
        face["OS/2"].usWidthClass = width
        faces.fonts.append(face)
    faces.save(FOLDER / "family.ttc")


def png(side: int, claimed_side: int = 0) -> bytes:
    """Red, above blue at half strength."""
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rows = b"".join(b"\0" + color * side for color in (b"\xff\0\0\xff", b"\0\0\xff\x80")
                    for _ in range(side // 2))
    header = struct.pack(">II5B", *[claimed_side or side] * 2, 8, 6, 0, 0, 0)
    bodies = b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, bodies))


def add_strikes(builder: Any, strikes: dict[int, dict[str, bytes]]) -> None:
    table = builder.font["sbix"] = ttLib.newTable("sbix")
    for size, pictures in strikes.items():
        table.strikes[size] = sbixStrike.Strike(ppem=size)
        table.strikes[size].glyphs = {name: sbixGlyph.Glyph(name, graphicType="png ", imageData=picture)
                                      for name, picture in pictures.items()}


def pictures() -> None:
    """A is a picture in each strike, B in the largest alone, and I an outline. V and W are too large."""
    builder = start("Pictures", "Regular", {**dict.fromkeys("ABVW"), "I": (100, 0, 300, 800)})
    add_strikes(builder, {10: {"A": png(8), "W": png(2, 330)}, 40: {"A": png(32), "W": png(2, 1320)},
                          300: {"A": png(240), "B": png(240), "V": png(2, 1500), "W": png(2, 9900)}})
    builder.save(FOLDER / "pictures.ttf")


def costly() -> None:
    """W is as wide as real glyphs get. Each other letter asks for too much in its own way."""
    nest = [f"nest{level}" for level in range(30)]
    builder = start("Costly", "Regular", {
        **dict.fromkeys([*"ABCDE", *nest]), "V": (-16500, 0, 16000, 800), "W": (0, 0, 12000, 800),
        "vast": (0, 0, 20000, 20000)})
    for outer, inner in zip(["E", *nest], nest):
        pen = ttGlyphPen.TTGlyphPen(builder.font["glyf"])
        for _ in range(2):
            pen.addComponent(inner, (1, 0, 0, 1, 0, 0))
        whole = builder.font["glyf"][outer] = pen.glyph()
        whole.xMin = whole.yMin = whole.xMax = whole.yMax = 0
    builder.font.recalcBBoxes = False  # which would visit every component
    builder.font["maxp"].maxComponentDepth = len(nest)
    fill: Any = {"Format": 2, "PaletteIndex": 0, "Alpha": 1}
    blends = fill
    for _ in range(40):
        blends = {"Format": 32, "CompositeMode": "screen", "SourcePaint": blends, "BackdropPaint": fill}
    builder.setupCPAL([[(1, 0, 0, 1)]])
    builder.setupCOLR({"A": [("V", 0)], "B": [("vast", 0)] * 2, "C": blends, "D": fill},
                      clipBoxes={"C": (0, 0, 9000, 9000), "D": (-20000, 0, 20000, 800)})
    builder.setupFvar([("wght", 400, 400, 900, "Weight")], [])
    builder.setupGvar({})
    builder.save(FOLDER / "costly.ttf")


def composites() -> None:
    """The kinds of TrueType glyph. The capitals are ordinary, and the small letters rare."""
    builder = start("Composites", "Regular", dict.fromkeys("ABCDEFGHIab", (0, 0, 1, 1)))
    table, metrics = builder.font["glyf"], builder.font["hmtx"]
    corners = [(100, 0), (100, 700), (350, 700), (600, 250), (450, 0)]
    for name, on_curve in {"A": [1, 1, 0, 0, 1], "B": [0, 1, 1, 0, 1], "C": [0, 0, 0, 0, 0]}.items():
        table[name].coordinates = type(table[name].coordinates)(corners)
        table[name].flags, table[name].endPtsOfContours = bytearray(on_curve), [4]
    plain = (1, 0, 0, 1, 0, 0)
    components: dict[str, list[tuple[str, tuple[float, ...]]]] = {
        "D": [("A", (1, 0, 0, 1, -90, -5)), ("B", (1, 0, 0, 1, 700, -300))],
        "E": [("A", (0.5, 0, 0, 0.5, 20, 30))],
        "F": [("A", (-0.5, 0, 0, 1.25, 400, 0))],
        "G": [("A", (0.75, 0.25, -0.5, 1, 0, 10))],
        "H": [("G", (0.5, -0.25, 0, 1, 0, 10)), (".notdef", plain)],
        "I": [("C", plain)],
        "a": [("A", plain), ("E", plain)],
        "b": [("A", (0.5, 0, 0, 0.5, 200, 300))],
    }
    for name, parts in components.items():
        pen = ttGlyphPen.TTGlyphPen(table)
        for part in parts:
            pen.addComponent(*part)
        table[name] = pen.glyph()
    table["I"].components[0].flags |= 0x200  # takes its component's bearing
    metrics["C"] = (1000, -150)
    joined = table["a"].components[1]
    del joined.x, joined.y
    joined.firstPt, joined.secondPt = 3, 0
    table["b"].components[0].flags |= 0x800  # its offset is scaled too
    builder.save(FOLDER / "composites.ttf")


def cubic() -> None:
    """CFF outlines: A is a square with one round corner."""
    builder = start("Cubic", "Regular", {"A": (0, 0, 800, 800)})
    for tag in ("glyf", "loca"):
        del builder.font[tag]
    builder.isTTF = False
    programs = {".notdef": ["endchar"], "A": [0, "hmoveto", 800, 400, "hlineto", 200, -200, 200, -200,
                                              "vhcurveto", -400, "hlineto", "endchar"]}
    builder.setupCFF("Cubic", {}, {name: psCharStrings.T2CharString(program=program)
                                   for name, program in programs.items()}, {})
    builder.setupMaxp()
    builder.save(FOLDER / "cubic.otf")


def charstrings() -> None:
    """Each capital uses other CFF operators. Of the small letters, a is accented and the rest are faulty."""
    curve = [100, 0, 80, 60, 0, 120]
    programs: dict[str, list[Any]] = {
        ".notdef": ["endchar"],
        "A": [55, 10, 20, "rmoveto", 600, 40, -200, 1200, "rlineto", -300.5, -500.25, "rlineto", "endchar"],
        "B": [55, 30, "vmoveto", 400, 300, -100, "vlineto", 200, -500, "hlineto", "endchar"],
        "C": [30, "hmoveto", *curve, *curve, -300, 20, "rcurveline", 900, 900, "rmoveto", "endchar"],
        "D": [0, "hmoveto", 200, 10, 50, 90, *curve, "rlinecurve", *curve, "rrcurveto",
              -500, "hlineto", "endchar"],
        "E": [0, "hmoveto", 30, 100, 90, 80, 70, 60, 50, 40, 30, "hhcurveto",
              -40, 100, -90, 80, 70, 60, -50, 40, 30, "vvcurveto", "endchar"],
        "F": [0, "hmoveto", 200, 90, 80, 170, 60, -50, 40, -130, 25, "hvcurveto",
              100, -90, 80, -70, 35, "vhcurveto", "endchar"],
        "G": [0, "hmoveto", 100, 60, 70, 80, 90, 50, 40, "hflex", 400, "vlineto",
              -50, 20, -60, 50, -70, -80, -40, -30, -90, "hflex1", "endchar"],
        "H": [0, "hmoveto", *curve, *curve, 50, "flex",
              -50, 40, -60, 30, -70, 0, -40, -20, -30, -10, -80, "flex1",
              -20, -50, -30, -60, 0, -70, 20, -40, 10, -30, -80, "flex1", "endchar"],
        "I": [55, *[10, 10] * 5, "hstemhm", *[10, 10] * 4, "hintmask", b"\x0e\x80",
              0, "hmoveto", -107, "callsubr",
              "cntrmask", b"\x15\x00", 1000, 3, "div", "vlineto", -106, "callgsubr"],
        "acute": [0, 700, "rmoveto", 200, 100, -200, "hlineto", "endchar"],
        "a": [55, 400, 50, 66, 194, "endchar"],
        "b": [0, "hmoveto", -106, "callsubr"],
        "c": [0, "hmoveto", 500, "callsubr"],
        "d": [0, "hmoveto", -105, "callsubr"],
        "e": [0, 0, 97, 194, "endchar"],
        "f": [0, 0, 90, 194, "endchar"],
        "g": [1] * 600,
        "h": ["rmoveto"],
        "i": [0, "hmoveto", 1, 0, "div", 5, "hlineto", "endchar"],
        "j": [*[10, 10] * 9, "hstemhm", "hintmask", b"\xff"],
    }
    # The second calls itself. From the third on, each calls the next twenty times.
    subrs: list[list[Any]] = [[500, -107, "callgsubr", "return"], [-106, "callsubr"],
                              *([at - 104, "callsubr"] * 20 + ["return"] for at in range(7)), ["return"]]
    global_subrs: list[list[Any]] = [["hlineto", "return"], [-300, 100, "rlineto", "endchar"]]
    builder = start("Charstrings", "Regular", {name: None for name in programs if name != ".notdef"})
    for tag in ("glyf", "loca"):
        del builder.font[tag]
    builder.isTTF = False
    builder.font.recalcBBoxes = False

    def assemble(program: list[Any]) -> Any:
        operators = psCharStrings.T2CharString().opcodes
        return psCharStrings.T2CharString(b"".join(
            part if isinstance(part, bytes) else bytes(operators[part]) if isinstance(part, str)
            else psCharStrings.encodeFixed(part) for part in program))

    builder.setupCFF("Charstrings", {}, {name: assemble(program) for name, program in programs.items()}, {})
    cff = builder.font["CFF "].cff
    cff.topDictIndex[0].Private.Subrs = cffLib.SubrsIndex()
    for program in subrs:
        cff.topDictIndex[0].Private.Subrs.append(assemble(program))
    for program in global_subrs:
        cff.GlobalSubrs.append(assemble(program))
    builder.setupMaxp()
    builder.save(FOLDER / "charstrings.otf")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    colored()
    painted()
    moving()
    variable()
    overlapping()
    family()
    collection()
    pictures()
    costly()
    composites()
    cubic()
    charstrings()
