"""Prints as JSON what python-docx and openpyxl read in a Word file. Usage: read_word.py FILE"""

import io
import json
import sys
import zipfile

import docx
import openpyxl
from openpyxl.chart.chartspace import ChartContainer
from openpyxl.xml.functions import fromstring


def chart(package: zipfile.ZipFile, number: int) -> dict[str, object]:
    """The rows that the chart draws, and those of the workbook behind it."""
    space = fromstring(package.read(f"word/charts/chart{number}.xml"))
    series = ChartContainer.from_tree(space.find("{*}chart")).plotArea._charts[0].ser[0]
    points = zip(series.cat.strRef.strCache.pt, series.val.numRef.numCache.pt, strict=True)
    book = openpyxl.load_workbook(io.BytesIO(package.read(f"word/embeddings/data{number}.xlsx")))
    rows = book["Data"].iter_rows(min_row=2, values_only=True)
    return {
        "drawn": [[label.v, float(value.v)] for label, value in points],
        "data": [[label, float(value)] for label, value in rows],
    }


def read(path: str) -> dict[str, object]:
    document = docx.Document(path)
    page = document.sections[0]
    margins = (page.left_margin or 0) + (page.right_margin or 0)
    with zipfile.ZipFile(path) as package:
        charts = [chart(package, at + 1) for at in range(len(document.inline_shapes))]
    return {
        "title": document.core_properties.title,
        "styles": [it.style.name for it in document.paragraphs if it.style],
        "text_width": (page.page_width or 0) - margins,
        "table_widths": [sum(it.width or 0 for it in table.columns) for table in document.tables],
        "charts": charts,
    }


if __name__ == "__main__":
    json.dump(read(sys.argv[1]), sys.stdout)
