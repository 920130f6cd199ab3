#!/usr/bin/python3
"""Writes tests/fixtures/shaping: rules.ttf has one of each rule that could fool layout's tables, and
digits.ttf has rules that name every digit. The *_space.ttf fonts have Hebrew rules that could fool the word
cache.

Needs Debian's python3-fonttools.
"""
import string
from pathlib import Path
from typing import Any

from fontTools import fontBuilder  # type: ignore[import]
from fontTools.pens import ttGlyphPen  # type: ignore[import]

OUTPUT = Path(__file__).resolve().parents[1] / "tests/fixtures/shaping"
CHARACTERS = {ord(letter): letter for letter in string.ascii_letters} | {
    0x20: "space", 0x2E: "period", 0x31: "one", 0x301: "acute", 0x4E00: "yi", 0x4E8C: "er"}
MADE = "a_b_c d_e d_e_f g_h_i j_k a.alt b.alt l.first l.second m.alt n.alt p.alt one.han yi.ja X.alt".split()

FEATURES = """
languagesystem DFLT dflt; languagesystem latn dflt; languagesystem hani dflt; languagesystem hani JAN;
table GDEF { GlyphClassDef [a-z A-Z space], [a_b_c d_e d_e_f g_h_i j_k], [acute], ; } GDEF;
markClass acute <anchor 0 0> @TOP;

lookup reaches_on { sub j k by j_k; } reaches_on;
lookup called_pair { pos s t -45; } called_pair;

feature ccmp {
    lookup first_form { sub l by l.first; } first_form;
    lookup in_context { sub l.first' m by l.second; sub o l.first' by a.alt; } in_context;
    lookup last_form { sub l.first by l; } last_form;
    lookup two_glyphs { sub W by V V; } two_glyphs;
} ccmp;
feature locl { script hani; sub one by one.han; language JAN; sub yi by yi.ja; } locl;
feature liga {
    lookup with_no_pair { sub a b c by a_b_c; } with_no_pair;
    lookup inner { sub d e by d_e; } inner;
    lookup outer { sub d_e f by d_e_f; } outer;
} liga;
feature calt {
    lookup ligature_in_context { sub a g' h' i' space by g_h_i; } ligature_in_context;
    lookup past_its_input { sub c j' lookup reaches_on; } past_its_input;
    lookup across_a_space { sub m space n' by n.alt; sub m' space space by m.alt; } across_a_space;
    lookup unless { ignore sub p p'; sub p' period by p.alt; } unless;
    lookup after_ligature { sub d_e b' by b.alt; } after_ligature;
    lookup backward { rsub X' [X.alt Y] by X.alt; } backward;
} calt;
feature kern {
    lookup pairs {
        pos A V -80; pos space T -60; pos T space -50; pos period space -20; pos d_e A 33; pos A a_b_c -21;
        pos l.second m 17; pos one.han er -70; pos yi.ja er -40; pos one one -15;
        pos [K L] [a e o] -30;
    } pairs;
    lookup triple { pos q' 55 space r; pos r s' lookup called_pair; } triple;
    lookup both_move { pos Q <0 0 -25 0> Q <10 0 10 0>; } both_move;
    lookup over_ligatures { lookupflag IgnoreLigatures; pos Z Z -35; } over_ligatures;
    lookup raised { pos U <0 40 12 0>; } raised;
} kern;
feature mark { pos base [a e] <anchor 250 500> mark @TOP; } mark;
"""

DIGITS = "zero one two three four five six seven eight nine"
FIGURES = dict(zip(b"0123456789,-:%", f"{DIGITS} comma hyphen colon percent".split()))
DIGIT_FEATURES = f"""
@DIGIT = [{DIGITS}];
feature calt {{
    sub @DIGIT colon' @DIGIT by colon.low;
    sub @DIGIT @DIGIT percent' by percent.low;
    sub one two colon by percent.low;
}} calt;
feature kern {{ pos one seven -60; pos four' 200 five percent; pos six' <0 200 0 0> five colon; }} kern;
"""

HEBREW = {0x5D0 + index: letter for index, letter in enumerate("abcdefgh")} | {
    0x20: "space", 0x2E: "period", 0x28: "open", 0x29: "close", 0x5B8: "qamats"}
HEBREW_START = """
languagesystem DFLT dflt; languagesystem hebr dflt;
table GDEF { GlyphClassDef [a-h space period open close a.alt], [b_period], [qamats], ; } GDEF;
"""
SPACE_FEATURES = {
    "Before_space": """
        feature calt { sub a' space by a.alt; } calt;
        feature liga { sub b period by b_period; } liga;
        feature kern { lookupflag IgnoreMarks; pos c space -50; pos b_period d 30; pos e close 20; } kern;""",
    "After_space": """
        feature calt { sub open a' by a.alt; } calt;
        feature kern { pos space c <-40 0 -40 0>; } kern;""",
    "Across_space": """
        feature calt { lookupflag IgnoreMarks; sub b space a' by a.alt; } calt;
        feature kern { pos c' 70 period d; } kern;""",
    "Over_space": """
        feature kern { lookupflag IgnoreBaseGlyphs; pos qamats' <0 90 0 0> qamats; } kern;""",
}


def triangle(height: int) -> Any:
    pen = ttGlyphPen.TTGlyphPen(None)
    if height:
        pen.moveTo((50, 0))
        pen.lineTo((200, height))
        pen.lineTo((350, 0))
        pen.closePath()
    return pen.glyph()


def write(family: str, characters: dict[int, str], made: list[str], features: str) -> None:
    names = [".notdef", *characters.values(), *made]
    builder = fontBuilder.FontBuilder(1000)
    builder.updateHead(created=3_000_000_000, modified=3_000_000_000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(characters)
    builder.setupGlyf({name: triangle(0 if name in {".notdef", "space"} else 300 if ".low" in name else 600)
                       for name in names})
    builder.setupHorizontalMetrics({name: (400 + 3 * index, 50) for index, name in enumerate(names)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost(keepGlyphNames=False)
    builder.addOpenTypeFeatures(features)
    # Feature files cannot kern a class with every glyph that is not listed.
    for lookup in builder.font["GPOS"].table.LookupList.Lookup:
        for subtable in lookup.SubTable:
            if lookup.LookupType == 2 and subtable.Format == 2:
                subtable.Class1Record[0].Class2Record[0].Value1.XAdvance = 11
    builder.save(OUTPUT / f"{family.lower()}.ttf")


def main() -> None:
    OUTPUT.mkdir(exist_ok=True)
    write("Rules", CHARACTERS, MADE, FEATURES)
    write("Digits", FIGURES, ["colon.low", "percent.low"], DIGIT_FEATURES)
    for family, features in SPACE_FEATURES.items():
        write(family, HEBREW, ["a.alt", "b_period"], HEBREW_START + features)


if __name__ == "__main__":
    main()
