"""The least that makes an xlsx or ods workbook."""

import io
import zipfile
from xml.sax.saxutils import escape

from gmscreen.importing.grids import column_letters

_OPEN_XML = "http://schemas.openxmlformats.org"
_OFFICE = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(sheets, stray="", number_format=0):
    def cell(value, place):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}" s="0"><v>{value}</v></c>'

    parts, listed, links = {}, "", ""
    for n, (name, rows) in enumerate(sheets.items(), 1):
        listed += f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>'
        kind = f"{_OPEN_XML}/officeDocument/2006/relationships/worksheet"
        links += f'<Relationship Id="r{n}" Type="{kind}" Target="worksheets/{n}.xml"/>'
        body = "".join(
            f'<row r="{r}">'
            + "".join(cell(v, f"{column_letters(c)}{r}") for c, v in enumerate(row))
            + "</row>"
            for r, row in enumerate(rows, 1)
        )
        body += f"<row>{cell('x', stray)}</row>" if stray else ""
        parts[f"xl/worksheets/{n}.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
    relationships = f"{_OPEN_XML}/officeDocument/2006/relationships"
    return zipped(
        parts
        | {
            "_rels/.rels": f'<Relationships><Relationship Id="r" Target="xl/workbook.xml" '
            f'Type="{relationships}/officeDocument"/></Relationships>',
            "xl/styles.xml": f'<styleSheet><cellXfs><xf numFmtId="{number_format}"/></cellXfs>'
            "</styleSheet>",
            "xl/workbook.xml": f'<workbook xmlns:r="{relationships}">'
            f"<sheets>{listed}</sheets></workbook>",
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        }
    )


def ods(sheets):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{n}="{_OFFICE}:{n}:1.0"' for n in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f"{tables}</office:spreadsheet></office:body></office:document-content>",
        }
    )


def rewritten(book, old, new):
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    return zipped({name: text.replace(old, new) for name, text in parts.items()})
