"""A full disk or a kill, at each write and each rename of every command that writes. strace causes them."""
import itertools
import os
import shutil
import signal
import subprocess

from support import BUILD, FIXTURES, LATIN_FONT, CommandTest

BACKPACK = FIXTURES / "scenes" / "backpack"
RENAMES = "?rename,?renameat,?renameat2"
# LeakSanitizer cannot run under a tracer.
TRACED = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}


class InterruptionTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.out = self.folder / "out"

    def files(self):
        return {str(path.relative_to(self.out)): path.read_bytes()
                for path in self.out.rglob("*") if path.is_file()}

    def restore(self, files):
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir()
        for name, content in files.items():
            self.write(f"out/{name}", content)

    def interrupted(self, words, earlier, later, calls, fault):
        """Runs the command over the earlier files, with the fault at each of the calls in turn."""
        for nth in itertools.count(1):
            self.restore(earlier)
            done = subprocess.run(["strace", "-o", os.devnull, f"-etrace={calls}",
                                   f"-einject={calls}:{fault}:when={nth}", BUILD / "quoin", *words],
                                  cwd=self.folder, env=TRACED, capture_output=True, text=True)
            # A build for gcov writes its counts once the work is done.
            if done.returncode == 0 or (calls == "write" and self.files() == later):
                self.assertGreater(nth, 1)
                return
            yield done

    def sweep(self, earlier_words, words, check_killed=None):
        self.restore({})
        self.quoin(*earlier_words)
        earlier = self.files()
        self.quoin(*words)
        later = self.files()
        self.assertEqual(later.keys(), earlier.keys())
        self.assertTrue(all(later[name] != earlier[name] for name in earlier))

        for done in self.interrupted(words, earlier, later, "write", "error=ENOSPC"):
            self.assertRegex(done.stderr, "^quoin: out/.*: No space left on device")
            self.assertEqual((done.returncode, self.files()), (1, earlier))
        for calls in "write", RENAMES:
            for done in self.interrupted(words, earlier, later, calls, "signal=KILL"):
                self.assertEqual(done.returncode, -signal.SIGKILL, done.stderr)
                left = {name: content for name, content in self.files().items() if ".quoin-" not in name}
                if calls == RENAMES and check_killed:
                    check_killed(left, earlier, later)
                else:
                    self.assertEqual(left, earlier)
        self.assertEqual(self.files(), later)

    def look_of_font(self):
        self.quoin("render", "--font", "out/ui.fnt", "WM@", "-o", "look.png")
        return (self.folder / "look.png").read_bytes()

    def check_font_is_old_or_new(self, left, earlier, later):
        look = self.look_of_font()
        if not hasattr(self, "looks"):
            self.looks = []
            for files in earlier, later:
                self.restore(files)
                self.looks.append(self.look_of_font())
        self.assertIn(look, self.looks)

    def test_bake(self):
        for output in "out/ui.qfont", "out/ui.ttf":
            bake = ["bake", BACKPACK / "pixel.ttf", "-o", output, *["--size", "9"] * output.endswith("qfont")]
            self.sweep([*bake, "--chars", "I"], [*bake, "--chars", "U"])

    def test_bake_with_pages(self):
        bake = ["bake", LATIN_FONT, "--chars", "WM@", "--page", "32", "-o", "out/ui.fnt", "--size"]
        self.sweep([*bake, "26"], [*bake, "28"], self.check_font_is_old_or_new)
        self.assertEqual(len(self.files()), 4)

    def test_convert_a_font(self):
        for size in "12", "20":
            self.quoin("bake", LATIN_FONT, "--chars", "WM@", "--size", size, "-o", f"{size}.qfont")
        convert = ["convert", "--to", "binary", "-o", "out/ui.fnt"]
        self.sweep([*convert, "12.qfont"], [*convert, "20.qfont"], self.check_font_is_old_or_new)

    def test_convert_a_scene(self):
        convert = ["convert", "-o", "out/ui.qscene"]
        self.sweep([*convert, BACKPACK / "backpack.csd"], [*convert, BACKPACK / "cell.csd"])

    def test_render(self):
        render = ["render", "-o", "out/ui.png"]
        text, scene = [*render, "--font", BACKPACK / "digits.fnt", "12"], [*render, BACKPACK / "cell.csd"]
        self.sweep(text, scene)
        self.sweep(scene, text)

    def pack(self, version, output):
        for name in "a.txt", "deep/b.txt":
            self.write(f"{version}/{name}", version + name)
        return ["pack", version, "-o", output]

    def test_pack(self):
        self.sweep(self.pack("old", "out/game.qpack"), self.pack("new", "out/game.qpack"))

    def test_unpack(self):
        def check_each_file(left, earlier, later):
            self.assertEqual(left.keys(), earlier.keys())
            for name, content in left.items():
                self.assertIn(content, (earlier[name], later[name]))

        for version in "old", "new":
            self.quoin(*self.pack(version, f"{version}.qpack"))
        unpack = ["unpack", "--force", "-o", "out"]
        self.sweep([*unpack, "old.qpack"], [*unpack, "new.qpack"], check_each_file)

    def test_what_a_kill_leaves_goes_into_no_pack(self):
        words = ["pack", "out", "-o", "out/game.qpack"]
        self.write("out/a.txt", "a")
        self.quoin(*words)
        clean = self.files()
        next(self.interrupted(words, clean, clean, RENAMES, "signal=KILL"))
        self.assertEqual(len(self.files()), 3)
        self.quoin(*words)
        self.assertEqual(self.files()["game.qpack"], clean["game.qpack"])
