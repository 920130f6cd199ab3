import json

from PIL import Image

from support import CJK_FONT, FIXTURES, LATIN_FONT, CommandTest


class BakeTest(CommandTest):
    def characters(self, name):
        return "".join(sorted(chr(glyph["id"]) for glyph in self.quoin_json("inspect", name)["glyphs"]))

    def picture(self, font, text, *options):
        self.quoin("render", "--font", font, *options, text, "-o", "picture.png")
        with Image.open(self.folder / "picture.png") as image:
            return image.size, image.tobytes()

    def test_9237_hanzi_fit_one_page_with_the_same_bytes_each_time(self):
        self.write("hanzi.txt", "".join(chr(0x4E00 + 2 * i) for i in range(9237)))
        for folder in "first", "second":
            (self.folder / folder).mkdir()
            self.quoin("bake", CJK_FONT + "#2", "--size", 19, "--chars-from", "hanzi.txt",
                       "-o", f"{folder}/cjk.fnt")
        font = self.quoin_json("inspect", "first/cjk.fnt")
        self.assertEqual((font["glyphCount"], len(font["pages"])), (9237, 1))
        with Image.open(self.folder / "first" / font["pages"][0]) as page:
            self.assertEqual(page.size, (2048, 2048))
        for name in "cjk.fnt", font["pages"][0]:
            self.assertEqual((self.folder / "first" / name).read_bytes(),
                             (self.folder / "second" / name).read_bytes())

    def test_a_compiled_font_holds_no_empty_rows_and_a_descriptor_has_whole_pages(self):
        (self.folder / "res").mkdir()
        self.quoin("bake", CJK_FONT + "#2", "--size", 24, "--charset", "gb2312", "-o", "baked.qfont")
        self.quoin("convert", "baked.qfont", "-o", "res/ui.fnt")
        self.quoin("convert", "res/ui.fnt", "-o", "converted.qfont")
        self.quoin("pack", "res", "-o", "res.qpack")
        sources = sum(path.stat().st_size for path in (self.folder / "res").iterdir())
        for name, besides in ("baked.qfont", 0), ("converted.qfont", 0), ("res.qpack", sources):
            self.assertLess((self.folder / name).stat().st_size - besides, 5_000_000)
        self.assertIn("scaleW=2048 scaleH=2048 pages=2", (self.folder / "res/ui.fnt").read_text())
        for name in "ui_0.png", "ui_1.png":
            with Image.open(self.folder / "res" / name) as page:
                self.assertEqual(page.size, (2048, 2048))
        glyphs = self.quoin_json("inspect", "baked.qfont")["glyphs"]
        last = "".join(chr(glyph["id"]) for glyph in glyphs if glyph["page"] == 1)
        self.assertEqual(self.picture("converted.qfont", last, "--size", 37),
                         self.picture("res/ui.fnt", last, "--size", 37))

    def test_formats_and_page_sizes_give_one_picture(self):
        self.quoin("bake", LATIN_FONT, "--size", 24, "-o", "one.qfont")
        self.quoin("bake", LATIN_FONT, "--size", 24, "--page", 64, "-o", "many.fnt")
        self.quoin("bake", LATIN_FONT, "--size", 24, "--to", "binary", "-o", "binary.fnt")
        self.assertGreater(len(self.quoin_json("inspect", "many.fnt")["pages"]), 4)
        expected = self.picture("one.qfont", "AVery Tall {quiz}")
        for name in "many.fnt", "binary.fnt":
            self.assertEqual(self.picture(name, "AVery Tall {quiz}"), expected)

    def test_fractional_advances_measure_as_the_outline_font_does(self):
        self.quoin("bake", LATIN_FONT, "--size", 13, "--fractional", "-o", "exact.qfont")
        widths = [self.quoin_json("measure", "--font", font, "--size", 13, "AVery Tall Wave")["width"]
                  for font in ("exact.qfont", LATIN_FONT)]
        self.assertAlmostEqual(*widths, delta=0.05)

    def test_takes_exactly_a_projects_characters(self):
        self.write("项目 文本/ui.json", json.dumps({"键": "你😀"}))
        self.write("项目 文本/items.csv", '"剑,盾",弓\r\n'.encode("utf-16"))
        self.write("zh.po", '#: 注\nmsgid "Go"\nmsgstr "走\\n"\n')
        done = self.quoin("bake", CJK_FONT, "--size", 12, "--chars", "A", "--chars-from", "项目 文本", "zh.po",
                          "-o", "out.qfont")
        self.assertEqual(self.characters("out.qfont"), "".join(sorted("A你剑,盾弓走")))
        self.assertIn("1 character is missing:\n  U+1F600 😀", done.stderr)

    def test_fallbacks_fill_in_and_strict_refuses_what_is_left(self):
        words = ["bake", LATIN_FONT, "--size", 16, "--chars", "a永\u200d", "--strict", "-o", "out.qfont"]
        self.assert_refused(*words, saying="U+6C38")
        self.assertFalse((self.folder / "out.qfont").exists())
        self.assertEqual(self.quoin(*words, "--fallback", CJK_FONT).stderr, "")
        self.assertIn("永", self.characters("out.qfont"))

    def test_effects_are_baked_in_color(self):
        self.quoin("bake", FIXTURES / "outline" / "variable.ttf", "--size", 20, "--chars", "I",
                   "--color", "blue", "--outline", "2,red", "--shadow", "9,0,0,#00ff00", "-o", "out.fnt")
        font = self.quoin_json("inspect", "out.fnt")
        glyph = font["glyphs"][0]
        self.assertEqual((glyph["width"], glyph["xoffset"], glyph["xadvance"]), (17, 0, 22))
        with Image.open(self.folder / font["pages"][0]) as page:
            row = [page.convert("RGBA").getpixel((glyph["x"] + x, glyph["y"] + 9)) for x in (0, 3, 16)]
        self.assertEqual(row, [(255, 0, 0, 255), (0, 0, 255, 255), (0, 255, 0, 255)])

    def test_a_subset_draws_as_the_whole_font_does(self):
        self.quoin("bake", LATIN_FONT, "--chars", "AVoffice ", "-o", "small.ttf")
        self.assertLess((self.folder / "small.ttf").stat().st_size, 40000)
        self.assertEqual(self.picture("small.ttf", "AV office"), self.picture(LATIN_FONT, "AV office"))
        self.assertEqual(self.quoin_json("measure", "--font", "small.ttf", "z")["missing"], [ord("z")])
        self.assert_refused("bake", "small.ttf#0", "--chars", "A", "-o", "small.ttf",
                            saying="not replaced")

    def test_a_subset_keeps_a_kern_table_and_names_in_every_language(self):
        self.quoin("bake", f"{FIXTURES}/outline/collection.ttc#1", "--chars", "LI", "-o", "small.ttf")
        self.assertEqual(self.quoin_json("measure", "--font", "small.ttf#条", "--size", 10, "LI")["width"], 17)

    def test_a_picture_may_need_more_than_the_default_atlas(self):
        text = "".join(chr(0x7000 + i) for i in range(60))
        self.quoin("render", "--font", CJK_FONT, "--size", 400, "--width", 4000, "--outline", 2,
                   text, "-o", "large.png")
        with Image.open(self.folder / "large.png") as image:
            self.assertGreater(image.getbbox()[3], 3000)

    def test_a_refusal_names_its_cause_and_keeps_the_last_output(self):
        earlier = self.write("out.qfont", "earlier")
        self.write("junk.ttf", b"\0\1\0\0" + bytes(40))
        for words, saying, status in [
            ([CJK_FONT + "#Klingon", "--size", 9], "Noto Sans CJK SC", 1),
            (["junk.ttf", "--size", 9], "junk.ttf: the font is damaged", 1),
            ([LATIN_FONT, "--size", 1e6], "size is over the limit", 1),
            ([CJK_FONT, "--size", 1200, "--charset", "gb2312", "--page", 1800], "1024 pages", 1),
            ([LATIN_FONT, "--size", 90, "--page", 32], "does not fit a page", 1),
            ([LATIN_FONT, "--size", 9, "--shadow", "1,1,5000"], "blur is over the limit", 1),
            ([LATIN_FONT, "--size", 9, "--chars", "永"], "none of the characters", 1),
            ([LATIN_FONT, "--size", 9, "--chars-from", "absent.txt"], "absent.txt", 1),
            ([LATIN_FONT, "--size", 9, "--charset", "elvish"], "gb2312", 2),
            ([LATIN_FONT, "--size", 9, "--outline", "wide"], "--outline takes", 2),
            ([LATIN_FONT], "--size", 2),
        ]:
            with self.subTest(saying):
                self.assert_refused("bake", *words, "-o", "out.qfont", saying=saying, status=status)
        self.assertEqual(earlier.read_text(), "earlier")
