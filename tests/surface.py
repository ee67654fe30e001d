"""Every public function, class member, argument and flag, one to a line."""

import inspect
import tempfile
from pathlib import Path
from typing import get_args

import typer

import chalklab
from chalklab import authoring, physics
from chalklab.cli.main import app
from chalklab.opening import resolve

#: What the runtime uses of the public classes, and a user has no call to.
INTERNAL = {
    "World": "acceleration adopt advance any_step between compiled energy event_names events "
    "finished forces integrator kinetic_energy new_state physical position potential_energy rates "
    "start velocity complete curve_method is_smooth longest_span most_ticks slopes "
    "takes_spans traces events_among settle settles",
    "Friction": "direction limit margin",
    "NewtonianGravity": "accelerations pull",
    "Apex": "event",
    "Ground": "event",
    "LorentzForce": "gyration without_magnetism",
    "QuadraticDrag": "reach",
    "Canvas": "copy narrow solid without_aids without_figures",
    "View": "totals hand",
    "Part": "from_values params spelled",
    "Scene": "action_for actions all_readouts charts checks create from_values handles params "
    "readouts spelled id title sections summary try_this leaves_out",
    "StagingHooks": "offered_actions",
    "EditingHooks": "more_controls",
    "ResultHooks": "energy_bars export exports more_readouts read readout_units",
    "GalleryHooks": "cards side_by_side",
    "PointMasses": "mass momentum angular_momentum",
}
#: The runtime makes these and hands them over, so how they are made is not public.
HANDED_OVER = {"Run", "Simulation", "Fit", "Sweep", "InputError", "Canvas", "View"}


def arguments(name, function):
    """An argument that can be given by position keeps that position."""
    for index, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind is each.KEYWORD_ONLY:
            yield f"{name}({each.name}=)"
        elif each.kind is each.POSITIONAL_OR_KEYWORD and each.name not in ("self", "cls"):
            yield f"{name}({index}: {each.name})"


def internal_to(kind):
    return {word for base in kind.__mro__ for word in INTERNAL.get(base.__name__, "").split()}


def members(name, kind):
    declared = {member for base in kind.__mro__ for member in inspect.get_annotations(base)}
    for member in sorted((declared | set(dir(kind))) - internal_to(kind)):
        inherited = member not in vars(kind) and hasattr(kind.__mro__[-2], member)
        inherited &= kind.__mro__[-2] in (tuple, BaseException)
        if not member.startswith("_") and not inherited:
            yield f"{name}.{member}"
            if inspect.isfunction(value := getattr(kind, member, None)):
                yield from arguments(f"{name}.{member}", value)


def python_names():
    for module in (chalklab, physics, authoring):
        for short in module.__all__:
            name, thing = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            if inspect.isfunction(thing):
                yield from arguments(name, thing)
            elif inspect.isclass(thing) and thing.__module__.startswith("chalklab"):
                yield from members(name, thing)
                if short not in HANDED_OVER:
                    yield from arguments(name, thing)
    for module in (physics.vectors, physics.quaternions):
        for short in module.__all__:
            yield f"{module.__name__}.{short}"
            yield from arguments(f"{module.__name__}.{short}", getattr(module, short))
    yield from (f"chalklab.physics.constants.{n}" for n in dir(physics.constants) if n.isupper())


def command_names():
    root = typer.main.get_command(app)
    for name, command in {"": root, **root.commands}.items():
        words = f"chalklab {name}".strip()
        yield words
        flags = (flag for each in command.params for flag in each.opts if flag.startswith("-"))
        yield from (f"{words} {flag}" for flag in flags)


def result_names():
    """What the functions return."""
    world = physics.World(physics.Particles((1, 0)), [physics.UniformGravity()])
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "one.obj")).write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        mesh = chalklab.load_mesh(path)
    drop = {"t": [0.1, 0.2, 0.3], "y": [9.95, 9.81, 9.56]}
    run = chalklab.run("projectile", until="apex")
    results = {
        "run()": run,
        "run().events[]": run.events[0],
        "fit()": chalklab.fit("free-fall", drop, "gravity", height=10, initial_velocity=0),
        "sweep()": chalklab.sweep("projectile", {"angle": [30]}, until=0),
        "load_mesh()": mesh,
        "physics.World.run()": world.run(0.1, 0.1),
        "physics.World.step()": world.step(0.1),
        "physics.World.compare()[]": world.compare(0.1, 0.1)["euler"],
    }
    for name, result in results.items():
        members = (m for m in dir(result) if m[0] != "_" and not hasattr(tuple, m))
        yield from (f"chalklab.{name}.{member}" for member in members)
    yield from (
        f"chalklab.authoring.Canvas.{name}"
        for name in ("point", "pointer")
        if hasattr(authoring.Canvas(), name)
    )
    yield from (f"chalklab.describe()[{key}]" for key in chalklab.describe("projectile"))
    yield from (f"chalklab.physics.METHODS[{method}]" for method in physics.METHODS)


def interface():
    return [*python_names(), *result_names(), *command_names()]


def with_unit(name, unit):
    return f"{name}:{unit.replace(' ', '*')}" if unit else name


def parameter_names(params, prefix=""):
    """With their units and choices, and the entries of those that are lists of tables."""
    for name, declared in params.items():
        yield with_unit(prefix + name, declared.unit)
        yield from (
            f"{prefix}{name}={str(choice).replace(' ', '_')}" for choice in declared.choices
        )
        for part in parts_in(declared.kind):
            yield from parameter_names(part.params, f"{prefix}{name}.")


def parts_in(kind):
    if inspect.isclass(kind) and not get_args(kind):
        return [kind] * issubclass(kind, authoring.Part)
    return [part for inner in get_args(kind) for part in parts_in(inner)]


def scene_names(scene):
    """What any of its presets offers, less the readouts that are named for a circuit's parts."""
    kind = type(resolve(scene).scene)
    models = [resolve(scene, preset=preset).model for preset in kind.presets]
    return {
        "params": set(parameter_names(kind.params)),
        "readouts": {with_unit(name, each.unit) for name, each in kind.readouts.items()},
        "presets": set(kind.presets),
        "methods": {method for model in models for method in model.methods},
        "events": {event for model in models for event in model.event_names},
    }
