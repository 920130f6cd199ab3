"""`quoin inspect` on outline fonts."""
from pathlib import Path

from support import CJK_FONT, FIXTURES, LATIN_FONT, CommandTest


class InspectFaces(CommandTest):
    def test_a_collection_lists_faces_by_names_that_open_them(self):
        self.assertIn('#2 "Noto Sans CJK SC"', self.quoin("inspect", CJK_FONT).stdout)
        faces = self.quoin_json("inspect", CJK_FONT)["faces"]
        self.assertEqual([face["index"] for face in faces], list(range(10)))
        for face in faces:
            self.assertEqual(self.quoin_json("inspect", f"{CJK_FONT}#{face['name']}")["faces"], [face])

    def test_a_subset_counts_its_characters(self):
        self.quoin("bake", LATIN_FONT, "--chars", "abc", "-o", "a#1.ttf")
        (face,) = self.quoin_json("inspect", "a#1.ttf")["faces"]
        # A subset also has a space, an ellipsis and the dotted circle.
        self.assertEqual((face["family"], face["em"], face["characters"]), ("DejaVu Sans", 2048, 6))

    def test_a_variable_font_lists_its_axes_and_instances(self):
        (face,) = self.quoin_json("inspect", FIXTURES / "outline" / "variable.ttf")["faces"]
        self.assertEqual(face["axes"], [{"tag": "wght", "min": 400, "default": 400, "max": 900}])
        self.assertEqual(face["instances"], ["Black"])

    def test_what_would_not_open_is_refused(self):
        self.write("cut.ttf", Path(LATIN_FONT).read_bytes()[:5000])
        self.assert_refused("inspect", "cut.ttf", saying="cut.ttf: offset")
        self.assert_refused("inspect", LATIN_FONT + "#7", saying='no face "7"')
