"""Telling our own laws from a user's, of which we can assume nothing."""


def is_ours(thing: object) -> bool:
    """A user's subclass of one of our classes is not."""
    return type(thing).__module__.startswith("chalklab.")
