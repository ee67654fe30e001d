"""A table, whose rows may be deletable."""

from imgui_bundle import imgui

from chalklab.desktop import controls
from chalklab.desktop.layout import font, room, text, text_width
from chalklab.desktop.style import colour, px
from chalklab.presenter.widgets import Table

_MOST_ROWS_IN_VIEW, _MOST_COLUMNS = 8, 30


def table(widget: Table, to_end: bool) -> int | None:
    """Numbered rows that scroll, `to_end` if asked. Returns the one whose cross was pressed."""
    name, deleted, headings = widget.id, None, ["", *widget.headings[:_MOST_COLUMNS]]
    rows = [[str(number), *row[:_MOST_COLUMNS]] for number, row in enumerate(widget.rows, 1)]
    flags = imgui.TableFlags_.row_bg | imgui.TableFlags_.scroll_y | imgui.TableFlags_.scroll_x
    imgui.push_style_color(imgui.Col_.table_row_bg_alt, colour("control", 0.5))
    with font(15):
        widths = [max(map(text_width, column)) for column in zip(headings, *rows, strict=True)]
        spare = room() - sum(widths) - px(6 * len(widths) + 34)
        widths[1:] = [width + max(spare / len(widths[1:]), px(6)) for width in widths[1:]]
        row_height = imgui.get_text_line_height() + 2 * imgui.get_style().cell_padding.y
        height = row_height * (min(len(rows), _MOST_ROWS_IN_VIEW) + 1) + px(2)
        height += imgui.get_style().scrollbar_size * (spare < px(6) * len(widths[1:]))
        if imgui.begin_table(name, len(widths) + 1, flags, (0, height)):
            imgui.table_setup_scroll_freeze(1, 1)
            for index, row in enumerate([headings, *rows]):
                imgui.table_next_row()
                for column, (words, width) in enumerate(zip(row, widths, strict=True)):
                    imgui.table_next_column()
                    imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + width - text_width(words))
                    text(words, "text" if index and column else "muted")
                imgui.table_next_column()
                if (
                    index
                    and widget.delete_tip
                    and controls.link(f"{name}: delete {index}", " × ", widget.delete_tip)
                ):
                    deleted = index - 1
            if to_end:
                imgui.set_scroll_y(row_height * len(rows))
            imgui.end_table()
    imgui.pop_style_color()
    return deleted
