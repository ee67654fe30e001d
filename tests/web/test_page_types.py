import page_types


def test_the_pages_types_are_not_stale():
    assert page_types.FILE.read_text("utf-8") == page_types.source(), "Run tools/page_types.py."
