"""Writes the font tags of SWF and GFX files, for fixtures and tests."""
import lzma
import struct
import zlib
from dataclasses import dataclass, field

Point = tuple[int, int]
# Its first item is the start; each of the rest is (end,) for a line or (control, end) for a curve. y is down.
Contour = list[tuple[Point, ...]]


@dataclass
class Glyph:
    code: int
    advance: int
    contours: list[Contour]


@dataclass
class Face:
    name: bytes
    glyphs: list[Glyph]
    bold: bool = False
    italic: bool = False
    metrics: tuple[int, int, int] = (0, 0, 0)  # ascent, descent, leading
    pairs: list[tuple[int, int, int]] = field(default_factory=list)


def signed_width(*values: int) -> int:
    return max((~value if value < 0 else value).bit_length() + 1 for value in values)


def bits(width: int, *values: int) -> str:
    return "".join(format(value & ((1 << width) - 1), f"0{width}b") for value in values)


def pack_bits(text: str) -> bytes:
    size = (len(text) + 7) // 8
    return int(text.ljust(8 * size, "0"), 2).to_bytes(size, "big")


def edges(contour: Contour) -> list[list[int]]:
    """Each edge as its steps from point to point."""
    result = []
    x, y = contour[0][0]
    for segment in contour[1:]:
        steps = []
        for to_x, to_y in segment:
            steps += [to_x - x, to_y - y]
            x, y = to_x, to_y
        result.append(steps)
    return result


def shape(glyph: Glyph) -> bytes:
    text = bits(4, 1, 0)
    for contour in glyph.contours:
        start = contour[0][0]
        width = signed_width(*start)
        text += "000011" + bits(5, width) + bits(width, *start) + "1"
        for steps in edges(contour if contour[-1][-1] == start else [*contour, (start,)]):
            width = max(2, signed_width(*steps))
            text += ("10" if len(steps) == 4 else "11") + bits(4, width - 2)
            if len(steps) == 4:
                text += bits(width, *steps)
            elif all(steps):
                text += "1" + bits(width, *steps)
            else:
                text += ("00" if steps[0] else "01") + bits(width, sum(steps))
    return pack_bits(text + "000000")


def tag(code: int, body: bytes) -> bytes:
    if len(body) < 63:
        return struct.pack("<H", code << 6 | len(body)) + body
    return struct.pack("<HI", code << 6 | 63, len(body)) + body


def numbers(kind: str, values: list[int]) -> bytes:
    return struct.pack(f"<{len(values)}{kind}", *values)


def shape_table(face: Face, kind: str, with_end: bool) -> bytes:
    shapes = [shape(glyph) for glyph in face.glyphs]
    offsets = [(len(shapes) + with_end) * struct.calcsize(kind)]
    for each in shapes:
        offsets.append(offsets[-1] + len(each))
    return numbers(kind, offsets if with_end else offsets[:-1]) + b"".join(shapes)


def define_font(number: int, face: Face) -> bytes:
    return tag(10, struct.pack("<H", number) + shape_table(face, "H", with_end=False))


def define_font_info(number: int, face: Face, version: int = 1, flags: int = 0) -> bytes:
    head = struct.pack("<HB", number, len(face.name)) + face.name
    head += bytes([flags | 1 | face.bold << 1 | face.italic << 2]) + bytes(version - 1)
    return tag(13 if version == 1 else 62, head + numbers("H", [glyph.code for glyph in face.glyphs]))


def define_font2(number: int, face: Face, version: int = 3, wide_codes: bool = True,
                 wide_offsets: bool = False, layout: bool = True, stripped: bool = False) -> bytes:
    flags = face.bold | face.italic << 1 | wide_codes << 2 | wide_offsets << 3 | layout << 7
    code = "H" if wide_codes else "B"
    body = struct.pack("<HBBB", number, flags, 0, len(face.name)) + face.name
    body += struct.pack("<H", len(face.glyphs))
    body += b"\0\0\4\0" if stripped else shape_table(face, "I" if wide_offsets else "H", with_end=True)
    body += numbers(code, [glyph.code for glyph in face.glyphs])
    if layout:
        body += struct.pack("<HHh", *face.metrics) + numbers("H", [glyph.advance for glyph in face.glyphs])
        body += pack_bits(bits(5, 3) + bits(3, 0, 0, 0, 0)) * len(face.glyphs)
        body += struct.pack("<H", len(face.pairs))
        body += b"".join(struct.pack(f"<2{code}h", *pair) for pair in face.pairs)
    return tag(75 if version == 3 else 48, body)


def define_font4(number: int, name: bytes, opentype: bytes) -> bytes:
    return tag(91, struct.pack("<HB", number, 4 if opentype else 0) + name + b"\0" + opentype)


def v15(value: int) -> bytes:
    return struct.pack("<b", value << 1) if -64 <= value < 64 else struct.pack("<h", value << 1 | 1)


def v30(value: int) -> bytes:
    size = (value.bit_length() + 9) // 8
    return (value << 2 | size - 1).to_bytes(size, "little")


def compacted_edge(steps: list[int]) -> bytes:
    if len(steps) == 4:
        first_kind, widths = 8, [5, 7, 9, 11, 13, 15, 17, 19]
    elif all(steps):
        first_kind, widths = 4, [6, 10, 14, 18]
    else:
        first_kind, widths, steps = 0 if steps[0] else 2, [12, 20], [sum(steps)]
    width = next(each for each in widths if each >= signed_width(*steps))
    text = bits(width, *reversed(steps)) + bits(4, first_kind + widths.index(width))
    return pack_bits(text)[::-1]


def compacted_font(number: int, face: Face, em: int) -> bytes:
    head = face.name + b"\0"
    head += struct.pack("<HH3hI", face.italic | face.bold << 1, em, *face.metrics, len(face.glyphs))
    start = len(head) + 4
    outlines = table = b""
    shared: dict[bytes, int] = {}
    for glyph in face.glyphs:
        table += struct.pack("<HhI", glyph.code, glyph.advance, start + len(outlines))
        outlines += v15(0) * 4 + v15(len(glyph.contours))
        for contour in glyph.contours:
            outlines += b"".join(map(v15, contour[0][0]))
            run = v30(2 * (len(contour) - 1)) + b"".join(map(compacted_edge, edges(contour)))
            if run in shared:
                outlines += v30(shared[run] << 1 | 1)
            else:
                shared[run] = start + len(outlines)
                outlines += run
    kerning = v30(len(face.pairs)) + b"".join(struct.pack("<HHh", *pair) for pair in face.pairs)
    body = head + struct.pack("<I", len(outlines)) + outlines + table + kerning
    return tag(1005, struct.pack("<H", number) + body)


def export_assets(names: dict[int, bytes]) -> bytes:
    entries = b"".join(struct.pack("<H", number) + name + b"\0" for number, name in names.items())
    return tag(56, struct.pack("<H", len(names)) + entries)


def exporter_info(flags: int) -> bytes:
    return tag(1000, struct.pack("<HIHBB", 0x10A, flags, 0, 0, 0))


def movie(signature: str, *tags: bytes, version: int = 10) -> bytes:
    stage = pack_bits(bits(5, 15) + bits(15, 0, 11000, 0, 8000))
    body = stage + struct.pack("<HH", 24 << 8, 1) + b"".join(tags) + tag(1, b"") + tag(0, b"")
    header = signature.encode() + struct.pack("<BI", version, 8 + len(body))
    if signature == "ZWS":
        alone = lzma.compress(body, lzma.FORMAT_ALONE)
        return header + struct.pack("<I", len(alone) - 13) + alone[:5] + alone[13:]
    return header + (zlib.compress(body, 9) if signature.startswith("C") else body)
