"""The least that makes a PDF or a Word file."""

from typing import NamedTuple
from xml.sax.saxutils import escape

from tests.importing.grids.books import zipped

_FONTS = {"": "Courier", "bold": "Courier-Bold", "italic": "Courier-Oblique"}
_STROKES = {"thin": 80, "thick": 150}
"""Nameless Type 3 fonts, in which every letter is one upright stroke of this width."""


class Printed(NamedTuple):
    """Words at a place on a letter page, from its top left. A letter is 0.6 sizes wide."""

    x: float
    y: float
    text: str
    size: float = 10
    font: str = ""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    grey: float = 0.9


def column(text, x=50, y=130):
    """A line every 12 points. `#` makes one large, and `*...*` makes its start bold."""
    printed = []
    for number, line in enumerate(text.split("\n")):
        at = y + 12 * number
        if line.startswith("# "):
            printed.append(Printed(x, at, line[2:], 15, "bold"))
        elif line.startswith("*"):
            _, label, rest = line.split("*")
            printed += [Printed(x, at, label, font="bold"), Printed(x + 6 * len(label), at, rest)]
        else:
            printed.append(Printed(x, at, line))
    return [one for one in printed if one.text]


def pdf(*pages):
    def drawn(one):
        if isinstance(one, str):  # The drawing commands themselves.
            return one
        if isinstance(one, Box):
            place = f"{one.x} {792 - one.y - one.height} {one.width} {one.height}"
            return f"q {one.grey} g {place} re f Q"
        text, font = one.text.encode("cp1252").hex(), _FONTS.get(one.font, one.font)
        return f"BT /{font} {one.size} Tf {one.x} {792 - one.y} Td <{text}> Tj ET"

    fonts = "".join(
        f"/{name} <</Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding>>"
        for name in _FONTS.values()
    )
    for number, name in enumerate(_STROKES, 3 + 2 * len(pages)):
        letters = [f"/uni{code:04X}" for code in range(32, 127)]
        fonts += (
            f"/{name} <</Type /Font /Subtype /Type3 /FontMatrix [.001 0 0 .001 0 0]"
            f" /FontBBox [0 0 600 700] /FirstChar 32 /LastChar 126 /Widths [{'600 ' * 95}]"
            f" /Encoding <</Differences [32 {' '.join(letters)}]>>"
            f" /CharProcs <<{''.join(f'{letter} {number} 0 R' for letter in letters)}>>>>"
        )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type /Catalog /Pages 2 0 R>>",
        f"<</Type /Pages /Kids [{kids}] /Count {len(pages)}>>",
    ]
    for page in pages:
        stream = "\n".join(map(drawn, page))
        objects += [
            f"<</Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R"
            f" /Resources <</Font <<{fonts}>>>>>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    for width in _STROKES.values():
        stream = f"600 0 0 0 600 700 d1 200 0 {width} 700 re f"
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    text, places = "%PDF-1.4\n", ""
    for number, body in enumerate(objects, 1):
        places += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{text}xref\n0 {size}\n0000000000 65535 f \n{places}"
        f"trailer\n<</Size {size} /Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n"
    ).encode()


_OPEN_XML = "http://schemas.openxmlformats.org"
_WORD = f'xmlns:w="{_OPEN_XML}/wordprocessingml/2006/main"'
PICTURE = (
    f'<w:p><w:r><w:pict><v:imagedata xmlns:v="urn:schemas-microsoft-com:vml" r:id="map"'
    f' xmlns:r="{_OPEN_XML}/officeDocument/2006/relationships"/></w:pict></w:r></w:p>'
)


def paragraph(text, style="", numbered=0, size=11):
    """Lists 1 and 2 share their count, but list 2 starts it again."""
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    number = f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{numbered}"/></w:numPr>'
    run = f'<w:r><w:rPr><w:sz w:val="{size * 2}"/></w:rPr><w:t>{escape(text)}</w:t></w:r>'
    return f"<w:p><w:pPr>{named}{number if numbered else ''}</w:pPr>{run}</w:p>"


def grid(*rows):
    lines = ("".join(f"<w:tc>{cell}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{line}</w:tr>' for line in lines)}</w:tbl>"


def docx(*blocks):
    body = f"<w:body>{''.join(blocks)}</w:body>"
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{name}"><w:name w:val="{name}"/></w:style>'
        for name in ("Heading 1", "Boxed Text")
    )
    return zipped(
        {
            "word/document.xml": f"<w:document {_WORD}>{body}</w:document>",
            "word/styles.xml": f"<w:styles {_WORD}>{styles}</w:styles>",
            "word/numbering.xml": f'<w:numbering {_WORD}><w:abstractNum w:abstractNumId="0">'
            '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/></w:lvl>'
            '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
            '<w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0">'
            '<w:startOverride w:val="1"/></w:lvlOverride></w:num></w:numbering>',
            "word/_rels/document.xml.rels": f'<Relationships xmlns="{_OPEN_XML}/package/2006/'
            'relationships"><Relationship Id="map" Type="image" Target="map.png"/></Relationships>',
            "word/map.png": "a map",
        }
    )
