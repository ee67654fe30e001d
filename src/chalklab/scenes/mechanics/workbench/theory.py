"""What the textbook says of some of the presets, for as long as only their numbers are changed."""

from typing import TYPE_CHECKING, Any

from chalklab.authoring.params import plain_data
from chalklab.authoring.view import View

if TYPE_CHECKING:
    from chalklab.scenes.mechanics.workbench.scene import Workbench

#: What may differ from a preset, while its theory still holds.
_FREE = {"mass", "static_friction", "kinetic_friction"}


def _shape(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _shape(item) for key, item in value.items() if key not in _FREE}
    return list(map(_shape, value)) if isinstance(value, list) else value


def preset_like(scene: "Workbench") -> str:
    """The preset that this build is, but for its masses and its friction."""
    own = _shape(plain_data(scene.layout.lists()))
    for name in ("cart-and-pulley", "block-and-tackle", "ballistic-pendulum"):
        preset = scene.presets[name]
        if len(preset["bodies"]) == len(scene.bodies):
            lists = {key: scene.params[key].convert(preset[key]) for key in own}
            if _shape(plain_data(lists)) == own:
                return name
    return ""


def _undisturbed(now: View) -> bool:
    return not any(map(now.count, ("impact", "slack", "slip", "stick")))


def cart_speed(scene: "Workbench", now: View) -> float | None:
    if scene.like != "cart-and-pulley" or not _undisturbed(now):
        return None
    (cart, weight), (static, kinetic) = scene.bodies, scene.contacts[0].coefficients
    if max(static, kinetic) > 1:  # The cart may tip.
        return None
    pull = (
        weight.mass - kinetic * cart.mass if weight.mass > max(static, kinetic) * cart.mass else 0
    )
    return pull * scene.gravity * now.time / (cart.mass + weight.mass + scene.pulleys[0].mass / 2)


def load_speed(scene: "Workbench", now: View) -> float | None:
    if (
        scene.like != "block-and-tackle"
        or not _undisturbed(now)
        or any(p.mass for p in scene.pulleys)
    ):
        return None
    load, weight = (body.mass for body in scene.bodies)
    return abs(2 * weight - load) * scene.gravity * now.time / (load + 4 * weight)


def bullet_heat(scene: "Workbench", now: View) -> float | None:
    if scene.like != "ballistic-pendulum" or now.count("impact") != 1 or now.count("slack"):
        return None
    block, bullet = scene.bodies
    return block.mass * bullet.mass / (block.mass + bullet.mass) * bullet.velocity[0] ** 2 / 2
