"""A font's own numbers cannot make a small text take a great deal of memory."""
import struct

from support import FIXTURES, CommandTest


class HugeGlyphTest(CommandTest):
    def test_colour_layers_past_the_limit_are_refused_before_they_are_painted(self):
        font = bytearray((FIXTURES / "outline" / "colored.ttf").read_bytes())
        head, = struct.unpack_from(">I", font, font.index(b"head") + 8)
        struct.pack_into(">H", font, head + 18, 16)  # units to the em
        self.write("huge.ttf", bytes(font))
        self.quoin("render", "--font", "huge.ttf", "--size", 4, "A", "-o", "a.png")
        self.assert_refused("render", "--font", "huge.ttf", "--size", 400, "A", "-o", "a.png",
                            saying="layers span more than the limit")
