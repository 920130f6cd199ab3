"""The README's example, its commands and the demo work as written."""
import re
import shlex
import subprocess

from PIL import Image

from support import BUILD, CJK_FONT, ROOT, CommandTest

README = (ROOT / "README.md").read_text("utf-8")


class ReadmeTest(CommandTest):
    def run_example(self, name, *words, status=0):
        done = subprocess.run([BUILD / name, *words], cwd=self.folder, capture_output=True, text=True,
                              timeout=120)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def test_the_example_is_the_one_that_is_compiled(self):
        example = re.search(r"```c\n(.*?)```", README, re.DOTALL).group(1)
        self.assertEqual(example, (ROOT / "examples" / "hello.c").read_text("utf-8"))

    def test_the_example_draws_what_the_command_does(self):
        self.assertIn("ui.qfont", self.run_example("hello", status=1).stderr)
        self.quoin(*shlex.split(re.search(r"^build/quoin (bake .*)$", README, re.MULTILINE).group(1)))
        self.run_example("hello")
        self.quoin("render", "--font", "ui.qfont", "金币 1,234,567", "-o", "expected.png")
        drawn, expected = (Image.open(self.folder / name).convert("RGBA")
                           for name in ("hello.png", "expected.png"))
        self.assertIsNotNone(expected.getchannel("A").getbbox())
        self.assertEqual(drawn.crop((0, 0, *expected.size)).tobytes(), expected.tobytes())

    def test_the_demo_is_one_draw_call(self):
        printed = self.run_example("quoin-demo", CJK_FONT + "#2", "ui.qfont", "demo.png").stdout
        self.assertRegex(printed, r"Draw calls +1\n")
        self.assertGreater(len(Image.open(self.folder / "demo.png").getcolors(1 << 24)), 1000)

    def test_every_link_of_the_docs_leads_somewhere(self):
        pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
        for page in pages:
            for target in re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text("utf-8")):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
