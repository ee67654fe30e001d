"""A whole lab in Chromium, with no command line: the plan, the links, a student, and the marks."""

import csv
import math
import re

import pytest
from playwright.sync_api import expect
from visiting import visit

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
LENGTHS = [0.2, 0.5, 0.8, 1.1]


def pick(tab, menu, option):
    if menu == "tools" and tab["unfold"].is_visible():
        tab["unfold"].click()
    tab[menu].click()
    tab[f"{menu}: {option}"].click()


def enter(tab, id, text):
    tab[id].fill(text)
    tab[id].press("Enter")


def sees(tab, id, words):
    tab[id].filter(has_text=words).wait_for()


def copied(tab, button):
    tab[button].click()
    sees(tab, "message", "Copied")
    return tab.page.evaluate("navigator.clipboard.readText()")


def saved(tab, button, folder):
    tab[button].click()
    with tab.page.expect_download() as coming:
        tab["file done"].click()
    coming.value.save_as(path := folder / coming.value.suggested_filename)
    return path


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def set_the_lab(teacher):
    teacher.go("pendulum?amplitude=3&until=0")
    pick(teacher, "tools", "set lab")
    teacher["plan title"].fill("Find g")
    pick(teacher, "add unknown", "gravity")
    pick(teacher, "add instrument", "period")
    teacher["instrument period 1"].fill("2 ms")
    teacher["add question"].click()
    teacher["question 1 ask"].fill("What is g on this planet?")
    teacher["question 1 tolerance"].fill("3 %")
    teacher["to class"].click()
    teacher["class list"].fill("Marie Curie\nIsaac Newton\nEmmy Noether\n")
    teacher["make links"].click()
    return dict(line.split("\t") for line in copied(teacher, "copy links").splitlines()[1:])


def find_g(student):
    student["playback speed"].press("End")
    period = "document.querySelector('[data-readout=period]').dataset.value"
    for count, length in enumerate(LENGTHS):
        before = student.page.url
        enter(student, "param length", str(length))
        student.until(f"location.href !== {before!r}")
        student.until(f"{period} !== 'null' && document.querySelector('main').dataset.time > 5")
        student["record"].click()
        student["trials"].locator("tbody tr").nth(count).wait_for()
    enter(student, "formula", "period^2")
    sees(student, "trials", "period² (s²)")
    student["graph trials"].click()
    student["graph shape"].select_option("line")
    sees(student, "graph fit", "s²/m")
    slope = float(re.search(r"m = ([\d.]+)", student["graph fit"].inner_text())[1])
    student.page.keyboard.press("Escape")
    student["graph fit"].wait_for(state="detached")
    return 4 * math.pi**2 / slope


def test_from_the_plan_to_the_marks(browser, site_url, tmp_path):
    with visit(browser, site_url, **CLIPBOARD) as teacher:
        links = set_the_lab(teacher)
        key = rows_of(saved(teacher, "save key", tmp_path))
        with visit(browser, site_url, "phone", **CLIPBOARD) as student:
            student.page.goto(links["Marie Curie"])
            g = find_g(student)
            assert g == pytest.approx(float(key[0]["gravity (m/s^2)"]), rel=0.03)
            enter(student, "answer 1", f"{g:.2f} m/s²")
            sees(student, "verdict 1", "Read as")
            student.page.reload()
            expect(student["answer 1"]).to_have_value(f"{g:.2f} m/s²", timeout=120_000)
            file = saved(student, "save answers", tmp_path)
            student.go(links["Isaac Newton"].partition("#")[2])
            enter(student, "answer 1", "=<b>9</b>")
            code = copied(student, "copy answers")
            assert not student.errors
        teacher.page.goto(site_url)
        teacher.page.reload()
        teacher["mark"].click()
        with teacher.page.expect_file_chooser() as asked:
            teacher["open answers"].click()
        asked.value.set_files([file, tmp_path / "Find-g-key.csv"])
        sees(teacher, "marks summary", "1 of 3")
        teacher["pasted answers"].fill(code)
        sees(teacher, "marks", "=<b>9</b> (unread)")
        marks = rows_of(saved(teacher, "save marks", tmp_path))
        assert not teacher.errors
    assert [(row["student"], row["score"], row["trials"]) for row in marks] == [
        ("Marie Curie", "1", "4"),
        ("Isaac Newton", "0", ""),
        ("Emmy Noether", "", ""),
    ]
    assert marks[1]["answer 1"] == "'=<b>9</b>"
