"""Workbooks and zips, made for a test."""

import zipfile

import openpyxl


def workbook(folder, change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


def archive(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return path


def with_sheet_edited(path, old, new):
    """For what a spreadsheet writes and openpyxl does not."""
    with zipfile.ZipFile(path) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    assert old in members[sheet]
    return archive(path, members | {sheet: members[sheet].replace(old, new)})
