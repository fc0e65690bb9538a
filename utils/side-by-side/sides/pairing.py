"""Decides which variables of the two shaders stand for the same resource."""

from .resources import Variable
from .verdict import Stop, Verdict

Aliases = list[Variable]
"""The variables of one shader that share an object."""


def pair(peer: list[Variable], ours: list[Variable]) -> list[tuple[Aliases, Aliases]]:
    """A resource that only one shader has comes with an empty list for the other."""
    pairs: list[tuple[Aliases, Aliases]] = [(aliases, []) for aliases in _group(peer)]
    nameless = []
    # Compilers may number implicit bindings differently, so a name says more than a place.
    for variable in ours:
        if (mine := _by_name(pairs, variable)) is None:
            nameless.append(variable)
        else:
            mine.append(variable)
    placeless = []
    for aliases in _group(nameless):
        here = [mine for theirs, mine in pairs if _is_at(theirs[0], aliases[0]) and not mine]
        if here:
            here[0] += aliases
        else:
            placeless.append(aliases)
    return pairs + [([], aliases) for aliases in _by_order(pairs, placeless)]


def _is_at(first: Variable, second: Variable) -> bool:
    return (first.place, first.shape) == (second.place, second.shape)


def _group(variables: list[Variable]) -> list[Aliases]:
    """Bindless code puts arrays of many formats at one binding; each gets objects of its own."""
    groups: dict[object, Aliases] = {}
    for variable in variables:
        groups.setdefault((variable.place, variable.shape, variable.format), []).append(variable)
    return list(groups.values())


def _by_name(pairs: list[tuple[Aliases, Aliases]], variable: Variable) -> Aliases | None:
    named = [(v, mine) for theirs, mine in pairs for v in theirs if v.name == variable.name != ""]
    fitting = [(v, mine) for v, mine in named if v.shape == variable.shape]
    if named and not fitting:
        raise Stop(Verdict.INTERFACE, f"{variable.name} is another kind of resource")
    return max(fitting, key=lambda entry: _is_at(entry[0], variable))[1] if fitting else None


def _by_order(pairs: list[tuple[Aliases, Aliases]], placeless: list[Aliases]) -> list[Aliases]:
    """For a peer whose names are stripped. Gives those of ours that have no counterpart."""
    lone = []
    for shape in dict.fromkeys(aliases[0].shape for aliases in placeless):
        wanted = sorted((a for a in placeless if a[0].shape == shape), key=lambda a: a[0].place)
        free = [
            (a[0], mine) for a, mine in pairs if a[0].shape == shape and not (a[0].name or mine)
        ]
        if free and len(free) != len(wanted):
            raise Stop(Verdict.INTERFACE, f"it is unclear which resource is {wanted[0][0].name}")
        for (_, mine), aliases in zip(sorted(free, key=lambda entry: entry[0].place), wanted):
            mine += aliases
        lone += wanted[len(free) :]
    return lone
