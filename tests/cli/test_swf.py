"""Flash and Scaleform font libraries, each written by the test that reads it."""
import struct
import sys
from dataclasses import replace
from pathlib import Path

from PIL import Image

from support import LATIN_FONT, ROOT, CommandTest

sys.path.insert(0, str(ROOT / "scripts"))
import swf_writer as swf  # noqa: E402


def box(left, top, right, bottom):
    return [((left, top),), ((right, top),), ((right, bottom),), ((left, bottom),)]


def face(em=1024, name=b"Boxes", **how):
    """At 16 pixels, O is a ring of 10 with a hole of 6, both wound one way, and I is two dots of 2."""
    unit = em // 16
    ring = [box(unit, -10 * unit, 11 * unit, 0), box(3 * unit, -8 * unit, 9 * unit, -2 * unit)]
    dots = [box(0, -2 * unit, 2 * unit, 0), box(0, -6 * unit, 2 * unit, -4 * unit)]
    glyphs = [swf.Glyph(ord("O"), 12 * unit, ring), swf.Glyph(ord("I"), 3 * unit, dots),
              swf.Glyph(32, 4 * unit, [])]
    return swf.Face(name, glyphs, metrics=(12 * unit, 4 * unit, 2 * unit),
                    pairs=[(ord("O"), ord("I"), -unit)], **how)


class Swf(CommandTest):
    def bake(self, font, characters="OI "):
        self.quoin("bake", font, "--size", 16, "--chars", characters, "--strict", "-o", "out.fnt")
        return self.quoin_json("inspect", "out.fnt")

    def assert_boxes(self, movie, with_layout=True):
        self.write("字体.swf", movie)
        font = self.bake("字体.swf")
        alpha = Image.open(self.folder / font["pages"][0]).convert("RGBA").getchannel("A")
        self.assertEqual(alpha.histogram()[255], 100 - 36 + 4 + 4)
        ring = next(glyph for glyph in font["glyphs"] if glyph["id"] == ord("O"))
        self.assertEqual((ring["xoffset"], font["base"] - ring["yoffset"], ring["xadvance"]), (1, 10, 12))
        if with_layout:
            self.assertEqual(font["lineHeight"], 18)
            self.assertEqual(font["kernings"], [{"first": ord("O"), "second": ord("I"), "amount": -1}])

    def test_every_container(self):
        for signature in ("FWS", "CWS", "ZWS", "GFX", "CFX"):
            with self.subTest(signature):
                self.assert_boxes(swf.movie(signature, swf.define_font2(1, face(20480))))

    def test_every_tag_with_layout(self):
        for tag in (swf.define_font2(1, face(), version=2, wide_codes=False),
                    swf.define_font2(1, face(20480), wide_offsets=True),
                    swf.compacted_font(1, face(256), 256),
                    swf.compacted_font(1, face(16384), 16384)):
            self.assert_boxes(swf.movie("GFX", tag))

    def test_metrics_are_estimated_where_there_are_none(self):
        for tags in (swf.define_font(1, face()) + swf.define_font_info(1, face()),
                     swf.define_font(1, face()) + swf.define_font_info(1, face(), version=2),
                     swf.define_font2(1, face(20480), layout=False)):
            self.assert_boxes(swf.movie("FWS", tags), with_layout=False)

    def test_line_metrics_in_the_wrong_units_are_replaced(self):
        wrong = replace(face(), metrics=face(20480).metrics)
        self.write("a.swf", swf.movie("FWS", swf.define_font2(1, wrong, version=2)))
        self.assertEqual(self.bake("a.swf")["lineHeight"], 16)

    def test_define_font4_is_its_opentype_file(self):
        self.write("a.swf", swf.movie("FWS", swf.define_font4(1, b"Empty", b""),
                                      swf.define_font4(2, b"Whole", Path(LATIN_FONT).read_bytes())))
        self.assertEqual(self.bake("a.swf", "AV")["glyphs"], self.bake(LATIN_FONT, "AV")["glyphs"])

    def test_an_old_movie_has_a_code_page(self):
        old = face(name="明朝".encode("cp932"))
        old.glyphs[0].code = int.from_bytes("中".encode("cp932"), "big")
        tags = swf.define_font(1, old) + swf.define_font_info(1, old, flags=0x10)
        self.write("a.swf", swf.movie("FWS", tags, version=5))
        self.assertEqual(self.bake("a.swf#明朝", "中")["glyphs"][-1]["xadvance"], 12)

    def test_faces_are_chosen_by_name_style_alias_and_index(self):
        faces = [replace(face(), glyphs=[]), face(bold=True), face(), face(bold=True, italic=True),
                 face(name=b"Other Bold\0", bold=True)]
        for number, each in enumerate(faces[1:], 1):
            each.glyphs[0].advance = 64 * number
        self.write("a.swf", swf.movie("CWS", *(swf.define_font2(n, each, 2) for n, each in enumerate(faces)),
                                      swf.export_assets({3: b"$Title"})))
        for selector, number in [("", 1), ("#Boxes", 2), ("#boxes bold", 1), ("#Boxes-BoldItalic", 3),
                                 ("#Boxes Normal", 2), ("#$Title", 3), ("#Other", 4), ("#4", 4)]:
            self.assertEqual(self.bake("a.swf" + selector, "O")["glyphs"][-1]["xadvance"], number, selector)
        for selector, saying in [("#Boxes Italic", '3 "Boxes" bold italic'), ("#0", "has no glyphs")]:
            self.assert_refused("bake", "a.swf" + selector, "--size", 9, "-o", "x.fnt", saying=saying)

    def test_inspect(self):
        wide = face(name="黑体".encode(), italic=True)
        wide.glyphs[0].advance = 40000
        font = swf.define_font2(7, wide, stripped=True)
        self.write("a.gfx", swf.movie("CFX", swf.exporter_info(0x10), font, swf.export_assets({7: b"$Body"})))
        self.assertEqual(self.quoin_json("inspect", "a.gfx")["faces"], [{
            "name": "黑体", "tag": "DefineFont3", "aliases": ["$Body"], "bold": False, "italic": True,
            "outlines": False, "glyphs": 3, "em": 20480, "kerningCount": 1, "codes": [79, 73, 32],
            "advances": [40000, 192, 256]}])
        self.assertIn('#0 "黑体" italic', self.quoin("inspect", "a.gfx").stdout)
        self.assert_refused("bake", "a.gfx", "--size", 9, "-o", "x.fnt", saying="stripped")

    def test_bad_movies_are_named(self):
        font = swf.define_font2(1, face())
        plain, zlib, lzma = (swf.movie(signature, font) for signature in ("FWS", "CWS", "ZWS"))
        for movie, saying in [
            (plain[:-30], "cut short"), (zlib[:-30], "cut short"), (lzma[:-30], "cut short"),
            (zlib[:4] + struct.pack("<I", 1 << 30) + zlib[8:], "past the limit"),
            (zlib[:4] + struct.pack("<I", 20) + zlib[8:], "inflates past"),
            (swf.movie("FWS", swf.tag(75, font[6:40])), "offset 21: the DefineFont3 tag is damaged"),
            (swf.movie("FWS"), "holds no fonts"),
            (swf.movie("FWS", swf.define_font(1, face())), "no DefineFontInfo"),
        ]:
            self.write("bad.swf", movie)
            self.assert_refused("bake", "bad.swf", "--size", 9, "-o", "x.fnt", saying=saying)
