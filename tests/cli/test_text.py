"""quoin measure, and quoin render for text."""
import subprocess
import sys
import unittest
from pathlib import Path

from PIL import Image
from support import CJK_FONT, LATIN_FONT, ROOT, CommandTest


class MeasureTest(CommandTest):
    def measure(self, *words):
        return self.quoin_json("measure", "--font", LATIN_FONT, *words)

    def test_gives_lines_and_missing_characters(self):
        answer = self.measure("--size", 2048, "--width", 3000, "AV  字")
        self.assertEqual([(line["text"], line["width"]) for line in answer["lines"]],
                         [("AV", 1401 + 1401 - 131), ("字", 1229)])
        self.assertEqual((answer["width"], answer["height"], answer["missing"]), (2671, 2 * 2384, [0x5B57]))
        self.assertEqual(self.measure("--font", CJK_FONT + "#2", "字")["missing"], [])

    def test_scale_and_effects_change_nothing(self):
        self.assertEqual(self.measure("--width", 50, "--scale", 3, "--outline", 4, "one two three"),
                         self.measure("--width", 50, "one two three"))

    def test_a_text_file_may_be_saved_any_way(self):
        clean = [line["text"] for line in self.measure("你好\n\nworld")["lines"]]
        for encoding in ["utf-8", "utf-8-sig", "utf-16", "gbk"]:
            options = ["--encoding", "gbk"] if encoding == "gbk" else []
            path = self.write("我的 text.txt", "你好\r\n\r\nworld\r\n \r\n".encode(encoding))
            lines = self.measure("--text-file", path, *options)["lines"]
            self.assertEqual([line["text"] for line in lines], clean)

    def test_bad_bytes_are_shown_and_named(self):
        path = self.write("bad.txt", b"a\n\xffb")
        self.assertEqual(self.measure("--text-file", path)["lines"][1]["text"], "\ufffdb")
        self.assertIn("line 2", self.quoin("measure", "--font", LATIN_FONT, "--text-file", path).stderr)

    def test_markup_is_obeyed_only_when_asked(self):
        text = "<link=home>a</link>b"
        self.assertEqual(self.measure(text)["lines"][0]["text"], text)
        self.assertEqual([box.get("link") for box in self.measure("--markup", "--boxes", text)["boxes"]],
                         ["home", None])

    def test_refusals(self):
        self.assert_refused("measure", "a", saying="--font", status=2)
        self.assert_refused("measure", "--font", LATIN_FONT, "a", "b", saying="quotes", status=2)
        self.assert_refused("measure", "--font", LATIN_FONT, "--fit", "x", "a", saying="ellipsis", status=2)
        self.assert_refused("measure", "--font", "none.ttf", "a", saying="none.ttf")
        self.assert_refused("measure", "--font", LATIN_FONT, "--size", 1e6, "a", saying="limit")


class RenderTest(CommandTest):
    def render(self, *words):
        self.quoin("render", "--font", LATIN_FONT, *words, "-o", "out.png")
        with Image.open(self.folder / "out.png") as picture:
            return picture.convert("RGBA")

    def test_the_picture_is_the_box_at_the_scale(self):
        picture = self.render("--width", 60, "--height", 30, "--scale", 2, "--align", "right",
                              "--color", "red", "H")
        self.assertEqual(picture.size, (120, 60))
        self.assertGreater(picture.getchannel("A").getbbox()[0], 90)
        self.assertIn((255, 0, 0, 255), picture.getdata())

    def test_background_reveal_and_images(self):
        Image.new("RGBA", (8, 8), "lime").save(self.folder / "dot.png")
        words = ["--background", "#000080", "--markup", "--markup-image", "dot=dot.png", "H<img=dot>"]
        whole, first = self.render(*words), self.render(*words, "--reveal", 1)
        self.assertEqual(whole.size, first.size)
        self.assertEqual(whole.getpixel((20, 9)), (0, 255, 0, 255))
        self.assertEqual(first.getpixel((20, 9)), (0, 0, 128, 255))

    def test_a_missing_glyph_is_drawn_and_named(self):
        self.assertIsNotNone(self.render("字").getchannel("A").getbbox())
        self.assertIn("U+5B57", self.quoin("render", "--font", LATIN_FONT, "字", "-o", "out.png").stderr)

    def test_a_failure_keeps_the_old_picture(self):
        old = self.write("out.png", "old")
        self.quoin("render", "--font", LATIN_FONT, "--width", 99999, "a", "-o", old, status=1)
        self.assertEqual(old.read_text(), "old")


class UnicodeTablesTest(unittest.TestCase):
    def test_they_are_what_the_script_makes(self):
        if "15.0.0" not in Path("/usr/share/unicode/LineBreak.txt").read_text(encoding="utf-8")[:30]:
            self.skipTest("the installed Unicode data is of another version")
        made = subprocess.check_output([sys.executable, ROOT / "scripts/unicode_tables.py"])
        self.assertEqual(made, (ROOT / "src/text/unicode/unicode_tables.c").read_bytes())
