"""Making a plan from the scene on show: its unknowns, givens, instruments and questions."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from chalklab.authoring.readout_names import reorderings
from chalklab.classroom.handouts import Lab
from chalklab.classroom.questions import USUAL_TOLERANCE
from chalklab.errors import InputError
from chalklab.formats.labs import Plan
from chalklab.presenter.nodes import Node, group
from chalklab.presenter.teacher.plan_values import usual_range, variable_values
from chalklab.presenter.widgets import (
    FILL,
    Button,
    Choice,
    Menu,
    Option,
    Text,
    TextBox,
    Toggle,
    Widget,
)
from chalklab.runtime.setups import Setup
from chalklab.text.messages import tr
from chalklab.text.numbers import quantity, unit_text

#: Widths, in points.
_LABEL, _BOX, _MENU = 236, 104, 200
#: An answer's id starts with one of these, since an unknown and a readout can share a name.
_UNKNOWN, _READOUT = "unknown ", "readout "


@dataclass
class _Question:
    id: int
    ask: str
    answer: str
    until: str
    tolerance: str = USUAL_TOLERANCE


@dataclass
class PlanForm:
    """What was typed stays while the teacher goes back to the scene to change it."""

    scene: str
    title: str = ""
    instructions: str = ""
    practice: bool = False
    #: Two texts for each name: the ends of a range, or an instrument's noise and resolution.
    rows: dict[str, dict[str, list[str]]] = field(
        default_factory=lambda: {"unknown": {}, "given": {}, "instrument": {}}
    )
    questions: list[_Question] = field(default_factory=list)
    _seed: int | None = None
    _ids: Iterator[int] = field(default_factory=lambda: count(1))

    @classmethod
    def of(cls, lab: Lab) -> "PlanForm":
        """Filled in from a plan that was saved."""
        plan, scene = lab.plan, lab.setup.scene
        form = cls(scene.id, plan.title, plan.instructions, plan.practice)
        form._seed = plan.setup.seed
        for kind, ranges in (("unknown", lab.unknowns), ("given", lab.givens)):
            for each in ranges:
                form.rows[kind][each.name] = [_typed(e, each.unit) for e in (each.low, each.high)]
        for name, (noise, share, resolution) in lab.instruments.items():
            unit = scene.all_readouts[name].unit if name != "time" else "s"
            sizes = [_typed(100 * share, "%") if share else _typed(noise, unit)]
            form.rows["instrument"][name] = [*sizes, _typed(resolution, unit)]
        for asked in lab.questions:
            name = asked.readout or lab.unknowns[asked.unknown].name
            within = (
                (100 * asked.tolerance, "%") if asked.is_share else (asked.tolerance, asked.unit)
            )
            answer = (_READOUT if asked.readout else _UNKNOWN) + name
            until = "" if asked.until is None else str(asked.until)
            form.questions.append(
                _Question(next(form._ids), asked.ask, answer, until, _typed(*within))
            )
        form.look_at(lab.setup, {})
        return form

    def look_at(self, setup: Setup, readouts: Mapping[str, Any]) -> None:
        """Only those of the `readouts` that are single numbers are offered."""
        self._setup, scene = setup, setup.scene
        self._values = {entry.name: entry for entry in variable_values(self._setup)}
        wanted = {each.answer.removeprefix(_READOUT) for each in self.questions}
        repeated = reorderings(scene.all_readouts)
        self._readouts = {
            name: tr(each.label)
            for name, each in scene.all_readouts.items()
            if (name not in repeated or name in wanted)
            and not isinstance(readouts.get(name), str | bool | np.ndarray)
        }
        self._moves = bool(setup.model.methods)
        self._readouts |= {"time": tr("Time")} if self._moves else {}
        time = quantity(readouts.get("time") or scene.timing.duration, "s", 2, trim=True)
        self._usual_until = (scene.timing.ends or time) if self._moves else ""

    def plan(self) -> Plan:
        if not self.questions and not self.rows["instrument"]:
            raise InputError(tr("Add a question to answer, or an instrument to read."))
        if not (self.questions or self.rows["unknown"] or self.rows["given"]):
            raise InputError(tr("Add an unknown, a given or a question."))
        setup = self._setup
        seed = setup.scene.seed or self._seed
        data = replace(setup.data(), method=setup.chosen_method, dt=setup.chosen_dt, seed=seed)
        instruments = {
            name: {k: v for k, v in zip(("noise", "resolution"), texts, strict=True) if v.strip()}
            for name, texts in self.rows["instrument"].items()
        }
        questions = [self._table(number, each) for number, each in enumerate(self.questions, 1)]
        unknowns, givens = (self._ranges(kind) for kind in ("unknown", "given"))
        words = self.title, self.instructions
        return Plan(data, unknowns, instruments, *words, givens, questions, self.practice)

    def _ranges(self, kind: str) -> dict[str, Any]:
        return {name: list(ends) for name, ends in self.rows[kind].items()}

    def _table(self, number: int, question: _Question) -> dict[str, Any]:
        if not question.ask.strip():
            raise InputError(tr("Type the words of question {number}.", number=number))
        if question.answer not in self._answers():
            raise InputError(tr("Choose the answer to question {number}.", number=number))
        table = {"ask": question.ask, "answer": question.answer.partition(" ")[2]}
        if question.answer.startswith(_READOUT) and question.until.strip():
            table["until"] = question.until.strip()
        return table | {"tolerance": question.tolerance.strip() or USUAL_TOLERANCE}

    def _label(self, kind: str, name: str) -> str:
        if kind == "instrument":
            return self._readouts.get(name, name)
        entry = self._values.get(name)
        return tr(entry.declared.label) if entry and not entry.steps[1:] else name

    def _answers(self) -> dict[str, str]:
        unknowns = {
            _UNKNOWN + name: tr("{name} (unknown)", name=self._label("unknown", name))
            for name in self.rows["unknown"]
        }
        return unknowns | {_READOUT + name: label for name, label in self._readouts.items()}

    def parts(self) -> Iterator[Node | Widget]:
        advice = tr("Students get the scene as you have set it up, each with values of their own.")
        yield Text("plan advice", advice, "caption", "muted")
        yield _box("plan title", tr("Title"), self, "title", FILL)
        yield _box("plan instructions", tr("Instructions"), self, "instructions", FILL, 2)
        taken = {*self.rows["unknown"], *self.rows["given"]}
        free = [name for name in self._values if name not in taken]
        unread = [name for name in self._readouts if name not in self.rows["instrument"]]
        for kind, about, verb, offered in (
            (
                "unknown",
                tr("Unknowns are hidden, for students to find."),
                tr("Add an unknown"),
                free,
            ),
            ("given", tr("Givens are shown, as round numbers."), tr("Add a given"), free),
            (
                "instrument",
                tr("Instruments are all that they can read."),
                tr("Add an instrument"),
                unread,
            ),
        ):
            options = tuple(Option(name, self._label(kind, name)) for name in offered)
            menu = Node(
                Menu(f"add {kind}", verb, options, width=_MENU), set=partial(self._add, kind)
            )
            words = Text(f"about {kind}", about, role="muted")
            yield group(f"{kind} heading", "row", [menu if options else None, words])
            yield from (self._row(kind, name) for name in self.rows[kind])
        add = Node(Button("add question", tr("Add a question"), width=_MENU), self._add_question)
        words = Text("about question", tr("Each is worth a point."), role="muted")
        yield group("question heading", "row", [add, words])
        for number, question in enumerate(self.questions, 1):
            yield from self._question_rows(number, question)
        if self.questions:
            tip = tr(
                "In practice, students are told at once if they are right, and hand nothing in."
            )
            toggle = Toggle("practice", tr("Practice"), self.practice)
            yield Node(toggle, set=partial(setattr, self, "practice"))
            yield Text("about practice", tip, "caption", "muted")

    def _row(self, kind: str, name: str) -> Node:
        id, texts = f"{kind} {name}", self.rows[kind][name]
        labels = (tr("Noise"), tr("Resolution")) if kind == "instrument" else (tr("From"), tr("To"))
        parts: list[Node | Widget] = [Text(f"{id} label", self._label(kind, name), width=_LABEL)]
        for index, label in enumerate(labels):
            box = TextBox(f"{id} {index + 1}", label, (texts[index],), live=True, width=_BOX)
            node = Node(box, set=partial(texts.__setitem__, index))
            parts.append(_labelled(node, label))
        return group(id, "row", [*parts, _remover(id, partial(self.rows[kind].pop, name, None))])

    def _question_rows(self, number: int, question: _Question) -> Iterator[Node]:
        id, answers = f"question {question.id}", self._answers()
        yield _box(f"{id} ask", tr("Question {number}", number=number), question, "ask", FILL)
        options = tuple(Option(*pair) for pair in answers.items())
        shown = tr("Answer: {name}", name=answers.get(question.answer, "…"))
        choice = Choice(f"{id} answer", tr("Answer"), shown, options, question.answer, width=_LABEL)
        parts = [Node(choice, set=partial(setattr, question, "answer"))]
        if question.answer.startswith(_READOUT) and self._moves:
            events = ", ".join(self._setup.model.event_names[:8])
            tip = tr("A time such as 2 s, or an event: {events}", events=events) if events else ""
            until = _box(f"{id} until", tr("Read at"), question, "until", _BOX, tip=tip)
            parts.append(_labelled(until, tr("Read at")))
        tip = tr("A share such as 3 %, or an amount with its unit")
        within = _box(f"{id} tolerance", tr("Within"), question, "tolerance", _BOX, tip=tip)
        remove = _remover(id, partial(self._remove_question, question))
        yield group(id, "row", [*parts, _labelled(within, tr("Within")), remove])

    def _add(self, kind: str, name: str) -> None:
        self.rows[kind][name] = (
            ["1 %", ""] if kind == "instrument" else usual_range(self._values[name])
        )

    def _add_question(self) -> None:
        asked = {each.answer for each in self.questions}
        answer = next((each for each in self._answers() if each not in asked), "")
        self.questions.append(_Question(next(self._ids), "", answer, self._usual_until))

    def _remove_question(self, question: _Question) -> None:
        self.questions = [each for each in self.questions if each is not question]


def _typed(value: float, unit: str) -> str:
    return f"{value:.12g} {unit_text(unit)}".strip()


def _box(
    id: str, label: str, owner: object, name: str, width: float, lines: int = 1, tip: str = ""
) -> Node:
    box = TextBox(id, label, (getattr(owner, name),), tip, True, width=width, lines=lines)
    return Node(box, set=partial(setattr, owner, name))


def _labelled(box: Node, label: str) -> Node:
    """A row of its own, so that a narrow screen never parts the two."""
    id = box.widget.id
    return group(f"{id} row", "row", [Text(f"{id} name", label, role="muted"), box])


def _remover(id: str, remove: Callable[[], object]) -> Node:
    return Node(Button(f"remove {id}", tr("Remove")), remove)
