"""Statements: assignments, calls, and control flow that is hard to structure."""

import copy
import textwrap
from dataclasses import replace

from . import expressions as e
from .model import RESULTS, WORD, Code, Jump, Place, Scope, State, variable

DEPTH = 2
"""Of expressions."""


def sequence(parts: list[Code]) -> Code:
    def run(state: State) -> None:
        for part in parts:
            part.run(state)

    return Code("\n".join(part.text for part in parts), run)


def block(scope: Scope, depth: int) -> Code:
    body = sequence([statement(scope, depth) for _ in range(scope.rng.randint(1, 3))])
    return Code("{\n" + textwrap.indent(body.text, "  ") + "\n}", body.run)


def assign(place: Place, value: Code, is_handle: bool = False) -> Code:
    def run(state: State) -> None:
        result = value.run(state)
        container, key = place.find(state)
        container[key] = result if is_handle else copy.deepcopy(result)

    return Code(f"{place.text} = {value.text};", run)


def assignment(scope: Scope) -> Code:
    choice = scope.rng.randrange(10)
    if choice == 0:
        return assign(e.vector_place(scope, DEPTH, True), e.vector(scope, DEPTH))
    if choice == 1:
        # Clang cannot copy a whole struct out of a cbuffer.
        item = scope.rng.choice(
            [e.item_place(scope, DEPTH, True), variable("Samples").at(e.index(scope, DEPTH, 3))]
        )
        return assign(e.item_place(scope, DEPTH, True), item.read())
    if choice == 2:
        handles = [variable("held"), variable("shelf").at(e.index(scope, 1, 2))]
        return assign(scope.rng.choice(handles), e.source(scope, DEPTH), is_handle=True)
    if choice < 6:
        slot = (f"{{0}} * {RESULTS}u + {{1}}", lambda thread, n: thread * RESULTS + n)
        place = variable("Out").at(
            e.combine(slot, variable("id").read(), e.index(scope, 1, RESULTS - 4))
        )
        mixed = ("{0} * 31u + {1}", lambda old, new: (old * 31 + new) & WORD)
        return assign(place, e.combine(mixed, place.read(), e.word(scope, DEPTH + 1)))
    return assign(e.word_place(scope, DEPTH, True), e.word(scope, DEPTH + 1))


def jump(scope: Scope) -> Code:
    kind, test = scope.rng.choice(scope.jumps), e.condition(scope, DEPTH)

    def run(state: State) -> None:
        if test.run(state):
            raise Jump(kind)

    return Code(f"if {test.text} {'return a' if kind == 'return' else kind};", run)


def until(kind: str, code: Code, state: State) -> bool:
    """Runs the code, and tells whether a jump of this kind ended it."""
    try:
        code.run(state)
    except Jump as stop:
        if stop.args[0] != kind:
            raise
        return True
    return False


def branch(scope: Scope, depth: int) -> Code:
    test, then, otherwise = e.condition(scope, DEPTH), block(scope, depth), block(scope, depth)
    if scope.rng.random() < 0.5:
        return Code(f"if {test.text} {then.text}", lambda s: test.run(s) and then.run(s))
    text = f"if {test.text} {then.text} else {otherwise.text}"
    return Code(text, lambda s: (then if test.run(s) else otherwise).run(s))


def loop(scope: Scope, depth: int) -> Code:
    name, limit = f"i{len(scope.counters)}", e.index(scope, DEPTH, 4)
    inner = replace(scope, counters=(*scope.counters, name), jumps=("return", "break", "continue"))
    body = block(inner, depth)

    def repeat(state: State) -> None:
        for state[name] in range(limit.run(state) + 1):
            until("continue", body, state)

    head = f"for (uint {name} = 0, {name}Last = {limit.text}; {name} <= {name}Last; ++{name})"
    return Code(f"{head} {body.text}", lambda s: until("break", Code("", repeat), s))


def switch(scope: Scope, depth: int) -> Code:
    selector = e.index(scope, DEPTH, 6)
    labels: list[int | None] = [*scope.rng.sample(range(6), scope.rng.randint(1, 4)), None]
    scope.rng.shuffle(labels)
    inner = replace(scope, jumps=(*scope.jumps, "break"))

    def stop(_: State) -> None:
        raise Jump("break")

    ends = [Code("break;", stop)] * 3 + [Code("", lambda _: None)]
    arms = [sequence([block(inner, depth), scope.rng.choice(ends)]) for _ in labels]

    def run(state: State) -> None:
        value = selector.run(state)
        until("break", sequence(arms[labels.index(value if value in labels else None) :]), state)

    heads = ["default" if label is None else f"case {label}" for label in labels]
    cases = "\n".join(f"{head}: {arm.text}" for head, arm in zip(heads, arms))
    return Code(f"switch ({selector.text}) {{\n{cases}\n}}", run)


def enter(state: State, body: Code, a: int, item: State, held: list[int]) -> State:
    """Runs a helper's body in a new frame, whose variables are as program.py declares them."""
    frame = state | {
        "a": a,
        "b": state["id"] * 77,
        "c": 5,
        "item": copy.deepcopy(item),
        "held": held,
    }
    frame |= {"v": [a, 1, 2, 3], "local": [0] * 5, "shelf": [held, state["Second"]]}
    until("return", body, frame)
    return frame


def call(scope: Scope) -> Code:
    helper, target = scope.rng.choice(scope.helpers), scope.rng.choice("abc")
    argument, held = e.word(scope, DEPTH), e.source(scope, DEPTH)
    item = scope.rng.choice([variable("item"), variable("Items").at(variable("id").read())])

    def run(state: State) -> None:
        frame = enter(
            state, helper.body, argument.run(state), item.read().run(state), held.run(state)
        )
        container, key = item.find(state)
        container[key], state[target] = frame["item"], frame["a"]

    return Code(f"{target} = {helper.name}(id, {argument.text}, {item.text}, {held.text});", run)


def statement(scope: Scope, depth: int) -> Code:
    choice = scope.rng.randrange(11 if depth > 0 else 6)
    if choice == 4 and scope.helpers:
        return call(scope)
    if choice == 5:
        return jump(scope)
    return (
        [branch, branch, loop, loop, switch][choice - 6](scope, depth - 1)
        if choice > 5
        else assignment(scope)
    )
