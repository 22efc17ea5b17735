"""asc.adv.Matmul. In a mixed launch each vector core computes for itself what it would ask its
cube core for; product.py has the addresses and the arithmetic."""

from __future__ import annotations

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from aclnn.asc.language.adv.matmul_types import MatmulConfig, MatmulType, check_declaration
from aclnn.asc.language.adv.product import ATOMICS, Input, Part, Product
from aclnn.asc.language.adv.tiling import TCubeTiling, broken_rule
from aclnn.asc.language.core.dtype import FLOATS, DataType, int8, int32, uint64
from aclnn.asc.language.core.enums import IterateOrder, LayoutMode
from aclnn.asc.language.core.overloads import instruction, kernel_side
from aclnn.asc.language.core.params import in_range
from aclnn.asc.language.core.scalar import Scalar, convert
from aclnn.asc.language.core.tensor import BaseTensor, GlobalAddress, GlobalTensor, LocalTensor
from aclnn.asc.language.fwk.tpipe import TPipe
from aclnn.asc.language.missing import HasMissingMethods
from aclnn.asc.machine.checker import FIX, S
from aclnn.asc.machine.core import Core, current_core
from aclnn.asc.machine.diagnostics import bad_type, bad_value, fault, unimplemented, warn
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import Array

_MOST_OBJECTS = 4
_EXTENTS = range(1, 2**31)
_INT32 = range(-(2**31), 2**31)


class HasServed(BaseException):
    """Returns a cube core from the function that called register_matmul."""


@instruction
def register_matmul(
    core: Core,
    pipe: TPipe,
    workspace: GlobalAddress,
    matmul: Matmul,
    tiling: TCubeTiling | None = None,
) -> None:
    if matmul not in core.matmuls:
        core.matmuls.append(matmul)
    if len(core.matmuls) > _MOST_OBJECTS:
        raise fault(f"a kernel has at most {_MOST_OBJECTS} Matmul objects")
    if not core.launch.grid.ratios[Unit.CUBE]:
        raise fault(
            "this would hang: the launch has no cube core. Give no kernel_type, or MIX_AIC_1_2"
            if core.launch.has_kernel_type
            else "call register_matmul by that name in a jit function, so that the launch is mixed"
        )
    if tiling is not None:
        matmul.init(tiling)
    if core.identity.unit is Unit.CUBE and not core.launch.matmul_cube_only:
        if not core.launch.grid.ratios[Unit.VECTOR]:
            warn("unit", "the cube core only serves vector cores here; pass matmul_cube_only=True")
        raise HasServed


class Matmul(HasMissingMethods):
    """C = A * B + bias, for this core's share of C. Each tensor starts at that share's corner."""

    @kernel_side
    def __init__(
        self,
        a: MatmulType,
        b: MatmulType,
        c: MatmulType,
        bias: MatmulType | None = None,
        matmul_config: MatmulConfig | None = None,
        matmul_policy: int = 0,
    ) -> None:
        self._a, self._b, self._c, self._bias = a, b, c, c if bias is None else bias
        check_declaration(a, b, c, self._bias)
        self._config = MatmulConfig() if matmul_config is None else matmul_config
        if not isinstance(self._config, MatmulConfig):
            raise bad_value(f"matmul_config must be a MatmulConfig, not {matmul_config!r:.80}")
        if matmul_policy:
            raise unimplemented("a matmul_policy")
        self._state: Product | None = None
        self._tiles: Iterator[Part] | None = None
        self._tile: tuple[Part, Array] | None = None  # What L0C holds.

    def __repr__(self) -> str:
        shape = " x ".join(map(str, self._state.shape)) if self._state else "no tiling yet"
        return f"<Matmul {self._a.dtype} to {self._c.dtype}, m x n x k: {shape}>"

    @kernel_side
    def init(self, tiling: TCubeTiling) -> None:
        if not isinstance(tiling, TCubeTiling):
            raise bad_type(f"tiling must be a TCubeTiling, not {type(tiling).__name__}")
        if rule := broken_rule(tiling, self._a.dtype.sizeof()):
            raise bad_value(f"illegal tiling: {rule}")
        t = self._tiling = SimpleNamespace(**vars(tiling))
        shape = t.single_core_m, t.single_core_n, t.single_core_k
        self._state, self._tiles = Product(t.m, t.n, t.k_a, t.k_b, shape), None

    @kernel_side
    def set_tensor_a(self, tensor: GlobalTensor, transpose: Any = False) -> None:
        self._restarted().a = _input("A", self._a, tensor, transpose)

    @kernel_side
    def set_tensor_b(self, tensor: GlobalTensor, transpose: Any = False) -> None:
        self._restarted().b = _input("B", self._b, tensor, transpose)

    @kernel_side
    def set_bias(self, tensor: GlobalTensor) -> None:
        product = self._product()
        product.bias = _global("the bias", tensor, *((int32,) if self._a.dtype is int8 else FLOATS))
        if tensor.dtype is not self._bias.dtype:
            warn("bias", f"the bias is {tensor.dtype}, and its type declares {self._bias.dtype}")
        if not self._tiling.is_bias:
            warn("is_bias", "a bias needs tiling.is_bias = 1: call enable_bias(True) on the host")

    @kernel_side
    def disable_bias(self) -> None:
        self._product().bias = None

    @kernel_side
    def set_tail(self, tail_m: Any = -1, tail_n: Any = -1, tail_k: Any = -1) -> None:
        self._reshape(tail_m, tail_n, tail_k)

    @kernel_side
    def set_single_shape(self, single_m: Any, single_n: Any, single_k: Any) -> None:
        self._reshape(single_m, single_n, single_k)

    @kernel_side
    def set_org_shape(
        self, org_m: Any, org_n: Any, org_ka: Any, org_kb: Any = None, org_kc: Any = None
    ) -> None:
        product = self._product()
        pitches = org_m, org_n, org_ka, org_ka if org_kb is None else org_kb
        product.m, product.n, product.k_a, product.k_b = (
            in_range("an extent", pitch, _EXTENTS) for pitch in pitches
        )
        product.c_pitch = in_range("org_kc", org_kc or 0, range(2**31))

    @kernel_side
    def set_quant_scalar(self, quant_scalar: Any) -> None:
        self._product().quant = convert(quant_scalar, uint64)

    @kernel_side
    def set_quant_vector(self, quant_vector: GlobalTensor) -> None:
        self._product().quant = _global("quant_vector", quant_vector, uint64)

    @kernel_side
    def iterate_all(
        self,
        tensor: BaseTensor,
        en_atomic: Any = 0,
        sync: Any = True,
        en_sequential_write: Any = None,
        wait_iterate_all: Any = None,
        fake_msg: Any = None,
    ) -> None:
        atomic = self._check_result(tensor, en_atomic)
        extras = en_sequential_write, wait_iterate_all, fake_msg
        if isinstance(tensor, LocalTensor) and any(extra is not None for extra in extras):
            raise bad_value(
                "a LocalTensor takes no en_sequential_write, wait_iterate_all, fake_msg"
            )
        if wait_iterate_all and sync:
            raise bad_value("wait_iterate_all needs sync=False")
        if en_sequential_write or fake_msg:
            raise unimplemented("iterate_all with en_sequential_write or fake_msg")
        self._compute(self._restarted(), tensor, atomic)
        self._await(sync)

    @kernel_side
    def iterate(
        self, en_partial_sum: Any = False, sync: Any = True, local_c_matrix: Any = None
    ) -> Tiles:
        """`with matmul.iterate() as count:` is a loop, with one pass for each base tile."""
        if not sync or local_c_matrix is not None:
            raise unimplemented("iterate with sync=False or a local_c_matrix")
        return Tiles(self, bool(en_partial_sum))

    @kernel_side
    def get_tensor_c(
        self,
        tensor: BaseTensor | None = None,
        en_atomic: Any = 0,
        en_sequential_write: Any = False,
        sync: Any = True,
        optional_tensor: LocalTensor | None = None,
    ) -> None:
        if tensor is None or not sync:
            raise unimplemented("get_tensor_c with sync=False")
        targets = [(tensor, self._check_result(tensor, en_atomic))]
        if optional_tensor is not None:
            if not (isinstance(tensor, GlobalTensor) and isinstance(optional_tensor, LocalTensor)):
                raise bad_type("with both, tensor must be global and optional_tensor local")
            targets.append((optional_tensor, self._check_result(optional_tensor, 0)))
        if self._tile is None:
            raise fault("there is no tile yet: call this inside `with matmul.iterate() as count:`")
        (part, sums), packed = self._tile, bool(en_sequential_write)
        for target, atomic in targets:
            self._product().store(current_core(), sums, part, target, packed, atomic)
        self._await()

    @kernel_side
    def iterate_batch(
        self,
        tensor: BaseTensor,
        batch_a: Any,
        batch_b: Any,
        en_sequential_write: Any,
        matrix_stride_a: Any = 0,
        matrix_stride_b: Any = 0,
        matrix_stride_c: Any = 0,
        en_partial_sum: Any = None,
        en_atomic: Any = None,
        sync: Any = True,
        wait_iterate_batch: Any = None,
    ) -> None:
        atomic, product = self._check_result(tensor, en_atomic or 0), self._restarted()
        if tensor.dtype is int8 or product.quant is not None:
            raise bad_value("a batch takes no quant words, so C cannot be int8 either")
        if bool(en_sequential_write) != isinstance(tensor, LocalTensor):
            raise bad_value("en_sequential_write must be False for GM, and True for UB")
        if any(each.layout != LayoutMode.NORMAL for each in (self._a, self._b, self._c)):
            raise bad_value("a batch needs layout=LayoutMode.NORMAL in the types of A, B and C")
        if en_partial_sum:
            raise unimplemented("iterate_batch with en_partial_sum")
        counts = in_range("batch_a", batch_a, _EXTENTS), in_range("batch_b", batch_b, _EXTENTS)
        strides = [
            in_range("a stride", s, range(2**31)) for s in (matrix_stride_a, matrix_stride_b)
        ]
        for each, start in product.batch(counts, strides, bool(self._config.is_bias_batch)):
            self._compute(each, tensor[start], atomic)
        self._await(sync)

    @kernel_side
    def end(self) -> None:
        self._await()
        self._tiles = None
        if current_core().busy_matmul is self:
            current_core().busy_matmul = None

    @kernel_side
    def wait_iterate_all(self) -> None:
        self._await()

    wait_iterate_batch = wait_get_tensor_c = wait_iterate_all

    def set_workspace(self, addr: Any, size: Any = None) -> None:
        """Only results that wait for get_tensor_c need one."""

    def _product(self) -> Product:
        if self not in current_core().matmuls:
            raise fault("this Matmul is not registered: call asc.adv.register_matmul first")
        if self._state is None:
            raise fault("this Matmul has no tiling: give register_matmul one, or call init")
        return self._state

    def _restarted(self) -> Product:
        self._tiles = None
        return self._product()

    def _reshape(self, *extents: Any) -> None:
        product, given = self._restarted(), (in_range("an extent", e, _INT32) for e in extents)
        pairs = zip(product.shape, given, strict=True)
        product.shape = tuple(old if new == -1 else new for old, new in pairs)

    def _check_result(self, tensor: BaseTensor, en_atomic: Any) -> int:
        _require_dtype("C", tensor, self._c.dtype)
        return in_range("en_atomic", en_atomic, (0, *ATOMICS))

    def _begin(self, core: Core) -> bool:
        if core.busy_matmul not in (None, self):
            warn("end", "another Matmul has not ended: call its end() before this one computes")
        core.busy_matmul = self
        unit = Unit.CUBE if core.launch.matmul_cube_only else Unit.VECTOR
        return core.issue(FIX, unit, in_order=True)

    def _compute(self, product: Product, c: BaseTensor, atomic: int) -> None:
        core, part = current_core(), product.whole()
        if all(part) and self._begin(core):
            product.store(core, product.sums(core, part), part, c, False, atomic)

    def _advance(self, adds: bool) -> bool:
        core, product, t = current_core(), self._product(), self._tiling
        if self._tiles is None:
            order = self._config.iterate_order
            by_rows = bool(t.iterate_order if order == IterateOrder.UNDEF else order)
            step = t.step_m if by_rows else t.step_n
            self._tiles = product.tiles(t.base_m, t.base_n, by_rows, step)
        part = next(self._tiles, None)
        if part is None or not self._begin(core):
            return False
        earlier = self._tile[1] if adds and self._tile else None
        if adds and (earlier is None or earlier.shape != tuple(map(len, part))):
            raise fault("en_partial_sum adds to the previous tile, and there is none of this shape")
        self._tile = part, product.sums(core, part, earlier)
        self._await()
        return True

    def _await(self, sync: Any = True) -> None:
        if sync:
            current_core().checker.order(FIX, S)


class Tiles:
    """What `iterate` gives. A jit function turns its `with` into a loop over this."""

    def __init__(self, matmul: Matmul, adds: bool) -> None:
        self._matmul, self._adds, self._count = matmul, adds, -1

    def __iter__(self) -> Tiles:
        return self

    def __next__(self) -> Scalar:
        if not self.iterate():
            raise StopIteration
        self._count += 1
        return Scalar(self._count, int32)

    @kernel_side
    def iterate(self) -> bool:
        return self._matmul._advance(self._adds)

    def __enter__(self) -> Scalar:
        raise fault(
            "this `with` is a loop only as `with matmul.iterate(...) as count:`, with no other "
            "item, in a jit function whose source file can be read"
        )

    def __exit__(self, *exception: object) -> None:
        pass


def _require_dtype(role: str, tensor: object, *dtypes: DataType) -> None:
    if not isinstance(tensor, BaseTensor):
        raise bad_type(f"{role} must be a tensor, not {type(tensor).__name__}")
    if tensor.dtype not in dtypes:
        raise bad_value(
            f"{role} is {tensor.dtype}; here it must be {' or '.join(map(str, dtypes))}"
        )


def _global(role: str, tensor: object, *dtypes: DataType) -> GlobalTensor:
    """A copy, since the kernel may bind its own to another buffer afterwards."""
    if isinstance(tensor, LocalTensor | Scalar | int | float):
        raise unimplemented(f"Matmul with {role} outside global memory")
    _require_dtype(role, tensor, *dtypes)
    assert isinstance(tensor, GlobalTensor)
    return tensor[0]


def _input(role: str, declared: MatmulType, tensor: object, transpose: Any) -> Input:
    if transpose and not declared.is_trans:
        warn("transpose", f"to transpose {role} on the chip, its MatmulType needs is_trans=True")
    return Input(_global(role, tensor, declared.dtype), bool(transpose))
