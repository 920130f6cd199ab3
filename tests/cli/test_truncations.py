"""Every fuzz seed loads, and every truncation of each small one goes through its target unharmed."""
import subprocess
import sys

from support import BUILD, ROOT, CommandTest


class Truncations(CommandTest):
    def test_every_seed(self):
        script = ROOT / "scripts" / "make_fuzz_seeds.py"
        subprocess.run([sys.executable, "-B", script, BUILD / "quoin", self.folder], check=True)
        targets = sorted(self.folder.iterdir())
        self.assertTrue(targets)
        for target in targets:
            with self.subTest(target.name):
                done = subprocess.run([BUILD / "quoin-sweep", target.name, *target.iterdir()],
                                      capture_output=True, encoding="utf-8", errors="replace")
                self.assertEqual(done.returncode, 0, done.stderr)
                self.assertGreater(int(done.stdout), 0)
