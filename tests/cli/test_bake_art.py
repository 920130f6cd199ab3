"""`quoin bake` on strips, loose images and sheets, judged by the pixels of what it writes."""
import json
import plistlib

from PIL import Image

from support import CommandTest


def picture(shade, width=8, height=12):
    """Opaque, different for each shade, and not the same when turned or flipped."""
    pixels = [(shade, 8 * x % 256, 8 * y % 256, 255) for y in range(height) for x in range(width)]
    image = Image.new("RGBA", (width, height))
    image.putdata(pixels)
    return image


def side_by_side(*pictures):
    row = Image.new("RGBA", (sum(each.width for each in pictures), max(each.height for each in pictures)))
    for i, each in enumerate(pictures):
        row.paste(each, (sum(before.width for before in pictures[:i]), 0))
    return row


class BakeArt(CommandTest):
    def save(self, name, image):
        image.save(self.write(name, b""))

    def bake(self, *words):
        """The font's glyphs by character, each with its picture."""
        self.quoin("bake", *words, "-o", "out.fnt")
        font = self.quoin_json("inspect", "out.fnt")
        self.page = Image.open(self.folder / font["pages"][0]).convert("RGBA")
        for glyph in font["glyphs"]:
            x, y = glyph["x"], glyph["y"]
            glyph["picture"] = self.page.crop((x, y, x + glyph["width"], y + glyph["height"]))
        return {chr(glyph["id"]): glyph for glyph in font["glyphs"]}

    def assert_shows(self, glyph, expected):
        shown = glyph["picture"]
        self.assertEqual((shown.size, shown.tobytes()), (expected.size, expected.tobytes()))

    def write_sheet(self, turned_frames):
        """A large sheet that holds each picture turned, and trimmed by 1 pixel at the left and 2 on top."""
        sheet, frames = Image.new("RGBA", (512, 512), "gray"), {}
        for i, (name, upright) in enumerate(turned_frames.items()):
            sheet.paste(upright.rotate(-90, expand=True), (40 * i + 5, 7))
            frames[name] = {"frame": {"x": 40 * i + 5, "y": 7, "w": upright.width, "h": upright.height},
                            "rotated": True, "spriteSourceSize": {"x": 1, "y": 2},
                            "sourceSize": {"w": upright.width + 1, "h": upright.height + 2}}
        self.save("ui.png", sheet)
        self.write("ui.json", json.dumps({"frames": frames, "meta": {"image": "ui.png"}}))

    def test_a_strip(self):
        self.save("数字 条.png", side_by_side(picture(1), picture(2), picture(3)))
        glyphs = self.bake("--strip", "数字 条.png", "--chars", "-7万", "--spacing", "-1")
        self.assertEqual(set(glyphs), set(" -7万"))
        self.assert_shows(glyphs["万"], picture(3))
        self.assertEqual(glyphs["7"]["xadvance"], 7)

    def test_effects_are_painted_around_the_art(self):
        self.write_sheet({"1.png": picture(1)})
        glyph = self.bake("--sheet", "ui.json", "--shadow", "3,0,0,#00ff00", "--spacing", "2")["1"]
        self.assert_shows(glyph, side_by_side(picture(1), Image.new("RGBA", (3, 12), "#00ff00")))
        self.assertEqual((glyph["xoffset"], glyph["yoffset"], glyph["xadvance"]), (1, 2, 11))

    def test_a_bitmap_font_takes_effects_and_a_choice_of_characters(self):
        self.save("row.png", picture(1, 16))
        self.write("row.fnt", 'common lineHeight=14 base=11\npage id=0 file="row.png"\n'
                              "char id=97 x=0 y=0 width=8 height=12 xadvance=8\n"
                              "char id=98 x=8 y=0 width=8 height=12 yoffset=1 xadvance=8\n"
                              "kerning first=97 second=98 amount=-1\nkerning first=98 second=98 amount=-2\n")
        self.assertEqual(set(self.bake("row.fnt", "--glow", "2")), set(" ab"))
        glyphs = self.bake("row.fnt", "--outline", "2,red", "--chars", "b")
        self.assertEqual(set(glyphs), set(" b"))
        glyph = glyphs["b"]
        self.assertEqual((glyph["xoffset"], glyph["yoffset"], glyph["xadvance"]), (-2, -1, 10))
        self.assertEqual(glyph["picture"].getpixel((1, 8)), (255, 0, 0, 255))
        self.assertEqual(glyph["picture"].getpixel((2, 2)), (1, 64, 0, 255))
        self.assertEqual(self.quoin_json("inspect", "out.fnt")["kernings"],
                         [{"first": 98, "second": 98, "amount": -2}])
        self.assert_refused("bake", "row.fnt", "--size", "40", "-o", "out.fnt", saying="its own size")

    def test_a_char_map_with_and_without_its_plist(self):
        self.save("cells.png", side_by_side(picture(1), picture(2)))
        cells = {"textureFilename": "cells.png", "itemWidth": 8, "itemHeight": 12, "firstChar": 48}
        self.write("cells.plist", plistlib.dumps(cells).decode().encode("utf-16"))
        for words in (["cells.plist"], ["cells.png", "--cell", "8x12", "--first-char", "0"],
                      ["cells.png", "--cell", "8", "--first-char", "U+0030"]):
            self.assert_shows(self.bake("--strip", *words)["1"], picture(2))
        font = self.quoin_json("inspect", "cells.plist")
        self.assertEqual((font["format"], font["lineHeight"]), ("charmap", 12))

    def test_loose_images_among_other_files(self):
        self.save("art/font_1.png", picture(1, 5))
        self.save("art/font_2.tga", picture(2, 9))
        self.save("art/font_dot.png", picture(3, 3, 3))
        self.save("art/font_crit.png", picture(4))
        self.save("art/font_eq.png", picture(5))
        for litter in ("font_1.png.meta", "._font_1.png", "Thumbs.db"):
            self.write("art/" + litter, "litter")
        self.assert_refused("bake", "--images", "art", "-o", "x.fnt", saying="'font_crit.png' maps to no")
        glyphs = self.bake("--images", "art", "--map", "crit=暴", "eq==", "--widths", "digits")
        self.assert_shows(glyphs["2"], picture(2, 9))
        self.assert_shows(glyphs["暴"], picture(4))
        self.assert_shows(glyphs["="], picture(5))
        self.assertEqual((glyphs["1"]["xoffset"], glyphs["1"]["xadvance"]), (2, 9))
        self.assertEqual((glyphs["."]["yoffset"], glyphs["."]["xadvance"]), (9, 3))

    def test_frames_are_written_upright_and_alone(self):
        self.write_sheet({"logo.png": picture(9), "n_05.png": picture(1), "n_06.png": picture(2)})
        for words in (["--prefix", "n_", "--chars", "12"], ["--frames", "n_06", "n_05", "--chars", "21"],
                      ["--map", "n_05.png=1", "--map", "n_06=2"]):
            glyph = self.bake("--sheet", "ui.json", *words)["2"]
            self.assert_shows(glyph, picture(2))
            self.assertEqual((glyph["xoffset"], glyph["yoffset"], glyph["xadvance"]), (1, 2, 9))
            self.assertLessEqual(max(self.page.size), 32)

    def test_a_strip_and_a_bmfont_page_inside_a_sheet(self):
        strip = side_by_side(picture(1, 7), picture(2))
        self.write_sheet({"fonts/row.png": strip})
        glyphs = self.bake("--sheet", "ui.json", "--strip", "fonts/row.png", "--chars", "ab")
        self.assert_shows(glyphs["b"], picture(2))
        self.write("row.fnt", 'common lineHeight=14 base=14\npage id=0 file="row.png"\n'
                              "char id=98 x=8 y=2 width=8 height=12 xadvance=8\n")
        self.assert_shows(self.bake("row.fnt", "--sheet", "ui.json")["b"], picture(2))

    def test_bad_input_is_named_and_writes_nothing(self):
        self.save("thin.png", picture(1, 4))
        self.write_sheet({"a.png": picture(1)})
        for words, saying in [
            (["--strip", "thin.png", "--chars", "01234"], "thin.png: the strip is narrower"),
            (["--strip", "thin.png", "--chars", "77"], "duplicate character '7'"),
            (["--sheet", "ui.json", "--frames", "b.png"], "ui.json: missing frame 'b.png'"),
            (["--sheet", "ui.json", "--strip", "b.png", "--chars", "1"], "ui.json: missing frame 'b.png'"),
            (["--images", "nowhere"], "nowhere"),
        ]:
            self.assert_refused("bake", *words, "-o", "out.fnt", saying=saying)
        self.assertEqual(list(self.folder.glob("out*")), [])

    def test_a_binary_plist_cannot_nest_without_limit_by_sharing(self):
        chain = [[]]
        for _ in range(2000):
            chain.append([chain[-1]])
        self.write("deep.plist", plistlib.dumps({"frames": chain}, fmt=plistlib.FMT_BINARY))
        self.assert_refused("bake", "--sheet", "deep.plist", "-o", "out.fnt", saying="nest more than")

    def test_options_that_would_do_nothing_are_refused(self):
        self.save("a.png", picture(1))
        for words, saying in [(["--strip", "a.png"], "--chars"),
                              (["--images", "a", "--size", "9"], "own size"),
                              (["--images", "a", "--cell", "4x4"], "go with --strip"),
                              (["a.ttf", "--size", "9", "--tight"], "options for art")]:
            self.assert_refused("bake", *words, "-o", "out.fnt", saying=saying, status=2)

    def test_inspect_lists_the_frames_to_choose_from(self):
        self.write_sheet({"1.png": picture(1), "dot.png": picture(2)})
        frames = self.quoin_json("inspect", "ui.json")["frames"]
        self.assertEqual([(frame["name"], (frame["width"], frame["height"])) for frame in frames],
                         [("1.png", picture(1).size), ("dot.png", picture(2).size)])
        self.assertIn('"dot.png"', self.quoin("inspect", "ui.json").stdout)

    def test_check_does_not_take_a_damaged_sheet_or_font_for_strings(self):
        self.write_sheet({"1.png": picture(1)})
        self.quoin("bake", "--sheet", "ui.json", "-o", "font.json")
        self.quoin("check", ".")
        for name in ("ui.json", "font.json"):
            self.write(name, (self.folder / name).read_text().rstrip()[:-1] + ",}")
            self.assertIn("bad JSON", self.quoin("check", name, status=1).stdout)

    def test_a_file_in_the_wrong_place_is_told_its_option(self):
        self.save("digit.png", picture(1))
        self.assert_refused("bake", "digit.png", "--chars", "1", "-o", "a.fnt", saying="--strip", status=2)
        self.quoin("bake", "--strip", "digit.png", "--chars", "1", "-o", "a.fnt")
        self.assert_refused("render", "a.fnt", "-o", "a.png", saying="--font", status=2)
        self.assert_refused("render", "--font", "a.fnt", "1", "-o", "a.jpg", saying="is a PNG", status=2)

    def test_baking_beside_the_art_can_be_repeated(self):
        for number, output in enumerate(["font.fnt", "score.xml", "7.json", "score.bin"]):
            for digit in range(3):
                self.save(f"{number}/font_{digit}.png", picture(digit))
            results = []
            for _ in range(2):
                self.quoin("bake", "--images", number, "-o", f"{number}/{output}")
                results.append({path: path.read_bytes() for path in (self.folder / str(number)).iterdir()})
            self.assertEqual(results[0], results[1])

    def test_pages_of_one_glyph_each_are_still_art(self):
        lines = ["common lineHeight=8"]
        for digit in range(3):
            self.save(f"art/{digit}.png", picture(digit))
            lines += [f"page id={digit} file={digit}.png",
                      f"char id={48 + digit} x=0 y=0 width=2 height=2 xadvance=2 page={digit}"]
        self.write("art/by_hand.fnt", "\n".join(lines))
        self.quoin("bake", "--images", "art", "-o", "out.qfont")
        self.assertEqual(self.quoin_json("measure", "--font", "out.qfont", "012")["missing"], [])

    def test_the_art_is_never_overwritten(self):
        self.save("art/font_0.png", picture(1))
        self.save("art/font_1.png", picture(2))
        self.write_sheet({"1.png": picture(1)})
        before = {path: path.read_bytes() for path in self.folder.rglob("*.*")}
        for words in (["--images", "art"], ["--images", "art", "--outline", "1"],
                      ["--strip", "art/font_0.png", "--chars", "0", "--outline", "1"]):
            self.quoin("bake", *words, "-o", "art/font.fnt")
            (self.folder / "art/font-2_0.png").unlink()
        self.assert_refused("bake", "--sheet", "ui.json", "-o", "ui.json", saying="not replaced")
        self.assertEqual({path: path.read_bytes() for path in before}, before)
