#!/usr/bin/python3
"""Writes tests/fixtures/images and tests/fixtures/sheets. Needs Debian's python3-pil."""
import json
import plistlib
from pathlib import Path
from typing import Any

from PIL import Image  # type: ignore[import]

FIXTURES = Path(__file__).resolve().parents[1] / "tests" / "fixtures"


def write_images() -> None:
    """Each is 16 by 16: red, green, blue and white quarters, the last transparent where it can be."""
    image = Image.new("RGBA", (16, 16))
    for i, color in enumerate([(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 0)]):
        image.paste(color, (i % 2 * 8, i // 2 * 8, i % 2 * 8 + 8, i // 2 * 8 + 8))
    folder, opaque = FIXTURES / "images", image.convert("RGB")
    image.quantize(4).save(folder / "palette.png")
    image.save(folder / "lossless.webp", lossless=True)
    image.save(folder / "runs.tga", compression="tga_rle")
    opaque.save(folder / "plain.bmp")
    opaque.save(folder / "progressive.jpg", quality=100, subsampling=0, progressive=True)
    opaque.convert("CMYK").save(folder / "cmyk.jpg", quality=100)


def write_sheets() -> None:
    """Each has 万.png: 4 by 6 at (2, 3), trimmed from 10 by 9 at (1, 2), and turned if the format allows."""
    name, image = "万.png", "../images/palette.png"
    old = {"frame": "{{2,3},{4,6}}", "offset": "{-2, -0.5}", "sourceSize": "{10,9}"}
    plists: list[dict[str, Any]] = [
        {"x": 2, "y": 3, "width": 4, "height": 6, "offsetX": -2.0, "offsetY": -0.5,
         "originalWidth": -10, "originalHeight": 9},
        old,
        {**old, "rotated": True},
        {"textureRect": "{{2,3},{6,4}}", "spriteSize": "{4,6}", "spriteOffset": "{-2,-0.5}",
         "spriteSourceSize": "{10,9}", "textureRotated": True, "aliases": ["ten thousand"]},
    ]
    folder = FIXTURES / "sheets"
    for number, frame in enumerate(plists):
        sheet = {"frames": {name: frame}, "metadata": {"format": number, "textureFileName": image}}
        (folder / f"format{number}.plist").write_bytes(plistlib.dumps(sheet))
    (folder / "binary.plist").write_bytes(plistlib.dumps(sheet, fmt=plistlib.FMT_BINARY))

    rect = {"x": 2, "y": 3, "w": 4, "h": 6}
    packed: dict[str, Any] = {"frame": rect, "rotated": True, "spriteSourceSize": {**rect, "x": 1, "y": 2},
                              "sourceSize": {"w": 10, "h": 9}}
    for kind, document in {
        "hash": {"frames": {name: packed}, "meta": {"image": image}},
        "array": {"frames": [{"filename": name, **packed}], "meta": {"image": image}},
        "phaser": {"textures": [{"image": image, "frames": [{"filename": name, **packed}]}]},
        "egret": {"file": image,
                  "frames": {name: {**rect, "offX": 1, "offY": 2, "sourceW": 10, "sourceH": 9}}},
    }.items():
        (folder / f"{kind}.json").write_text(json.dumps(document, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    write_images()
    write_sheets()
