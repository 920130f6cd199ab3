"""--encoding, for fonts and for folders that mix encodings."""
from PIL import Image
from support import CJK_FONT, CommandTest, csd

FONT = ('info face="宋体" size=8\ncommon lineHeight=8 base=8 pages=2\npage id=0 file="字.png"\n'
        'page id=1 file="字.png"\nchar id=65 x=0 y=0 width=4 height=4 xadvance=8 page=0\n')


class Encodings(CommandTest):
    def baked(self, *words):
        said = self.quoin("bake", CJK_FONT, "--size", 9, "--chars-from", *words, "-o", "a.qfont").stderr
        return {chr(glyph["id"]) for glyph in self.quoin_json("inspect", "a.qfont")["glyphs"]}, said

    def test_a_folder_may_mix_them(self):
        self.write("t/old.csv", "镕金".encode("gbk"))
        self.write("t/both.csv", "宝刀")
        self.write("t/new.csv", "剑")
        characters, said = self.baked("t", "--encoding", "gb2312")
        self.assertEqual(characters, set("镕金宝刀剑"))
        self.assertRegex(said, r"^quoin: t/both.csv: warning: is valid both in UTF-8 and in gb2312[^\n]*\n$")
        self.assertEqual(self.baked("t", "--encoding", "old.csv=gbk"), (characters, ""))
        self.assertEqual(self.baked("t/both.csv", "--encoding", "./t/both.csv=gbk"), (set("瀹濆垁"), ""))
        self.write("t/ja/a.csv", "①".encode("cp932"))
        self.assertEqual(self.baked("t", "--encoding", "ja/*=Shift_JIS", "--encoding", "gbk",
                                    "--encoding", "both.csv=utf-8"), (characters | {"①"}, ""))

    def test_every_command_applies_it_to_fonts(self):
        self.write("res/gbk.fnt", FONT.encode("gbk"))
        self.write("res/utf8.fnt", FONT)
        Image.new("RGBA", (4, 4), "red").save(self.folder / "res/字.png")
        self.assert_refused("render", "--font", "res/gbk.fnt", "A", "-o", "a.png", saying="encoding")
        for font in "res/gbk.fnt", "res/utf8.fnt":
            for words in (["render", "--font", font, "A", "-o", "a.png"], ["bake", font, "-o", "a.qfont"],
                          ["check", font], ["pack", "res", "-o", "a.qpack"]):
                with self.subTest(words):
                    self.assertEqual(self.quoin(*words, "--encoding", "gbk").stderr, "")

    def test_it_reaches_the_fonts_that_a_scene_names(self):
        self.write("res/gbk.fnt", FONT.encode("gbk"))
        Image.new("RGBA", (4, 4), "red").save(self.folder / "res/字.png")
        self.write("res/a.csd", csd("<AbstractNodeData ctype='TextBMFontObjectData' LabelText='A'>"
                                    "<LabelBMFontFile_CNB Type='Normal' Path='gbk.fnt'/></AbstractNodeData>"))
        for words in ["render", "res/a.csd", "-o", "a.png"], ["inspect", "res/a.csd"], ["check", "res/a.csd"]:
            with self.subTest(words):
                done = self.quoin(*words, "--encoding", "gbk")
                self.assertEqual(done.stderr, "")
                self.assertNotIn("encoding", done.stdout)
        with Image.open(self.folder / "a.png") as picture:
            self.assertIn((255, 0, 0, 255), picture.convert("RGBA").getdata())
