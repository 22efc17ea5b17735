"""The three tiling classes. A setter returns 0, or -1 with a warning that names the rule."""

import contextlib
from collections.abc import Sequence
from typing import Any

from aclnn.asc.language.adv.tiling import TCubeTiling
from aclnn.asc.lib.host.search import FREE, SIDE, IllegalTiling, Request
from aclnn.asc.lib.host.types import (
    CubeFormat,
    DataType,
    DequantType,
    MatmulConfigParams,
    MatrixMadType,
    MatrixTraverse,
    PlatformAscendC,
    TPosition,
)
from aclnn.asc.machine.diagnostics import bad_type, remark
from aclnn.asc.machine.memory import BLOCK, ceil_div

_MOST_CORES = 65535
_BUFFERS = "l1_size", "l0_c_size", "ub_size", "bt_size"


def _refuse(rule: object) -> int:
    remark(f"illegal tiling: {rule}")
    return -1


class MatmulApiTiling:
    """For one core. For sizes, -1 means "choose"."""

    def __init__(self, platform: PlatformAscendC | None = None) -> None:
        self._request = Request()

    def __repr__(self) -> str:
        shape = ", ".join(f"{axis.name}={axis.work}" for axis in self._request.axes)
        return f"<{type(self).__name__} {shape}, dim={self._request.cores}>"

    def set_a_type(
        self, pos: TPosition, type: CubeFormat, data_type: DataType, is_trans: bool = False
    ) -> int:
        self._request.input_size = _sizeof(data_type)
        self._request.transposed = bool(is_trans), self._request.transposed[1]
        return 0

    def set_b_type(
        self, pos: TPosition, type: CubeFormat, data_type: DataType, is_trans: bool = False
    ) -> int:
        self._request.transposed = self._request.transposed[0], bool(is_trans)
        return 0

    def set_c_type(self, pos: TPosition, type: CubeFormat, data_type: DataType) -> int:
        return 0

    def set_bias_type(self, pos: TPosition, type: CubeFormat, data_type: DataType) -> int:
        self._request.bias_size = _sizeof(data_type)
        return 0

    def set_shape(self, m: int, n: int, k: int) -> int:
        return self._set("extent", m, n, k)

    def set_org_shape(
        self,
        org_m_in: int,
        org_n_in: int,
        org_k_in: int = FREE,
        org_kb_in: int = FREE,
        *,
        org_ka_in: int = FREE,
    ) -> int:
        self._request.k_b = org_kb_in
        return self._set("pitch", org_m_in, org_n_in, org_k_in if org_ka_in == FREE else org_ka_in)

    def set_fix_split(
        self, base_m_in: int = FREE, base_n_in: int = FREE, base_k_in: int = FREE
    ) -> int:
        bases, grains = (
            (base_m_in, base_n_in, base_k_in),
            (SIDE, SIDE, BLOCK // self._request.input_size),
        )
        for name, base, grain in zip("mnk", bases, grains, strict=True):
            if base != FREE and (base <= 0 or base % grain):
                return _refuse(f"base_{name} is {base}; it must be a positive multiple of {grain}")
        return self._set("base", *bases)

    def set_split_range(
        self,
        max_base_m: int = FREE,
        max_base_n: int = FREE,
        max_base_k: int = FREE,
        min_base_m: int = FREE,
        min_base_n: int = FREE,
        min_base_k: int = FREE,
    ) -> int:
        bounds = min_base_m, min_base_n, min_base_k, max_base_m, max_base_n, max_base_k
        sizes = [FREE if bound == FREE else max(SIDE, bound // SIDE * SIDE) for bound in bounds]
        return self._set("base_range", *zip(sizes[:3], sizes[3:], strict=True))

    def set_buffer_space(
        self, l1_size: int = FREE, l0_c_size: int = FREE, ub_size: int = FREE, bt_size: int = FREE
    ) -> int:
        sizes = list(zip((l1_size, l0_c_size, ub_size, bt_size), self._request.room, strict=True))
        for name, (size, room) in zip(_BUFFERS, sizes, strict=True):
            if not FREE <= size <= room:
                return _refuse(f"{name} is {size}; it must be -1, or at most the {room} available")
        self._request.room = tuple(room if size == FREE else size for size, room in sizes)
        return 0

    def enable_bias(self, is_bias_in: bool = False) -> int:
        return self._copy(["is_bias"], bool(is_bias_in))

    def set_traverse(self, traverse: MatrixTraverse) -> int:
        return self._copy(["iterate_order"], traverse == MatrixTraverse.FIRSTN)

    def set_a_layout(self, b: int, s: int, n: int, g: int, d: int) -> int:
        return self._copy([f"a_layout_info_{axis}" for axis in "bsngd"], b, s, n, g, d)

    def set_b_layout(self, b: int, s: int, n: int, g: int, d: int) -> int:
        return self._copy([f"b_layout_info_{axis}" for axis in "bsngd"], b, s, n, g, d)

    def set_c_layout(self, b: int, s: int, n: int, g: int, d: int) -> int:
        axes = "b", "s1", "n", "g", "s2"
        return self._copy([f"c_layout_info_{axis}" for axis in axes], b, s, n, g, d)

    def set_batch_num(self, batch: int) -> int:
        return self._copy(["batch_num"], batch)

    def set_batch_info_for_normal(self, batch_a: int, batch_b: int, m: int, n: int, k: int) -> int:
        self.set_a_layout(batch_a, m, 1, 1, k)
        self.set_b_layout(batch_b, n, 1, 1, k)
        return self.set_c_layout(max(batch_a, batch_b), m, 1, 1, n)

    def set_matmul_config_params(self, *values: Any, **named: Any) -> None:
        """Takes a MatmulConfigParams, or its fields. Only the traverse has an effect."""
        given = (
            each for each in (*values, *named.values()) if isinstance(each, MatmulConfigParams)
        )
        self.set_traverse((next(given, None) or MatmulConfigParams(*values, **named)).traverse)

    # These four change no field that a kernel reads here.

    def set_dequant_type(self, dequant_type: DequantType) -> int:
        return 0

    def set_mad_type(self, mad_type: MatrixMadType) -> int:
        return 0

    def set_sparse(self, is_sparce_in: bool = False) -> int:
        return 0

    def set_double_buffer(
        self,
        a: bool,
        b: bool,
        c: bool,
        bias: bool,
        trans_nd2nz: bool = True,
        trans_nz2nd: bool = True,
    ) -> int:
        return 0

    def get_tiling(self, tiling: TCubeTiling) -> int:
        """Fills `tiling` in place."""
        if not isinstance(tiling, TCubeTiling):
            raise bad_type(f"tiling must be an asc.adv.TCubeTiling, not {type(tiling).__name__}")
        try:
            vars(tiling).update(vars(self._request.solve()))
        except IllegalTiling as rule:
            return _refuse(rule)
        return 0

    def get_base_m(self) -> int:
        return self._base(0)

    def get_base_n(self) -> int:
        return self._base(1)

    def get_base_k(self) -> int:
        return self._base(2)

    def _base(self, index: int) -> int:
        axis, tiling = self._request.axes[index], self._solved()
        return int(getattr(tiling, f"base_{axis.name}")) if tiling else axis.base

    def _solved(self) -> TCubeTiling | None:
        with contextlib.suppress(IllegalTiling):
            return self._request.solve()
        return None

    def _set(self, wish: str, *values: object) -> int:
        for axis, value in zip(self._request.axes, values, strict=True):
            setattr(axis, wish, value)
        return 0

    def _copy(self, fields: Sequence[str], *values: int) -> int:
        self._request.copied.update(zip(fields, values, strict=True))
        return 0


class MultiCoreMatmulTiling(MatmulApiTiling):
    """Also divides C between cores. In a mixed kernel, they are the vector cores."""

    def set_dim(self, dim: int) -> int:
        if not 0 < dim <= _MOST_CORES:
            return _refuse(f"dim is {dim}; it must be in 1..{_MOST_CORES}")
        self._request.cores = dim
        return 0

    def set_single_shape(
        self, single_m_in: int = FREE, single_n_in: int = FREE, single_k_in: int = FREE
    ) -> int:
        shares = single_m_in, single_n_in, single_k_in
        if any(share <= 0 and share != FREE for share in shares):
            return _refuse(f"a core's shape is {shares}; each size must be positive, or -1")
        return self._set("share", *shares)

    def set_single_range(
        self,
        max_m: int = FREE,
        max_n: int = FREE,
        max_k: int = FREE,
        min_m: int = FREE,
        min_n: int = FREE,
        min_k: int = FREE,
    ) -> int:
        return self._set("share_range", (min_m, max_m), (min_n, max_n), (min_k, max_k))

    def set_align_split(self, align_m: int, align_n: int, align_k: int) -> int:
        return self._set("alignment", align_m, align_n, align_k)

    def enable_multi_core_split_k(self, flag: bool) -> None:
        """It only allows a split of k, and we choose none; set_single_shape can ask for one."""

    def get_single_shape(self) -> tuple[int, int, int] | None:
        t = self._solved()
        return (t.single_core_m, t.single_core_n, t.single_core_k) if t else None

    def get_core_num(self) -> tuple[int, ...] | None:
        """The cores used: in all, along m, and along n."""
        if not (t := self._solved()):
            return None
        m, n, _ = self._request.axes
        return t.used_core_num, ceil_div(m.work, t.single_core_m), ceil_div(n.work, t.single_core_n)


class BatchMatmulTiling(MatmulApiTiling):
    def get_core_num(self) -> tuple[int, ...] | None:
        """The cores used: in all, along m and n, and along the two batch axes."""
        return (1, 1, 1, 1, 1) if self._solved() else None


def _sizeof(data_type: object) -> int:
    if not isinstance(data_type, DataType):
        raise bad_type(
            f"data_type is {data_type!r:.80}; expected one such as host.DataType.DT_FLOAT"
        )
    return data_type.sizeof()
