"""From a teacher's plan and a class list to a file for each student, and the key."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from chalklab.authoring.entries import flattened
from chalklab.authoring.params import plain_data
from chalklab.authoring.part_values import part_lists
from chalklab.authoring.readout_names import readout_named
from chalklab.authoring.scene import Scene
from chalklab.classroom.fixed_parts import FixedParts
from chalklab.classroom.givens import draw_given
from chalklab.classroom.handout_folder import KEY, File, unfinished_attempt, write_folder
from chalklab.classroom.instruments import Instrument, instrument
from chalklab.classroom.questions import Question, question, solve
from chalklab.classroom.sealed import Secret
from chalklab.classroom.student_scene import saved_setup
from chalklab.classroom.unknowns import Unknown, heading, hidden_values, unknown, with_unknowns
from chalklab.errors import InputError, located
from chalklab.formats.class_lists import read_class_list
from chalklab.formats.file_stems import file_stems
from chalklab.formats.files import write_bytes
from chalklab.formats.lab_keys import Key, KeyQuestion, KeyStudent, key_table, links_table
from chalklab.formats.labs import SALT_BYTES, Plan, read_plan, seal
from chalklab.formats.setups import SetupData, line_of, write_setup
from chalklab.formats.trials import write_spreadsheet
from chalklab.runtime.attachments import beside, gather
from chalklab.runtime.setups import Setup
from chalklab.text.messages import tr

LINKS = "links.csv"


class Handout(NamedTuple):
    student: str
    file: str
    data: SetupData
    #: The student's value of each unknown and given, by its heading in the key.
    answers: dict[str, float]
    #: Tells this student's lab from any other.
    mark: str = ""
    #: For each question, its answer and how near to that is right.
    solutions: Sequence[tuple[float, float]] = ()


def set_lab(
    plan: Path,
    class_list: Path | list[str],
    folder: Path,
    seed: int | None = None,
    link: Callable[[Setup], str] | None = None,
    note: Callable[[str], object] = str,
) -> list[Handout]:
    """Nothing is written unless all of it can be, and nothing is written over."""
    lab = Lab(read_plan(plan), plan)
    students = read_class_list(class_list) if isinstance(class_list, Path) else class_list
    if seed is not None:
        secret = str(seed)
    elif earlier := unfinished_attempt(folder):
        secret = earlier.secret
    else:
        secret = secrets.token_hex(16)
    handouts = list(lab.handouts(students, secret))
    links = [link(lab.opened(each)) for each in handouts] if link else []
    key = lab.key(handouts, links)
    # The key comes first and the students' own last, so none is ever without what it needs.
    files = {KEY: File(write_spreadsheet, key_table(key))}
    files |= {name: File(write_bytes, data) for name, data in lab.files.items()}
    files |= {LINKS: File(write_spreadsheet, links_table(key))} if links else {}
    files |= {each.file: File(write_setup, each.data) for each in handouts}
    write_folder(folder, files, secret)
    for words in lab.cautions(handouts):
        note(words)
    return handouts


class Lab:
    """A plan that has been checked against its scene. One that was made in the app has no path."""

    def __init__(self, plan: Plan, path: Path | None = None) -> None:
        self.plan, self.path = plan, path
        self.setup: Setup = saved_setup(beside(plan.setup, path) if path else plan.setup, path)
        scene = self.setup.scene
        self.unknowns: list[Unknown] = []
        self.givens: list[Unknown] = []
        self._read_ranges("unknowns", plan.unknowns, self.unknowns)
        self._read_ranges("givens", plan.givens, self.givens)
        self.ends = [[each.low for each in self.unknowns], [each.high for each in self.unknowns]]
        lowest = self._scene(self.ends[0], [each.low for each in self.givens])
        highest = self._scene(self.ends[1], [each.high for each in self.givens])
        units = {name: item.unit for name, item in lowest.all_readouts.items()}
        units |= {"time": "s"} if highest.build().methods else {}
        self.instruments: dict[str, Instrument] = {}
        for typed, entry in plan.instruments.items():
            with self._blaming(typed, "instruments"):
                name = readout_named(typed, units)
                self.instruments[name] = instrument(name, entry, units[name])
        self.questions: list[Question] = []
        for number, entry in enumerate(plan.questions, 1):
            with self._blaming_question(number):
                made = question(entry, replace(self.setup, scene=lowest), self.unknowns, units)
                if any(made.ask.casefold() == other.ask.casefold() for other in self.questions):
                    raise InputError(tr("An earlier question has the same words."))
                self.questions.append(made)
        gathered = gather(scene)
        #: Any mesh or netlist goes with the students' files.
        self.files = {f"files/{n}": data for each in gathered.values() for n, data in each.items()}
        self._paths = {param: f"files/{next(iter(named))}" for param, named in gathered.items()}

    def _read_ranges(self, table: str, lines: dict[str, Any], found: list[Unknown]) -> None:
        scene = self.setup.scene
        with self._blaming("", table):
            spans = flattened(type(scene), lines)
        for name, span in spans.items():
            with self._blaming(name, table):
                each = unknown(scene, name, span, given=found is self.givens)
                if any(other.steps == each.steps for other in found):
                    raise InputError(tr("{name} is given twice.", name=name))
                if any(other.steps == each.steps for other in self.unknowns):
                    raise InputError(tr("{name} cannot be both an unknown and a given.", name=name))
                found.append(each)

    def _placed(self, problem: object, line: int | None = None) -> InputError:
        return InputError(located(self.path, problem, line) if self.path else str(problem))

    @contextmanager
    def _blaming(self, name: str, table: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            line = line_of(self.path, name, table) if self.path else None
            raise self._placed(error, line) from None

    @contextmanager
    def _blaming_question(self, number: int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self._placed(located(tr("Question {number}", number=number), error)) from None

    @contextmanager
    def _blaming_values(self, numbers: Sequence[float]) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            pairs = zip([*self.unknowns, *self.givens], numbers, strict=True)
            if not (values := ", ".join(f"{each.name} = {number:g}" for each, number in pairs)):
                raise
            problem = tr("With {values}: {error} Narrow the range.", values=values, error=error)
            raise InputError(problem) from None

    def _scene(self, numbers: Sequence[float], given: Sequence[float]) -> Scene:
        """No student may be given a set-up that cannot run."""
        ranges, numbers = [*self.unknowns, *self.givens], [*numbers, *given]
        try:
            with self._blaming_values(numbers):
                scene = with_unknowns(self.setup.scene, ranges, numbers)
                Setup(scene).refuse_if_unsolvable()
        except InputError as error:
            raise self._placed(error) from None
        return scene

    def handouts(self, students: Sequence[str], secret: str) -> Iterator[Handout]:
        met = Counter[str]()
        for student, stem in zip(students, file_stems(students), strict=True):
            met[student] += 1
            # By name, so that under one seed a late arrival changes nobody else's values.
            random = Random(f"{secret} {self.setup.scene.id} {student} {met[student]}")
            yield self._handout(student, f"{stem}.toml", random)

    def _handout(self, student: str, file: str, random: Random) -> Handout:
        plan, setup, scene = self.plan, self.setup, self.setup.scene
        numbers = [each.draw(random) for each in self.unknowns]
        givens = tuple(draw_given(scene, each, random) for each in self.givens)
        given = [each.value for each in givens]
        true = self._scene(numbers, given)
        if givens:
            for end in self.ends if numbers else ():
                self._scene(end, given)
            scene = with_unknowns(scene, self.givens, given)
        salt, seed = random.randbytes(SALT_BYTES), None
        if plan.setup.seed is not None or not (self.instruments or self.unknowns):
            seed = scene.seed
        elif not setup.model.methods:  # Every edit of a static scene is a new trial.
            seed = random.getrandbits(31)
        true = type(true).create(true.values(), true.seed if seed is None else seed)
        solved = []
        for number, each in enumerate(self.questions, 1):
            with self._blaming_question(number), self._blaming_values([*numbers, *given]):
                solved.append(solve(each, replace(setup, scene=true), numbers))
        build = {name: plain_data(getattr(scene, name)) for name in part_lists(scene)}
        in_parts = [each.name for each in self.unknowns if each.steps[0] in build]
        values = build | hidden_values(scene, self.unknowns, numbers)
        known = {k: v for k, v in plain_data(scene).items() if k not in values}
        if build:
            parts = FixedParts(with_unknowns(scene, self.unknowns, self.ends[0]), in_parts)
            known |= plain_data({name: entry.value for name, entry in parts.known.items()})
        asks = "\n".join(each.ask for each in self.questions)
        mark = salt.hex()[:8]
        if asks:  # Under one seed, last week's answers must not pass for this week's.
            mark = hashlib.sha256(salt + repr((asks, plan.title, givens)).encode()).hexdigest()[:8]
        start = {name: value for name, value in known.items() if name not in self._paths}
        secret = Secret(
            scene.id,
            values,
            [hidden_values(scene, self.unknowns, end) for end in self.ends],
            self.instruments,
            seed,
            mark,
            in_parts if build else None,
            givens,
            tuple(each if plan.practice else each.without_solution() for each in solved),
            start if any(each.readout for each in self.questions) else None,
        )
        words = {"title": plan.title, "student": student, "instructions": plan.instructions}
        entry = {key: text.strip() for key, text in (words | {"questions": asks}).items() if text}
        data = SetupData(scene.id, None, setup.chosen_method, setup.chosen_dt, None, known)
        data = replace(
            data, params=known | self._paths, lab=entry | {"sealed": seal(secret.table(), salt)}
        )
        headings = (heading(each.name, each.unit) for each in (*self.unknowns, *self.givens))
        drawn = dict(zip(headings, [*numbers, *given], strict=True))
        solutions = [each.solution for each in solved if each.solution]
        return Handout(student, file, data, drawn, mark, solutions)

    def opened(self, handout: Handout) -> Setup:
        """As the student will have it, but with any files where the teacher has them."""
        files = {name: getattr(self.setup.scene, name) for name in self._paths}
        return saved_setup(replace(handout.data, params=handout.data.params | files))

    def key(self, handouts: Sequence[Handout], links: Sequence[str] = ()) -> Key:
        students = [
            KeyStudent(each.student, each.file, each.answers, each.solutions, each.mark, link)
            for each, link in zip(handouts, links or [""] * len(handouts), strict=True)
        ]
        questions = [KeyQuestion(each.ask, each.unit) for each in self.questions]
        return Key(" ".join(self.plan.title.split()), questions, students)

    def cautions(self, handouts: Sequence[Handout]) -> Iterator[str]:
        """What the teacher may not have meant."""
        for index, each in enumerate(self.questions):
            if each.readout in self.instruments and not self.plan.practice:
                yield tr(
                    "Question {number} asks for {name}, which students can read on an instrument.",
                    number=index + 1,
                    name=each.readout,
                )
            if any(not any(handout.solutions[index]) for handout in handouts):
                yield tr(
                    "The answer to question {number} is 0 for some students, so only 0 is right. "
                    "Check when it is read, or give its tolerance a unit.",
                    number=index + 1,
                )
