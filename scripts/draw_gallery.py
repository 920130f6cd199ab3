#!/usr/bin/python3
"""Draws docs/images/gallery.png. Each sample and caption is a run of `quoin render`; Pillow lays them out.

Usage: scripts/draw_gallery.py [BUILD]
"""
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[1]
QUOIN = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "build") / "quoin"
CELL = (470, 130)
COLUMNS = 3
BACKGROUND = "#44546e"

FONTS = ["Noto Sans CJK SC", "Noto Color Emoji", "Noto Sans Arabic", "Noto Sans Devanagari", "Noto Sans Thai"]
CHAIN = [word for name in FONTS for word in ("--font", "system:" + name)]
SAMPLE = "屠龙宝刀 Sword"
SAMPLES = [
    (SAMPLE, ""),
    (SAMPLE, "--outline 3"),
    (SAMPLE, "--shadow 3,4,4,#000000c0"),
    (SAMPLE, "--glow 10,#30d0ff"),
    (SAMPLE, "--bold --gradient #ffffc0,#ff6000 --outline 3,#501000"),
    (SAMPLE, "--color #ffffff80 --outline 4 --shadow 4,4"),
    (SAMPLE, "--italic --underline --outline 2"),
    (SAMPLE, "--sdf --outline 3,#a01020 --shadow 3,3,3"),
    ("永&", "--size 12 --scale 8 --sdf"),
    ("胜利 🎉👍🏽👨‍👩‍👧🇯🇵", "--outline 2"),
    ("مرحبا नमस्ते สวัสดี", "--outline 2"),
    ("<color=gold>传说</color><size=30>级</size> <b>+12</b> <s>99</s>", "--markup --shadow 2,2"),
]


def render(text: str, *options: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "sample.png"
        subprocess.run([str(QUOIN), "render", *options, "-o", str(path), "--", text], check=True)
        return Image.open(path).convert("RGBA")


def main() -> None:
    width, height = CELL
    sheet = Image.new("RGBA", (COLUMNS * width, len(SAMPLES) // COLUMNS * height + 10), BACKGROUND)
    for index, (text, options) in enumerate(SAMPLES):
        x, y = index % COLUMNS * width + 20, index // COLUMNS * height
        sample = render(text, *CHAIN, "--size", "52", *shlex.split(options))
        sample = sample.crop(sample.getbbox())
        sheet.alpha_composite(sample, (x, y + (110 - sample.height) // 2))
        caption = render(options or "plain", "--font", "system:DejaVu Sans Mono", "--size", "13",
                         "--color", "#d0daea")
        sheet.alpha_composite(caption, (x, y + 108))
    sheet.convert("RGB").save(ROOT / "docs" / "images" / "gallery.png", optimize=True)


if __name__ == "__main__":
    main()
