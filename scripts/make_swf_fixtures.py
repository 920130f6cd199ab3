#!/usr/bin/python3
"""Writes tests/fixtures/swf. Needs Debian's python3-fonttools and fonts-noto-cjk."""
from pathlib import Path

from fontTools.pens.cu2quPen import Cu2QuPen  # type: ignore[import]
from fontTools.pens.basePen import decomposeQuadraticSegment  # type: ignore[import]
from fontTools.pens.recordingPen import RecordingPen  # type: ignore[import]
from fontTools.ttLib import TTFont  # type: ignore[import]

import swf_writer as swf

FOLDER = Path(__file__).resolve().parents[1] / "tests" / "fixtures" / "swf"
NOTO = "/usr/share/fonts/opentype/noto/NotoSansCJK-{}.ttc"
SIMPLIFIED_CHINESE = 2
ASCII = "".join(map(chr, range(32, 127)))
CHINESE = "欢迎来到游戏大厅开始斗地主麻将德州扑克金币房间玩家胜利失败你好世界中文字体第局万，。！："


def noto_face(weight: str, characters: str, em: int) -> swf.Face:
    font = TTFont(NOTO.format(weight), fontNumber=SIMPLIFIED_CHINESE, lazy=True)
    outlines, names = font.getGlyphSet(), font.getBestCmap()
    scale = em / font["head"].unitsPerEm
    glyphs = []
    for code in sorted(set(map(ord, characters))):
        recording = RecordingPen()
        outlines[names[code]].draw(Cu2QuPen(recording, max_err=1))
        contours: list[swf.Contour] = []
        for operation, points in recording.value:
            if operation == "moveTo":
                contours.append([])
            for segment in decomposeQuadraticSegment(points) if operation == "qCurveTo" else [points]:
                if segment:
                    contours[-1].append(tuple((round(x * scale), round(-y * scale)) for x, y in segment))
        glyphs.append(swf.Glyph(code, round(outlines[names[code]].width * scale), contours))
    metrics = (round(font["hhea"].ascent * scale), round(-font["hhea"].descent * scale), 0)
    pairs = [(ord("A"), ord("V"), -em // 16)]
    return swf.Face(b"Lobby Sans", glyphs, weight == "Bold", metrics=metrics, pairs=pairs)


def main() -> None:
    (FOLDER / "fonts_cn.swf").write_bytes(swf.movie(
        "CWS",
        swf.define_font2(1, noto_face("Regular", ASCII + CHINESE, 20480)),
        swf.define_font2(2, noto_face("Bold", " 0123456789AV胜利", 20480)),
        swf.export_assets({1: b"$NormalFont", 2: b"$TitleFont"})))
    small = noto_face("Regular", " AV8中", 1024)
    (FOLDER / "every_tag.gfx").write_bytes(swf.movie(
        "GFX",
        swf.exporter_info(0),
        swf.define_font(1, small),
        swf.define_font_info(1, small, version=2),
        swf.define_font2(2, small, version=2, wide_offsets=True),
        swf.define_font2(3, noto_face("Bold", " AV8中", 20480)),
        swf.compacted_font(4, small, 1024),
        swf.define_font4(5, b"Elsewhere", b""),
        swf.export_assets({4: b"$Compacted"})))


if __name__ == "__main__":
    main()
