"""A cell that shows 10% holds 0.1."""

import io
import zipfile

import xlwt

from attar.tables import NAME, Upload, read_table


def cells(data, name):
    return [list(row.cells) for row in read_table(Upload(name, data), [NAME]).rows]


def test_ods():
    def text(value):
        return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p>'

    def number(kind, value, repeats=1):
        return (
            f'<table:table-cell table:number-columns-repeated="{repeats}" office:value="{value}" '
            f'office:value-type="{kind}" calcext:value-type="{kind}"><text:p>rounded</text:p>'
        )

    rows = [
        [text("Name"), text("a"), text("b")],
        [text("Vanillin"), number("percentage", 0.1), number("float", 0.1)],
        [text("Indole"), number("percentage", 0.0025, repeats=2)],
    ]
    end = "</table:table-cell>"
    body = "".join(f"<table:table-row>{end.join(row)}{end}</table:table-row>" for row in rows)
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="S">{body}</table:table>')
    assert cells(stream.getvalue(), "a.ods") == [
        ["Vanillin", "10%", "0.1"],
        ["Indole", "0.25%", "0.25%"],
    ]


def test_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    sheet.write(1, 1, "Name")
    sheet.write(1, 2, "Dilution")
    shown = [(0.1, "0%"), (1, "0.0%"), (0.1, "General"), (5, '0"%"')]
    for row, (value, style) in enumerate(shown, 2):
        sheet.write(row, 1, "Vanillin")
        sheet.write(row, 2, value, xlwt.easyxf(num_format_str=style))
    book.save(stream := io.BytesIO())
    assert [row[-1] for row in cells(stream.getvalue(), "a.xls")] == ["10%", "100%", "0.1", "5%"]
