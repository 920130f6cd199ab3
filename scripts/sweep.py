#!/usr/bin/python3
"""Times every feature on a small input, a usual one and one ten times that, and prints a Markdown table.

Each time is the CPU time of a whole process, or for JavaScript of a page's main thread, so a growth of up
to 10 is in step with the job. Needs GNU time, `make`, and `npm run build` in web/.
"""
import argparse
import json
import os
import plistlib
import random
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import swf_writer as swf

ROOT = Path(__file__).resolve().parents[1]
ANIMATED = ROOT / "tests/fixtures/scenes/animated"
FONTS = "/usr/share/fonts/"
CJK = FONTS + "opentype/noto/NotoSansCJK-Regular.ttc#2"
LATIN = FONTS + "truetype/dejavu/DejaVuSans.ttf"
EMOJI = FONTS + "truetype/noto/NotoColorEmoji.ttf"
THAI = FONTS + "truetype/noto/NotoSansThai-Regular.ttf"
HINDI = FONTS + "truetype/noto/NotoSansDevanagari-Regular.ttf"
WORDS = "the knight offers a Very fine sword, and waits for your answer.".split()
HANZI = "".join(map(chr, range(0x4E00, 0xA000)))

Command = list[str]
Tree = dict[str, Any]


@dataclass
class Case:
    name: str
    usual: int
    unit: str
    command: Callable[[int], Command]  # writes the inputs for a size into the current folder


def write(name: str, content: str | bytes) -> str:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def png(name: str, width: int, height: int) -> str:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    rows = (b"\0" + zlib.crc32(name.encode()).to_bytes(4, "big") * width) * height
    chunks = [b"IHDR" + struct.pack(">II5B", width, height, 8, 6, 0, 0, 0), b"IDAT" + zlib.compress(rows, 1),
              b"IEND"]
    return write(name, b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks)))


def made(name: str, *words: str) -> str:
    """An input that the command itself writes."""
    subprocess.run(["quoin", *words, "-o", name], check=True, capture_output=True)
    return name


def pick(items: Iterable[str], count: int, between: str = "") -> str:
    return between.join(random.Random(count).choices(list(items), k=count))


# ---- Fonts ----

def codes(count: int) -> list[int]:
    return [*range(32, 127), *range(0x4E00, 0xD800), *range(0x20000, 0x20000 + count)][:count]


def bmfont(glyphs: int, pairs: int = 0, pages: int = 1) -> str:
    """Its lines come in no order."""
    ids, chance = codes(glyphs), random.Random(1)
    chance.shuffle(ids)
    lines = ['info face="Sweep" size=8', f"common lineHeight=9 base=7 scaleW=128 scaleH=128 pages={pages}"]
    lines += [f'page id={i} file="{png(f"page{i}.png", 128, 128)}"' for i in range(pages)]
    lines += [f"char id={code} x={i % 16 * 8} y={i // 16 % 16 * 8} width=7 height=7 xoffset=0 yoffset=1 "
              f"xadvance=8 page={i % pages} chnl=15" for i, code in enumerate(ids)]
    lines += [f"kerning first={ids[i // glyphs]} second={ids[i % glyphs]} amount=-1"
              for i in chance.sample(range(glyphs * glyphs), pairs)]
    return write("font.fnt", "\n".join(lines))


def egret_font(glyphs: int) -> str:
    frames = {chr(code): {"x": 0, "y": 0, "w": 7, "h": 7, "sourceW": 8} for code in codes(glyphs)}
    return write("egret.fnt", json.dumps({"file": png("page.png", 128, 128), "frames": frames}))


def msdf_font(glyphs: int) -> str:
    png("msdf.png", 128, 128)
    box = {"left": 0, "bottom": 0, "right": 1, "top": 1}
    return write("msdf.json", json.dumps({
        "atlas": {"type": "msdf", "distanceRange": 2, "size": 8, "width": 128, "height": 128},
        "metrics": {"emSize": 1, "lineHeight": 1.2, "ascender": 1},
        "glyphs": [{"unicode": code, "advance": 1, "planeBounds": box, "atlasBounds": box}
                   for code in codes(glyphs)]}))


def swf_font(glyphs: int, faces: int = 1, pairs: int = 0) -> str:
    ids = codes(glyphs)
    outline: swf.Contour = [((0, 0),), ((9000, -18000), (18000, 0))]
    face = swf.Face(b"Sweep", [swf.Glyph(code, 20000, [outline]) for code in ids], metrics=(18000, 4000, 0),
                    pairs=[(ids[i % glyphs], ids[i // glyphs], -900) for i in range(pairs)])
    tags = [swf.define_font2(i + 1, face, wide_offsets=True) for i in range(faces)]
    names = swf.export_assets({i + 1: b"$Face%d" % i for i in range(faces)})
    return write("fonts.swf", swf.movie("CWS", *tags, names))


def plist_sheet(count: int) -> str:
    frame = {"frame": "{{2,3},{8,9}}", "offset": "{0,0}", "rotated": False, "sourceSize": "{8,9}"}
    return write("sheet.plist", plistlib.dumps({
        "frames": {f"{letter}.png": frame for letter in HANZI[:count]},
        "metadata": {"format": 2, "textureFileName": png("sheet.png", 64, 64)}}))


def json_sheet(count: int) -> str:
    frames = {f"{letter}.png": {"frame": {"x": 2, "y": 3, "w": 8, "h": 9}} for letter in HANZI[:count]}
    return write("sheet.json", json.dumps({"frames": frames, "meta": {"image": png("sheet.png", 64, 64)}}))


def glyph_images(count: int) -> str:
    for i, letter in enumerate(HANZI[:count]):
        png(f"art/{letter}.png", 8 + i % 13, 8 + i % 11)
    return "art"


def load(font: str) -> Command:
    return ["quoin", "measure", "--font", font, "Hi"]


def load_as(form: str) -> Callable[[int], Command]:
    return lambda glyphs: load(made("other.fnt", "convert", bmfont(glyphs), "--to", form))


def bake(*words: str) -> Command:
    return ["quoin", "bake", *words, "-o", "out.qfont"]


FONT_CASES = [
    Case("Start-up", 1, "run", lambda n: ["quoin", "--version"]),
    Case("Text .fnt", 7000, "glyphs", lambda n: load(bmfont(n))),
    *(Case(f"Font as {form}", 7000, "glyphs", load_as(form)) for form in ["xml", "json", "binary", "qfont"]),
    Case("Egret font", 3000, "glyphs", lambda n: load(egret_font(n))),
    Case("MSDF atlas", 3000, "glyphs", lambda n: load(msdf_font(n))),
    Case("Kerned font, converted", 20000, "pairs",
         lambda n: ["quoin", "convert", bmfont(600, pairs=n), "-o", "out.xml"]),
    Case("Many pages, repacked", 100, "pages",
         lambda n: ["quoin", "convert", bmfont(50 * n, pages=n), "--repack", "512", "-o", "out.qfont"]),
    Case("Font, inspected", 3000, "glyphs", lambda n: ["quoin", "inspect", bmfont(n, pairs=n), "--json"]),
    Case("SWF, baked", 2000, "glyphs",
         lambda n: bake(swf_font(n + 95, pairs=n), "--chars", HANZI[:n], "--size", "16")),
    Case("SWF, inspected", 300, "faces", lambda n: ["quoin", "inspect", swf_font(4, faces=n)]),
    Case("Bake", 700, "hanzi", lambda n: bake(CJK, "--chars", HANZI[:n], "--size=28")),
    Case("Bake with effects", 300, "hanzi",
         lambda n: bake(CJK, "--chars", HANZI[:n], "--size=28", "--outline=2", "--glow=3", "--page=256")),
    Case("Bake distance fields", 300, "hanzi",
         lambda n: bake(CJK, "--chars", HANZI[:n], "--size=32", "--sdf")),
    Case("Bake kerned letters", 300, "letters",
         lambda n: bake(LATIN, "--chars", "".join(map(chr, range(33, 33 + n))), "--size", "20")),
    Case("Subset", 1000, "hanzi", lambda n: ["quoin", "bake", CJK, "--chars", HANZI[:n], "-o", "out.otf"]),
    Case("Art: images", 300, "glyphs", lambda n: bake("--images", glyph_images(n))),
    Case("Art: strip", 100, "glyphs",
         lambda n: bake("--strip", png("s.png", 16 * n, 24), "--chars", HANZI[:n])),
    Case("Art: .plist sheet", 1000, "frames", lambda n: bake("--sheet", plist_sheet(n))),
    Case("Art: JSON sheet", 1000, "frames", lambda n: bake("--sheet", json_sheet(n))),
]


# ---- Text ----

def measure(text: str, *options: str, fonts: Iterable[str] = (LATIN,)) -> Command:
    chain = [word for font in fonts for word in ("--font", font)]
    return ["quoin", "measure", *chain, "--text-file", write("text.txt", text), "--width", "600", *options]


def render(text: str, *options: str, fonts: Iterable[str] = (LATIN,)) -> Command:
    return ["quoin", "render", *measure(text, *options, fonts=fonts)[2:], "-o", "out.png"]


def prose(count: int) -> str:
    return pick(WORDS, count, " ")


def tagged(count: int) -> str:
    return " ".join(f"<color=#{i:06x}><link={i}><u>{WORDS[i % 12]}</u></link></color>" for i in range(count))


MIXED = ["sword", "勇者の剣", "السيف", "חרב", "(12)", "ดาบของอัศวิน", "तलवार", "검"]
FACES = ["😀", "👍🏽", "👨‍👩‍👧", "🇯🇵", "❤️", " ok "]

TEXT_CASES = [
    Case("English", 10000, "words", lambda n: measure(prose(n))),
    Case("Words that never repeat", 5000, "words", lambda n: measure(pick("etaoinshrdfl  ", 7 * n))),
    Case("Chinese", 20000, "hanzi", lambda n: measure(pick(HANZI[:3000] + "，。" * 150, n), fonts=[CJK])),
    Case("Kerned bitmap text", 10000, "words", lambda n: measure(prose(n), fonts=[bmfont(95, pairs=5000)])),
    Case("Mixed scripts", 2000, "words",
         lambda n: measure(pick(MIXED, n, " "), fonts=[LATIN, CJK, THAI, HINDI])),
    Case("Arabic", 3000, "words", lambda n: measure(pick("السيفبتكمن  ", 6 * n))),
    Case("Thai without spaces", 2000, "words",
         lambda n: measure(pick(["ดาบ", "ของ", "อัศวิน"], n), fonts=[THAI])),
    Case("Emoji", 3000, "emoji", lambda n: measure(pick(FACES, n), fonts=[LATIN, EMOJI])),
    Case("Missing characters", 2000, "hanzi", lambda n: measure(HANZI[:n], "--json")),
    Case("One word", 20000, "letters", lambda n: measure(pick("AVfitoy", n))),
    Case("One Arabic word", 5000, "letters", lambda n: measure(pick("لسيفبتكمن", n))),
    Case("One letter's marks", 2000, "marks", lambda n: measure("a" + pick("\u0301\u0323\u0308", n))),
    Case("Spaces, tabs and soft hyphens", 20000, "characters", lambda n: measure(pick(" \t\u00ad", n) + "a")),
    Case("One line, with boxes", 500, "words",
         lambda n: measure(pick(MIXED[:5], n, " "), "--no-wrap", "--boxes", "--json", fonts=[LATIN, CJK])),
    Case("Short lines", 5000, "lines", lambda n: measure(pick(WORDS + ["חרב"], n, "\n"))),
    Case("Ellipsis on each line", 1000, "lines",
         lambda n: measure((prose(30) + "\n") * n, "--fit", "ellipsis")),
    Case("Shrink to fit", 2000, "words", lambda n: measure(prose(n), "--height", "3000", "--fit", "shrink")),
    Case("Markup", 2000, "spans", lambda n: measure(tagged(n), "--markup")),
    Case("Markup in many sizes", 1000, "spans",
         lambda n: measure("".join(f"<size={10 + i / n * 30}>fine </size>" for i in range(n)), "--markup")),
    Case("Tags that never close", 5000, "tags",
         lambda n: measure(pick(["<b>", "<link=", "</i>", "&a", "<"], n), "--markup")),
    Case("Render markup", 300, "spans", lambda n: render(tagged(n), "--markup")),
    Case("Render translucent effects", 200, "words",
         lambda n: render(prose(n), "--outline", "2", "--shadow", "2,2,4", "--color", "#ffffff80")),
    Case("Render emoji", 300, "emoji", lambda n: render(pick(FACES, n), fonts=[LATIN, EMOJI])),
    Case("Render from many pages", 100, "pages",
         lambda n: render(pick(HANZI[:20 * n], 50 * n), fonts=[bmfont(95 + 20 * n, pages=n)])),
]


# ---- Scenes ----

def node(kind: str, i: int, **more: Any) -> Tree:
    return {"ctype": kind + "ObjectData", "Name": f"node{i}", "ActionTag": i + 1, "Size": {"X": 32, "Y": 32},
            "Position": {"X": i * 37 % 600, "Y": i * 53 % 400}, **more}


def image(i: int, name: str = "icon.png", **more: Any) -> Tree:
    if not Path(name).exists():
        png(name, 32, 32)
    return node("ImageView", i, FileData={"Type": "Normal", "Path": name}, **more)


def caption(i: int) -> Tree:
    return node("Text", i, FontSize=12 + i % 20, LabelText=f"{WORDS[i % 12]} {i}")


def element(name: str, tree: Tree) -> ElementTree.Element:
    result = ElementTree.Element(name)
    for key, value in tree.items():
        if isinstance(value, dict):
            result.append(element(key, value))
        elif isinstance(value, list):
            parent = result if key in ("Timelines", "Frames") else ElementTree.SubElement(result, key)
            parent.extend([element("Item", item) for item in value])
        else:
            result.set(key, str(value))
    return result


def scene(children: Iterable[Tree], name: str = "scene.csd", tracks: Iterable[Tree] = ()) -> str:
    root = {"ctype": "GameLayerObjectData", "Size": {"X": 640, "Y": 480}, "Children": list(children)}
    animation = {"Duration": 100000, "Speed": 1, "Timelines": list(tracks)}
    tree = {"Content": {"Content": {"Animation": animation, "ObjectData": root}}}
    is_json = name.endswith("json")
    return write(name, json.dumps(tree) if is_json else ElementTree.tostring(element("GameFile", tree)))


def tower(depth: int) -> Tree:
    return node("Panel", 0, ClipAble=True, PercentWidthEnable=True, PreSize={"X": 0.99},
                Children=[tower(depth - 1)] if depth else [image(0)])


def track(i: int, keys: int) -> Tree:
    return {"ActionTag": i + 1, "Property": "Position",
            "Frames": [{"FrameIndex": 5 * k, "X": (i + k) % 600, "Y": k % 400} for k in range(keys)]}


def nested(i: int) -> Tree:
    return node("ProjectNode", i, FileData={"Type": "Normal", "Path": scene([image(i)], f"parts/{i}.csd")})


def misnamed(count: int, pattern: str) -> str:
    for i in range(count):
        png(f"art/{i}.png", 8, 8)
    return scene(node("Sprite", i, FileData={"Path": pattern.format(i)}) for i in range(count))


def framed(count: int) -> str:
    file = {"Type": "PlistSubImage", "Plist": plist_sheet(count)}
    return scene(node("Sprite", i, FileData=file | {"Path": f"{HANZI[i]}.png"}) for i in range(count))


def skeleton(count: int) -> str:
    bones = [node("BoneNode", i, ZOrder=i * 7 % 100, Children=[image(count + i)]) for i in range(count)]
    tracks = [track(i, 4) for i in range(count)]
    return scene([node("SkeletonNode", 2 * count, Children=bones)], tracks=tracks)


def emitters(count: int, particles: int) -> str:
    settings = plistlib.loads((ANIMATED / "sparks.plist").read_bytes()) | {"maxParticles": particles}
    file = {"Type": "Normal", "Path": write("sparks.plist", plistlib.dumps(settings))}
    return scene(node("Particle", i, FileData=file) for i in range(count))


def show(file: str, *options: str) -> Command:
    return ["quoin", "render", file, "--font", LATIN, "-o", "out.png", *options]


def compile_scene(file: str) -> Command:
    return ["quoin", "convert", file, "-o", "out.qscene"]


def backdrop(megapixels: float) -> Command:
    layers = [image(0, Size={"X": 640, "Y": 480}, RotationSkewX=i, RotationSkewY=i) for i in range(8)]
    return show(scene(layers), "--scale", str((megapixels / 0.3072) ** 0.5))


SCENE_CASES = [
    Case("Wide .csd", 2000, "nodes", lambda n: compile_scene(scene(map(image, range(n))))),
    Case("Wide .json", 2000, "nodes", lambda n: compile_scene(scene(map(image, range(n)), "scene.json"))),
    Case("Scene, inspected", 1000, "nodes",
         lambda n: ["quoin", "inspect", scene(map(image, range(n))), "--json"]),
    Case("Deep trees, resized", 6, "levels", lambda n: show(scene([tower(n)] * 200), "--resize", "800x600")),
    Case("Different images", 300, "files", lambda n: show(scene(image(i, f"art/{i}.png") for i in range(n)))),
    Case("Absent images", 300, "names", lambda n: show(misnamed(n, "art/no{}.png"))),
    Case("Names in the wrong case", 300, "names", lambda n: show(misnamed(n, "Art/{}.PNG"))),
    Case("Frames of a sheet", 1000, "frames", lambda n: show(framed(n))),
    Case("Skeleton", 300, "bones", lambda n: show(skeleton(n), "--time", "1")),
    Case("Nested scenes", 200, "files", lambda n: show(scene(map(nested, range(n))))),
    Case("Texts in a scene", 500, "nodes", lambda n: show(scene(map(caption, range(n))))),
    Case("Timeline", 500, "tracks",
         lambda n: show(scene(map(image, range(n)), tracks=(track(i, 4) for i in range(n))), "--time", "1")),
    Case("Long timeline", 2000, "keys",
         lambda n: show(scene([image(0)], tracks=[track(0, n)]), "--time", str(n / 12))),
    Case("Particles", 2000, "particles", lambda n: show(emitters(1, n), "--time", "2")),
    Case("Emitters", 50, "emitters", lambda n: show(emitters(n, 50), "--time", "2")),
    Case("Software renderer, 8 layers", 300, "kilopixels", lambda n: backdrop(n / 1000)),
]


# ---- Packs and checks ----

def folder(count: int) -> str:
    for i in range(count):
        write(f"res/{i % 50}/file{i}.lua", f"return {i}\n" * 20)
    return "res"


def project(count: int) -> str:
    for i in range(count):
        scene([image(i, f"art/{i}.png"), image(i), caption(i)], f"scene{i}.csd")
    return "."


def pack(*words: str) -> Command:
    return ["quoin", "pack", *words, "-o", "../out.qpack"]


def packed(name: str) -> str:
    return str(Path(made("../made.qpack", "pack", name)).replace("made.qpack"))


def strings(name: str, count: int) -> Command:
    rows = {f"key{i}": HANZI[i % 9000:i % 9000 + 12] for i in range(count)}
    forms = {"zh.json": json.dumps(rows), "zh.csv": "".join(f"{key},{text}\n" for key, text in rows.items()),
             "zh.po": "".join(f'msgid "{key}"\nmsgstr "{text}"\n\n' for key, text in rows.items())}
    return ["quoin", "check", write(name, forms[name]), "--font", CJK if name == "zh.po" else bmfont(10000)]


STORE_CASES = [
    Case("Pack", 10000, "files", lambda n: pack(folder(n))),
    Case("Pack, compressed and encrypted", 1000, "files",
         lambda n: pack(folder(n), "--compress", "--key-file", write("key", "k" * 32))),
    Case("Pack of scenes", 100, "scenes", lambda n: pack(project(n))),
    Case("Unpack", 1000, "files", lambda n: ["quoin", "unpack", packed(folder(n)), "-o", "out"]),
    Case("Check a project", 100, "scenes", lambda n: ["quoin", "check", project(n)]),
    Case("Check CSV", 3000, "strings", lambda n: strings("zh.csv", n)),
    Case("Check JSON", 3000, "strings", lambda n: strings("zh.json", n)),
    Case("Check .po", 3000, "strings", lambda n: strings("zh.po", n)),
]


# ---- Through C and JavaScript ----

def job(name: str, usual: int, unit: str, function: str,
        file: Callable[[int], str] = lambda n: bmfont(95)) -> Case:
    return Case(f"C: {name}", usual, unit, lambda n: ["sweep_jobs", function, str(n), file(n)])


def page(name: str, usual: int, unit: str, function: str,
         file: Callable[[int], str] = lambda n: bmfont(95)) -> Case:
    driver = str(ROOT / "web/build/bench/sweep.js")
    return Case(f"JS: {name}", usual, unit, lambda n: ["node", driver, function, str(n), file(n)])


def gallery(count: int) -> str:
    scene(image(i, f"art/{i // 10}.png") for i in range(count))
    return packed(".")


API_CASES = [
    job("numbers, 20 frames", 10000, "labels", "label_numbers"),
    job("prices, 20 frames", 10000, "labels", "label_prices"),
    job("words, 20 frames", 10000, "labels", "label_words"),
    job("outline font, 20 frames", 2000, "labels", "label_numbers", lambda n: LATIN),
    job("outlined and fading, 20 frames", 300, "labels", "label_fades", lambda n: LATIN),
    job("a style each, 20 frames", 1000, "labels", "label_styles"),
    job("an order each, 20 frames", 3000, "labels", "label_orders"),
    job("labels replaced, 20 frames", 10000, "labels", "label_churn"),
    job("every caret and hit", 10000, "letters", "carets", lambda n: LATIN),
    job("a word in many sizes", 500, "sizes", "sizes", lambda n: LATIN),
    job("z-orders, 5 frames", 3000, "nodes", "node_orders"),
    job("resize and read, 5 frames", 3000, "nodes", "node_queries"),
    job("the same in a list", 1000, "rows", "list_queries"),
    job("rows replaced, 5 frames", 3000, "rows", "list_churn"),
    job("a text style each, 5 frames", 1000, "nodes", "node_texts"),
    job("animated copies, 20 frames", 500, "copies", "copies", lambda n: str(ANIMATED / "reward.csd")),
    job("read a whole pack", 3000, "files", "read_all", lambda n: packed(folder(n))),
    job("read a whole folder", 3000, "files", "read_all", folder),
    job("fill a list", 1000, "rows", "list_filling", lambda n: str(ANIMATED / "reward.csd")),
    page("many-page font", 20, "pages", "font", lambda n: bmfont(300 * n, pages=n)),
    page("moving numbers, 5 frames", 3000, "labels", "moving"),
    page("texts, 5 frames", 1000, "labels", "texts"),
    page("labels replaced, 5 frames", 1000, "labels", "churn"),
    page("scene from a pack", 1000, "nodes", "scene", gallery),
]

CASES = FONT_CASES + TEXT_CASES + SCENE_CASES + STORE_CASES + API_CASES


def run(command: Command) -> float:
    """Its milliseconds of CPU time."""
    with open("../errors", "wb") as errors:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        complaint = Path("../errors").read_text(errors="replace")
        sys.exit(f"{' '.join(command)[:200]}: {process.returncode}: {complaint[-500:]}")
    return 1000 * float(usage.ru_utime + usage.ru_stime)


def cost(command: Command, runs: int) -> tuple[float, float]:
    """In milliseconds and megabytes."""
    if command[0] == "node":
        milliseconds, megabytes = map(float, subprocess.check_output(command).split())
        return milliseconds, megabytes
    # A child of this process would be charged with Python's memory, so GNU time starts it.
    run(["time", "--quiet", "--format=%M", "--output=../peak", *command])
    return min(run(command) for _ in range(runs)), int(Path("../peak").read_text()) / 1024


def row(case: Case, scratch: Path, runs: int) -> str:
    costs = []
    for size in (max(case.usual // 100, 1), case.usual, 10 * case.usual):
        place = scratch / f"{CASES.index(case)}-{size}"
        place.mkdir(parents=True, exist_ok=True)
        os.chdir(place)
        costs.append(cost(case.command(size), runs))
    times, peaks = zip(*costs)
    return (f"| {case.name} | {case.usual:,} {case.unit} | {times[0]:.1f} | {times[1]:.1f} | {times[2]:.0f} "
            f"| {times[2] / times[1]:.1f} | {peaks[1]:.0f} | {peaks[2]:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the rows whose names hold one of these")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--runs", type=int, default=1, help="the least time of this many is shown")
    parser.add_argument("--keep", type=Path, help="leave the inputs in this folder, to profile them")
    options = parser.parse_args()
    build = options.build.resolve()
    os.environ["PATH"] = os.pathsep.join([str(build), os.environ["PATH"]])
    print("| Feature | Usual input | Small ms | Usual ms | Tenfold ms | Growth | Usual MB | Tenfold MB |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    # On a disk, making and deleting so many files takes far longer than the sweep.
    in_memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="quoin-sweep-", dir=in_memory) as temporary:
        scratch = (options.keep or Path(temporary)).resolve()
        for case in CASES:
            if not options.words or any(word in case.name for word in options.words):
                print(row(case, scratch, options.runs), flush=True)


if __name__ == "__main__":
    main()
