"""The words of rosters and gradebooks: their headings, and their rows that are not students."""

import re
import unicodedata

_WHO = r"(?:students?|pupils?|learners?|participants?|candidates?|child(?:ren)?s?|legal)?"
_FIRST = r"(?:first|given|fore|christian)(?:names?)?"
_LAST = r"(?:last|family|sur)(?:names?)?"
_BOTH = rf"(?:{_LAST}(?:and)?{_FIRST}|{_FIRST}(?:and)?{_LAST})"
#: Headings, in lower case with only their letters.
_NAME_HEADINGS = {
    "first": re.compile(
        rf"{_WHO}(?:name)?{_FIRST}|fname|prenom|vorname|nombres?|voornaam|imie|имя|名|forna[mv]n"
        r"|etunimi|jmeno"
    ),
    "last": re.compile(
        rf"{_WHO}(?:name)?{_LAST}|lname|nomdefamille|nachname|familienname|apellidos?|achternaam"
        r"|cognome|sobrenome|nazwisko|фамилия|姓|e[ft]terna[mv]n|sukunimi|prijmeni"
    ),
    "whole": re.compile(
        rf"{_WHO}(?:(?:full|display|sortable)?names?)?{_BOTH}?(?:m|mi|middle)?"
        rf"|(?:full)?names?of(?:the)?{_WHO}"
        r"|nom|nome|naam|eleves?|schuler|alumnos?|estudiantes?|(?:学生|學生)?姓名|氏名|名前|фио"
        r"|na[mv]n|이름|성명|hovaten|adı?soyadı?|imieinazwisko|nom(?:et)?prenom"
        r"|nom(?:e|bre)?completo?|nomed[oa]alun[oa]|nombreyapellidos?|apellidos?ynombres?"
    ),
}
#: A heading or a title has such a word, and a name hardly ever.
_HEADING_WORD = re.compile(
    r"\b(?:id|number|roll|class|group|section|grade|period|e-?mail|roster|list|names?|username|"
    r"login|physics|science|teacher|course|year|students|pupils|members|klasse|classe|clase|"
    r"partners|team|nom|nome|nombres?|apellidos?|liste|lista)\b|[#:]"
)
#: Canvas, Google Classroom, Moodle, Blackboard, PowerSchool and Schoology put these among students.
_NOT_A_STUDENT = re.compile(
    r"(?:(?:max(?:imum)?|total|possible|extra) )?(?:points|pts|marks|score)"
    r"(?: possible| available)?|(?:high|low)(?:est)? (?:score|grade|mark)|highest|lowest|avg"
    r"|std? ?dev"
    r"|(?:(?:class|course|group|overall|section) )?(?:average|mean|median)s?(?: grade| score)?"
    r"|(?:due )?date(?: due)?|totals?|range|weight|category|m(?:in|ax)imum|out of|read only"
    r"|standard deviation|manual posting|grading (?:period|scale)|student test|test student"
    r"|.*previewuser.*|(?:total|number of) students(?: \d+)?|total \d+|\d+ students"
)


def _plain(text: str) -> str:
    spelled = unicodedata.normalize("NFKD", text).lower()
    bare = "".join(letter for letter in spelled if not unicodedata.combining(letter))
    return unicodedata.normalize("NFC", bare)  # Korean's syllables came apart too.


def name_heading(cell: str) -> str:
    """Which part of a name a heading is for: first, last, whole, or none.

    >>> [name_heading(cell) for cell in ("Surname", "Name of Student", "Student #")]
    ['last', 'whole', '']
    """
    word = re.sub(r"[^\w#]|_", "", _plain(cell))
    if word in ("m", "mi", "middle"):
        return ""
    return next(
        (kind for kind, rule in _NAME_HEADINGS.items() if word and rule.fullmatch(word)), ""
    )


def has_heading_word(cell: str) -> bool:
    return "@" not in cell and bool(_HEADING_WORD.search(_plain(cell).replace("_", " ")))


def is_gradebook_row(name: str) -> bool:
    return bool(_NOT_A_STUDENT.fullmatch(" ".join(re.findall(r"[^\W_]+", name.lower()))))
