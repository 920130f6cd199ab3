"""Files that games ship: untidy ones are read, and those of other tools are named for what they are."""
from support import FIXTURES, CommandTest

FAULTS = FIXTURES / "faults"
MISNAMED = FAULTS / "misnamed"


class UntidyFiles(CommandTest):
    def test_a_tab_in_a_scene_stays_a_tab(self):
        self.assertEqual(self.quoin_json("inspect", FAULTS / "tab" / "s.csd")["children"][0]["text"], "a\tb")

    def test_plists_that_cocos_loads_are_read(self):
        for name in "doct", "gbk", "tail":
            with self.subTest(name):
                frames = self.quoin_json("inspect", FAULTS / "plists" / f"{name}.plist")["frames"]
                self.assertEqual((len(frames), frames[1]["name"]), (2, "r"))
        self.quoin("check", FAULTS / "plists")

    def test_an_emitter_is_read(self):
        self.assertEqual(self.quoin_json("inspect", MISNAMED / "particles.plist")["format"], "emitter")

    def test_other_files_are_named(self):
        self.write("hero.atlas", "\nhero.png\nsize: 64,64\nformat: RGBA8888\nfilter: Linear,Linear\n")
        titles = {MISNAMED / "old.csb": "Cocos Studio 2.0", MISNAMED / "multi.json": "Phaser multi-atlas",
                  MISNAMED / "scene.lua": "as Lua code", MISNAMED / "spine" / "a.json": "Spine skeleton",
                  "hero.atlas": "atlas of Spine"}
        for file, title in titles.items():
            with self.subTest(title):
                self.assert_refused("inspect", file, saying=title)
        self.assert_refused("measure", "--font", MISNAMED / "particles.plist", "a", saying="particle emitter")

    def test_check_passes_over_spine_data(self):
        self.quoin("check", MISNAMED / "spine")
