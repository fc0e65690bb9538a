"""Turns a geometry, tessellation, mesh or ray shader into a compute shader.

Its inputs, outputs and payloads become plain variables, which a new entry point fills from buffers
and saves to buffers. What it asks of the pipeline, such as to emit a vertex or to trace a ray, is
saved too, and answered with the trial's data. So it needs no neighbours, and all of it is compared.
"""

import functools
from enum import IntEnum

from harness.opcodes import BuiltIn, Decoration, Mode, Op, Stage, Storage

from .builder import Builder
from .module import Edit, Instruction, Module, instruction, words_of
from .transfers import Place, Transfers
from .verdict import Stop, Verdict


class Model(IntEnum):
    HULL = 1
    DOMAIN = 2
    GEOMETRY = 3
    RAY_GENERATION = 5313
    INTERSECTION = 5314
    ANY_HIT = 5315
    CLOSEST_HIT = 5316
    MISS = 5317
    CALLABLE = 5318
    AMPLIFICATION = 5364
    MESH = 5365


IN_GROUPS = (Model.HULL, Model.AMPLIFICATION, Model.MESH)
HAVE_INPUT_ARRAYS = (Model.HULL, Model.DOMAIN, Model.GEOMETRY)
SIDE = 4
"""Of the dispatch in groups, and of a group of shaders that work alone."""
MOST_CALLS = 4
"""Of one kind in one invocation, whose payloads are told apart."""
INCOMING = (Storage.INCOMING_PAYLOAD, Storage.INCOMING_CALLABLE_DATA)
OUTGOING = (Storage.PAYLOAD, Storage.CALLABLE_DATA, Storage.HIT_ATTRIBUTE)
PRIVATE = (Storage.INPUT, *INCOMING, *OUTGOING)
OF_VERTICES = (None, 0, 1, 3, 4)
"""Locations, and the built-ins of the position, the point size and the distances."""
OF_COMPUTE = (*range(24, 30), 36, 38, 40, 41, *range(4416, 4421))
"""The built-ins of groups and waves."""
KEPT_MODES = (Mode.LOCAL_SIZE, Mode.LOCAL_SIZE_ID, *range(4459, 4464), 5289, 5290, 6023)
"""Also those of floats, of derivatives and of reconvergence."""
TRACE_OPERANDS = {
    "flags": 0x7FF,
    "mask": 0xFF,
    "hit group": 0xF,
    "stride": 0xF,
    "miss shader": 0xFFFF,
    "origin": 0,
    "start": 0,
    "direction": 0,
    "end": 0,
}
"""With the bits of an integer that count."""
STORAGE_AT: dict[int, int] = {Op.TYPE_POINTER: 1, Op.VARIABLE: 2}
NV_RAY_TRACING = 5340
VERSION_1_3, VERSION_1_4 = 0x10300, 0x10400


def as_compute(module: Module) -> bytes:
    """The module has one entry point, of a Model."""
    if (NV_RAY_TRACING,) in module.all(Op.CAPABILITY):
        raise Stop(Verdict.UNSUPPORTED, "it uses SPV_NV_ray_tracing")
    return Emulation(module).binary()


class Emulation:
    def __init__(self, module: Module) -> None:
        self._module, self._edit = module, Edit(module)
        self._entry = module.entries[0]
        self._model = Model(self._entry.model)
        self._storages: dict[int, Storage] = dict.fromkeys(PRIVATE, Storage.PRIVATE) | {
            Storage.OUTPUT: Storage.WORKGROUP if self._model in IN_GROUPS else Storage.PRIVATE,
            Storage.TASK_PAYLOAD: Storage.WORKGROUP,
            Storage.SHADER_RECORD: Storage.STORAGE_BUFFER,
        }
        self._moved = {o[1]: o[2] for o in module.all(Op.VARIABLE) if o[2] in self._storages}
        """The storage that each variable had."""
        self._edit.rewrite_declarations(self._redeclare)
        self._b = b = Builder(module, self._edit)
        # Transfers look the builder's scalars up, which the shader need not have.
        module.types |= self._edit.scalar_types()
        self._unit = b.variable(Storage.PRIVATE, b.uint)
        self._transfers = Transfers(b, self._unit)
        self._counters: dict[str, int] = {}
        self._natives: dict[int, tuple[int, int]] = {}

    def binary(self) -> bytes:
        edit, b = self._edit, self._b
        edit.rewrite(lambda old: b.collect(functools.partial(self._replace, old)))
        main = b.function(self._main)
        edit.append(b.functions)
        for id, storage in self._moved.items():
            if storage == Storage.SHADER_RECORD:
                b.name_buffer(id, f"shader record {self._module.names.get(id, '')}")
        self._declare_entry(main)
        return edit.binary()

    def _redeclare(self, i: Instruction) -> list[Instruction]:
        op, operands = i
        if (at := STORAGE_AT.get(op)) and (storage := self._storages.get(operands[at])):
            return [instruction(op, *operands[:at], storage, *operands[at + 1 :])]
        is_of_interface = op in (Op.DECORATE, Op.DECORATE_STRING) and operands[0] in self._moved
        is_built_in = op == Op.MEMBER_DECORATE and operands[2] == Decoration.BUILT_IN
        is_mode = op in (Op.EXECUTION_MODE, Op.EXECUTION_MODE_ID) and operands[1] not in KEPT_MODES
        return [] if is_of_interface or is_built_in or is_mode else [i]

    def _declare_entry(self, main: int) -> None:
        edit, version = self._edit, self._module.header[1]
        listed = [id for id, storage in self._b.variables.items() if storage == Storage.INPUT]
        if version >= VERSION_1_4:
            listed = [*self._entry.interface, *self._b.variables]
        entry = [instruction(Op.ENTRY_POINT, Stage.COMPUTE, main, *words_of("main"), *listed)]
        if self._model not in (Model.AMPLIFICATION, Model.MESH):
            is_hull = self._model == Model.HULL
            size = self._module.modes[Mode.OUTPUT_VERTICES][0] if is_hull else SIDE
            entry.append(instruction(Op.EXECUTION_MODE, main, Mode.LOCAL_SIZE, size, 1, 1))

        def replace(i: Instruction) -> list[Instruction]:
            if i.op in (Op.EXECUTION_MODE, Op.EXECUTION_MODE_ID):
                return [instruction(i.op, main, *i.operands[1:])]
            return entry if i.op == Op.ENTRY_POINT else [i]

        edit.rewrite_declarations(replace)
        if version < VERSION_1_3:
            extension = words_of("SPV_KHR_storage_buffer_storage_class")
            edit.add_after(Op.CAPABILITY, instruction(Op.EXTENSION, *extension))

    def _places(self, *storages: Storage) -> list[Place]:
        return [self._place(id) for id in self._entry.interface if self._moved.get(id) in storages]

    def _place(self, id: int) -> Place:
        return Place(self._storages[self._moved[id]], id, self._module.pointee(id))

    def _main(self) -> None:
        """Each thread of a group makes the same copies, which saves a branch."""
        b, zero = self._b, self._b.number(0)
        group = self._native(BuiltIn.WORKGROUP_ID, self._edit.type(Op.TYPE_VECTOR, b.uint, 3))
        x, y = (b.value(Op.COMPOSITE_EXTRACT, b.uint, group, axis) for axis in (0, 1))
        thread = self._native(BuiltIn.LOCAL_INVOCATION_INDEX, b.uint)
        unit = b.scaled(y, SIDE, x) if self._model in IN_GROUPS else b.scaled(x, SIDE, thread)
        b.do(Op.STORE, self._unit, unit)

        for place in self._places(Storage.OUTPUT, *OUTGOING):
            if place.storage == Storage.PRIVATE:
                b.do(Op.STORE, place.variable, self._edit.constant(Op.CONSTANT_NULL, place.type))
        for place in self._places(Storage.INPUT):
            self._fill_input(place, unit, thread)
        filled = [*INCOMING, Storage.TASK_PAYLOAD] if self._model == Model.MESH else INCOMING
        for place in self._places(*filled):
            self._transfers.data(place, "payload", fills=True)
        for place in self._places(Storage.HIT_ATTRIBUTE) * (self._model != Model.INTERSECTION):
            self._transfers.data(place, "attributes", fills=True)
        b.barrier()
        b.call(self._entry.function)
        b.barrier()
        for place in self._places(*INCOMING, Storage.TASK_PAYLOAD):
            self._transfers.data(place, "payload", fills=False)
        for place in self._places(Storage.OUTPUT) * (self._model != Model.GEOMETRY):
            is_arrayed = self._model == Model.MESH or self._is_of_points(place, Model.HULL)
            self._transfers.varying(place, "output", zero, is_arrayed)

    def _is_of_points(self, place: Place, *models: Model) -> bool:
        built_in = self._module.decoration(place.variable, Decoration.BUILT_IN)
        is_of_patch = self._module.decoration(place.variable, Decoration.PATCH) is not None
        return self._model in models and built_in in OF_VERTICES and not is_of_patch

    def _native(self, built_in: int, type: int) -> int:
        """The value of a compute shader's own built-in."""
        if built_in not in self._natives:
            self._natives[built_in] = self._b.variable(Storage.INPUT, type), type
            self._edit.decorate(self._natives[built_in][0], Decoration.BUILT_IN, built_in)
        variable, declared = self._natives[built_in]
        return self._b.cast(self._b.value(Op.LOAD, declared, variable), declared, type)

    def _fill_input(self, place: Place, unit: int, thread: int) -> None:
        b, built_in = self._b, self._module.decoration(place.variable, Decoration.BUILT_IN)
        if built_in is not None and built_in in OF_COMPUTE:
            value = self._native(built_in, place.type)
        elif built_in == BuiltIn.INVOCATION_ID and self._model == Model.HULL:
            value = b.cast(thread, b.uint, place.type)
        elif built_in == BuiltIn.INVOCATION_ID:
            count = b.number(self._module.modes.get(Mode.INVOCATIONS, (1,))[0])
            value = b.cast(b.value(Op.U_MOD, b.uint, unit, count), b.uint, place.type)
        elif built_in in (BuiltIn.LAUNCH_ID, BuiltIn.LAUNCH_SIZE):
            side, vector = b.number(SIDE), self._edit.type(Op.TYPE_VECTOR, b.uint, 3)
            lanes = [side, side, b.number(1)]
            if built_in == BuiltIn.LAUNCH_ID:
                x, y = (b.value(op, b.uint, unit, side) for op in (Op.U_MOD, Op.U_DIV))
                lanes = [x, y, b.number(0)]
            value = b.cast(b.value(Op.COMPOSITE_CONSTRUCT, vector, *lanes), vector, place.type)
        else:
            is_arrayed = self._is_of_points(place, *HAVE_INPUT_ARRAYS)
            self._transfers.varying(place, "input", b.number(0), is_arrayed)
            return
        b.do(Op.STORE, place.variable, value)

    def _count(self, event: str) -> int:
        """How often this invocation has met the event."""
        b = self._b
        if event not in self._counters:
            self._counters[event] = b.variable(Storage.PRIVATE, b.uint, b.number(0))
        return b.value(Op.LOAD, b.uint, self._counters[event])

    def _advance(self, event: str) -> None:
        b = self._b
        after = b.value(Op.I_ADD, b.uint, self._count(event), b.number(1))
        b.do(Op.STORE, self._counters[event], after)

    def _note(self, event: str, name: str, value: int, mask: int = 0) -> None:
        b = self._b
        if mask:
            value = b.value(Op.BITWISE_AND, b.uint, value, b.number(mask))
        type = self._module.type_of(value) if value in self._module.values else b.uint
        self._transfers.save(f"{event}: {name}", self._count(event), value, type)

    def _exchange(self, event: str, places: list[Place], is_answered: bool) -> None:
        """Ends an event. Loops go into a function, so that the shader's blocks stay whole."""
        b = self._b

        def write() -> None:
            number = b.value(Op.U_MOD, b.uint, self._count(event), b.number(MOST_CALLS))
            for place in places:
                self._transfers.data(place, f"{event}: data", False, number, MOST_CALLS)
                if is_answered:
                    self._transfers.data(place, f"{event}: answer", True, number, MOST_CALLS)
            self._advance(event)

        b.call(b.function(write))

    def _emit(self, stream: int) -> None:
        event = f"stream {stream}"
        for place in self._places(Storage.OUTPUT):
            if (self._module.decoration(place.variable, Decoration.STREAM) or 0) == stream:
                self._transfers.varying(place, event, self._count(event), is_arrayed=False)
        self._advance(event)

    def _replace(self, i: Instruction) -> None:
        b, (op, operands) = self._b, i
        if op in (Op.EMIT_VERTEX, Op.EMIT_STREAM_VERTEX):
            self._emit(self._stream(operands))
        elif op in (Op.END_PRIMITIVE, Op.END_STREAM_PRIMITIVE):
            self._note(f"stream {self._stream(operands)}", "cut", b.number(1))
        elif op == Op.SET_MESH_OUTPUTS:
            for name, count in zip(("vertices", "primitives"), operands):
                self._note("mesh", name, count)
        elif op == Op.EMIT_MESH_TASKS:
            for axis, count in zip("xyz", operands):
                self._note("groups", axis, count)
            b.do(Op.RETURN)
        elif op in (Op.IGNORE_INTERSECTION, Op.TERMINATE_RAY):
            self._note("hit", "ignored" if op == Op.IGNORE_INTERSECTION else "last", b.number(1))
            b.do(Op.RETURN)
        elif op == Op.TRACE_RAY:
            for (name, mask), value in zip(TRACE_OPERANDS.items(), operands[1:]):
                self._note("ray", name, value, mask)
            self._exchange("ray", [self._place(operands[-1])], is_answered=True)
        elif op == Op.EXECUTE_CALLABLE:
            self._note("call", "shader", operands[0])
            self._exchange("call", [self._place(operands[1])], is_answered=True)
        elif op == Op.REPORT_INTERSECTION:
            self._report(*operands[1:])
        else:
            b.do(op, *operands)

    def _stream(self, operands: tuple[int, ...]) -> int:
        return self._module.constants.get(operands[0], 0) if operands else 0

    def _report(self, result: int, distance: int, kind: int) -> None:
        b, record = self._b, self._transfers.record(self._count("report"))
        self._note("report", "distance", distance)
        self._note("report", "kind", kind)
        b.do(Op.COPY_OBJECT, b.bool, result, self._transfers.seed("report: answer", record, b.bool))
        self._exchange("report", self._places(Storage.HIT_ATTRIBUTE), is_answered=False)
