#!/usr/bin/python3
"""Writes tests/fixtures/strings/items.xlsx: a workbook with each way of spelling a cell."""
import io
import zipfile
from pathlib import Path

FIXTURE = Path(__file__).resolve().parents[1] / "tests" / "fixtures" / "strings" / "items.xlsx"
TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def relationships(*links: tuple[str, str]) -> str:
    items = (f'<Relationship Id="r{i}" Type="{TYPES}/{kind}" Target="{target}"/>'
             for i, (kind, target) in enumerate(links))
    return f"<Relationships>{''.join(items)}</Relationships>"


PARTS = {
    "_rels/.rels": relationships(("officeDocument", "xl/workbook.xml")),
    "xl/workbook.xml": f'<workbook xmlns:r="{TYPES}"><sheets><sheet name="道具" r:id="r1"/>'
                       '<sheet name="Notes" r:id="r0"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": relationships(
        ("worksheet", "/xl/a.xml"), ("worksheet", "sheets/b.xml"), ("sharedStrings", "strings.xml")),
    "xl/strings.xml": "<sst><si><t>未用</t></si><si><r><t>屠龙</t></r>\n<r><rPr/><t>宝刀</t></r></si>"
                      "<si><t>東京</t><rPh><t>トウキョウ</t></rPh></si><si><t/></si></sst>",
    "xl/sheets/b.xml": '<worksheet><sheetData><row r="1"><c r="A1" t="s"><v>1</v></c><c t="s"><v>2</v></c>'
                       '<c t="s"><v>3</v></c><c t="b"><v>1</v></c></row><row r="3"><c r="AB3"><v>42</v></c>'
                       '<c t="str"><f>"式"</f><v>金币 x2</v></c></row></sheetData></worksheet>',
    "xl/a.xml": '<x:worksheet xmlns:x="x"><x:sheetData><x:row><x:c t="inlineStr"><x:is>'
                "<x:t>a_x000D__xD83D__xDE00__x005F_x0041_</x:t></x:is></x:c></x:row>"
                '<x:row><x:c t="s"><x:v>1</x:v></x:c></x:row></x:sheetData></x:worksheet>',
}


def workbook(method: int) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in PARTS.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return file.getvalue()


if __name__ == "__main__":
    FIXTURE.parent.mkdir(exist_ok=True)
    FIXTURE.write_bytes(workbook(zipfile.ZIP_DEFLATED))
