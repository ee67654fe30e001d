"""From a teacher's plan and a class list to a file for each student, and the key."""

import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from chalklab.authoring.entries import flattened
from chalklab.authoring.params import plain_data
from chalklab.authoring.part_values import part_lists
from chalklab.authoring.readout_names import readout_named
from chalklab.authoring.scene import Scene
from chalklab.classroom.fixed_parts import FixedParts
from chalklab.classroom.handout_folder import KEY, File, unfinished_attempt, write_folder
from chalklab.classroom.instruments import Instrument, instrument
from chalklab.classroom.sealed import Secret
from chalklab.classroom.student_scene import saved_setup
from chalklab.classroom.unknowns import Unknown, heading, hidden_values, unknown, with_unknowns
from chalklab.errors import InputError, located
from chalklab.formats.class_lists import read_class_list
from chalklab.formats.file_stems import file_stems
from chalklab.formats.files import write_bytes
from chalklab.formats.labs import SALT_BYTES, Plan, read_plan, seal
from chalklab.formats.setups import SetupData, line_of, write_setup
from chalklab.formats.trials import write_spreadsheet
from chalklab.runtime.attachments import beside, gather
from chalklab.runtime.setups import Setup
from chalklab.text.messages import tr


class Handout(NamedTuple):
    student: str
    file: str
    data: SetupData
    #: The student's value of each unknown, by its heading in the key.
    answers: dict[str, float]


def set_lab(
    plan: Path, class_list: Path | list[str], folder: Path, seed: int | None = None
) -> list[Handout]:
    """Nothing is written unless all of it can be, and nothing is written over."""
    lab = _Lab(read_plan(plan), plan)
    students = read_class_list(class_list) if isinstance(class_list, Path) else class_list
    if seed is not None:
        secret = str(seed)
    elif earlier := unfinished_attempt(folder):
        secret = earlier.secret
    else:
        secret = secrets.token_hex(16)
    handouts, met = [], Counter[str]()
    for student, stem in zip(students, file_stems(students), strict=True):
        met[student] += 1
        # By name, so that under one seed a late arrival changes nobody else's values.
        random = Random(f"{secret} {lab.setup.scene.id} {student} {met[student]}")
        handouts.append(lab.handout(student, f"{stem}.toml", random))
    write_folder(folder, _files(handouts, lab.files), secret)
    return handouts


class _Lab:
    """A plan that has been checked against its scene."""

    def __init__(self, plan: Plan, path: Path) -> None:
        self.plan, self.path = plan, path
        self.setup: Setup = saved_setup(beside(plan.setup, path), path)
        scene = self.setup.scene
        self.unknowns: list[Unknown] = []
        with self._blaming("", "unknowns"):
            spans = flattened(type(scene), plan.unknowns)
        for name, span in spans.items():
            with self._blaming(name, "unknowns"):
                self.unknowns.append(each := unknown(scene, name, span))
                if [other.steps for other in self.unknowns].count(each.steps) > 1:
                    raise InputError(tr("{name} is given twice.", name=name))
        self.ends = [[each.low for each in self.unknowns], [each.high for each in self.unknowns]]
        units = {name: item.unit for name, item in self._scene(self.ends[0]).all_readouts.items()}
        units |= {"time": "s"} if self._scene(self.ends[1]).build().methods else {}
        self.instruments: dict[str, Instrument] = {}
        for typed, entry in plan.instruments.items():
            with self._blaming(typed, "instruments"):
                name = readout_named(typed, units)
                self.instruments[name] = instrument(name, entry, units[name])
        gathered = gather(scene)
        #: Any mesh or netlist goes with the students' files.
        self.files = {f"files/{n}": data for each in gathered.values() for n, data in each.items()}
        self._paths = {param: f"files/{next(iter(named))}" for param, named in gathered.items()}

    @contextmanager
    def _blaming(self, name: str, table: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise InputError(located(self.path, error, line_of(self.path, name, table))) from None

    def _scene(self, numbers: Sequence[float]) -> Scene:
        """No student may be given a set-up that cannot run."""
        scene = self.setup.scene
        try:
            scene = with_unknowns(scene, self.unknowns, numbers)
            Setup(scene).refuse_if_unsolvable()
        except InputError as error:
            pairs = zip(self.unknowns, numbers, strict=True)
            values = ", ".join(f"{each.name} = {number:g}" for each, number in pairs)
            problem = tr(
                "{path}: With {values}: {error} Narrow the range.",
                path=self.path,
                values=values,
                error=error,
            )
            raise InputError(problem) from None
        return scene

    def handout(self, student: str, file: str, random: Random) -> Handout:
        plan, setup, scene = self.plan, self.setup, self.setup.scene
        numbers = [each.draw(random) for each in self.unknowns]
        self._scene(numbers)
        salt, seed = random.randbytes(SALT_BYTES), None
        if plan.setup.seed is not None:
            seed = scene.seed
        elif not setup.model.methods:  # Every edit of a static scene is a new trial.
            seed = random.getrandbits(31)
        build = {name: plain_data(getattr(scene, name)) for name in part_lists(scene)}
        in_parts = [each.name for each in self.unknowns if each.steps[0] in build]
        secret = Secret(
            scene.id,
            build | hidden_values(scene, self.unknowns, numbers),
            [hidden_values(scene, self.unknowns, end) for end in self.ends],
            self.instruments,
            seed,
            salt.hex()[:8],
            in_parts if build else None,
        )
        words = {"title": plan.title, "student": student, "instructions": plan.instructions}
        entry = {key: text.strip() for key, text in words.items() if text}
        known = {k: v for k, v in setup.data().params.items() if k not in secret.values}
        if build:
            parts = FixedParts(with_unknowns(scene, self.unknowns, self.ends[0]), in_parts)
            known |= plain_data({name: entry.value for name, entry in parts.known.items()})
        data = SetupData(scene.id, None, setup.chosen_method, setup.chosen_dt, None, known)
        data = replace(
            data, params=known | self._paths, lab=entry | {"sealed": seal(secret.table(), salt)}
        )
        headings = (heading(each.name, each.unit) for each in self.unknowns)
        return Handout(student, file, data, dict(zip(headings, numbers, strict=True)))


def _files(handouts: Sequence[Handout], attached: dict[str, bytes]) -> dict[str, File]:
    """The key comes first and the students' own last, so none is ever without what it needs."""
    rows = [[each.student, each.file, *each.answers.values()] for each in handouts]
    return (
        {KEY: File(write_spreadsheet, [["student", "file", *handouts[0].answers], *rows])}
        | {name: File(write_bytes, data) for name, data in attached.items()}
        | {each.file: File(write_setup, each.data) for each in handouts}
    )
