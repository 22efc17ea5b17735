"""With any parameters, an instruction runs or gives a KernelError, and stays in its arguments."""

import contextlib
import dataclasses
import enum
import warnings

import numpy as np
import pytest

from aclnn import asc
from aclnn.asc.language.core.params import PadList
from tests.aclnn.asc.helpers import P, in_gm, in_kernel

BYTE = [asc.int8]
ANY = [asc.int8, asc.float16, asc.float32]
L0 = [P.A2, P.B2]
SUMS = ([P.CO1], [asc.int32])

# The instruction, the struct, and each tensor's possible positions and dtypes.
CASES = [
    ("init_const_value", "InitConstValueParams", ([P.A1, *L0], ANY)),
    ("load_data", "LoadData2DParams", ([P.A1, *L0], ANY), ([P.GM, P.A1], ANY)),
    ("load_data", "LoadData2DParamsV2", ([P.A1, *L0], ANY), ([P.GM, P.A1], ANY)),
    ("load_data", "LoadData3DParamsV1", (L0, ANY), ([P.A1], ANY)),
    ("load_data", "LoadData3DParamsV2", (L0, ANY), ([P.A1], ANY)),
    ("load_data_with_transpose", "LoadData2dTransposeParams", (L0, ANY), ([P.A1], ANY)),
    ("load_data_with_transpose", "LoadData2dTransposeParamsV2", (L0, ANY), ([P.A1], ANY)),
    ("mmad", "MmadParams", SUMS, ([P.A2], BYTE), ([P.B2], BYTE)),
    ("mmad", "MmadParams", SUMS, ([P.A2], BYTE), ([P.B2], BYTE), ([P.C2, P.CO1], SUMS[1])),
    ("mmad_with_sparse", "MmadParams", SUMS, ([P.A2], BYTE), ([P.B2], BYTE)),
    ("data_copy", "DataCopyParams", ([P.GM, P.A1, P.C2], ANY), ([P.GM, P.A1, P.VECIN], ANY)),
    ("data_copy", "Nd2NzParams", ([P.A1], ANY), ([P.GM], ANY)),
    ("data_copy", "DataCopyCO12DstParams", ([P.GM, P.A1], SUMS[1]), SUMS),
    ("fixpipe", "FixpipeParamsV220", ([P.GM], SUMS[1]), SUMS),
]


def value_for(rule, random):
    if rule is float:
        return 1
    if rule == PadList:
        return random.integers(0, 3, 4).tolist()
    if rule is bool:
        return random.random() < 0.15
    if isinstance(rule, enum.EnumMeta):
        return 0
    if random.random() < 0.06:
        return rule[random.choice([0, -1])]
    likely = [value for value in (0, 1, 1, 2, 3, 4, 16, 16, 32, 32) if value in rule]
    return likely[random.integers(len(likely))]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]}-{case[1]}")
@in_kernel()
def test_random_parameters(case):
    name, struct, *operands = case
    struct, random, ran = getattr(asc, struct), np.random.default_rng(0), 0
    arena = np.zeros(3 * 4096, np.uint8)
    warnings.simplefilter("ignore", asc.KernelWarning)
    for turn in range(300):
        params = object.__new__(struct)
        for field in dataclasses.fields(struct):
            if field.default is dataclasses.MISSING or random.random() < 0.6:
                setattr(params, field.name, value_for(struct._rules[field.name], random))
        tensors = []
        for positions, dtypes in operands:
            position, dtype = positions[random.integers(len(positions))], dtypes[turn % len(dtypes)]
            if position is P.GM:
                tensors.append(in_gm(arena[4096:8192].view(dtype.numpy)))
            else:
                tensors.append(asc.LocalTensor(dtype, position))
        with contextlib.suppress(asc.KernelError):
            getattr(asc, name)(*tensors, params)
            ran += 1
    assert ran > 5
    assert not arena[:4096].any() and not arena[8192:].any()
