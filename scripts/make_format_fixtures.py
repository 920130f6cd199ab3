#!/usr/bin/python3
"""Adds to tests/fixtures/formats a font, a scene and packs of the versions that build/quoin writes.
A version that is there already stays as it is. Needs Debian's python3-pil."""
import json
import plistlib
import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[1]
KEPT = ROOT / "tests" / "fixtures" / "formats"
# Where each format has its version, as four bytes.
VERSION_OFFSETS = {".qfont": 4, ".qscene": 4, ".qpack": 8}

FONT = """info face="Kept" size=4
common lineHeight=4 base=3 scaleW=8 scaleH=4 pages=1
page id=0 file="tiles.png"
char id=65 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=5 page=0
char id=19975 x=4 y=0 width=4 height=4 xoffset=1 yoffset=0 xadvance=6.5 page=0
kerning first=65 second=19975 amount=-2
"""
CORNER = "<AnchorPoint ScaleX='0' ScaleY='0'/>"
SHOP = f"""<GameFile><Content><Content>
<Animation Duration='20' Speed='0.5'><Timeline ActionTag='1' Property='Position'>
  <PointFrame FrameIndex='0' X='0' Y='0'/><PointFrame FrameIndex='20' X='16' Y='0'/></Timeline></Animation>
<AnimationList><AnimationInfo Name='slide' StartIndex='5' EndIndex='20'/></AnimationList>
<ObjectData Name='shop' ctype='GameLayerObjectData'><Size X='32' Y='16'/><Children>
  <N Name='coin' ActionTag='1' Tag='7' ctype='SpriteObjectData'>{CORNER}<FileData Path='tiles.png'/></N>
  <N Name='gem' ctype='SpriteObjectData'>{CORNER}<Position X='0' Y='4'/>
    <FileData Type='PlistSubImage' Path='gem.png' Plist='sheet.json'/></N>
  <N Name='price' LabelText='A万' ctype='TextBMFontObjectData'>{CORNER}<Position X='0' Y='8'/>
    <LabelBMFontFile_CNB Path='font.fnt'/></N>
  <N Name='fire' ctype='ProjectNodeObjectData'><Position X='99' Y='0'/><FileData Path='fire.csd'/></N>
</Children></ObjectData></Content></Content></GameFile>"""
FIRE = """<GameFile><Content><Content><ObjectData ctype='GameNodeObjectData'><Children>
  <N Name='sparks' ctype='ParticleObjectData'><FileData Path='sparks.plist'/></N>
</Children></ObjectData></Content></Content></GameFile>"""


def write_sources(folder: Path) -> None:
    folder.mkdir()
    tiles = Image.new("RGBA", (8, 4), "red")
    tiles.paste("blue", (4, 0, 8, 4))
    tiles.save(folder / "tiles.png")
    sheet = {"frames": {"gem.png": {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}}},
             "meta": {"image": "tiles.png"}}
    sparks = {"maxParticles": 10, "particleLifespan": 1, "duration": -1, "textureFileName": "tiles.png"}
    for name, text in {"font.fnt": FONT, "shop.csd": SHOP, "fire.csd": FIRE, "sheet.json": json.dumps(sheet),
                       "sparks.plist": plistlib.dumps(sparks).decode(), "文本.txt": "kept " * 40}.items():
        (folder / name).write_text(text, "utf-8")


def main() -> None:
    KEPT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_sources(folder / "res")
        (folder / "key").write_text("kept")
        for command in ["pack res -o plain.qpack", "pack res --compress -o compressed.qpack",
                        "pack res --compress --key-file key -o encrypted.qpack",
                        "convert res/font.fnt -o res/font.qfont", "convert res/shop.csd -o res/shop.qscene"]:
            words = command.split()
            subprocess.run([str(ROOT / "build" / "quoin"), *words], cwd=folder, check=True)
            made = folder / words[-1]
            version = int.from_bytes(made.read_bytes()[VERSION_OFFSETS[made.suffix]:][:4], "little")
            kept = KEPT / f"{made.stem}-{version}{made.suffix}"
            if not kept.exists():
                shutil.copyfile(made, kept)


if __name__ == "__main__":
    main()
