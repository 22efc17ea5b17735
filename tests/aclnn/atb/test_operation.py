"""The life cycle, its statuses and the cache."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import aclnn
from aclnn import atb
from aclnn.atb import ElewiseParam, ElewiseType, Operation, QuantParam, TensorDesc, VariantPack
from tests.support import refused


def operation(kind, **fields):
    return Operation(ElewiseParam(elewise_type=ElewiseType[f"ELEWISE_{kind}"], **fields))


def half(*shape):
    return np.ones(shape, np.float16)


def int8(*shape):
    return np.full(shape, 55, np.int8)


@pytest.fixture
def context():
    context = atb.Context()
    context.set_execute_stream(None)
    return context


def test_the_life_cycle_on_a_stream(context):
    quant = operation("QUANT", quant_param=QuantParam(input_scale=3, input_offset=-1))
    assert (quant.name, quant.input_num, quant.output_num) == ("ElewiseOperation", 1, 1)
    assert quant.infer_shape([TensorDesc("float16", [2, 32])]) == [TensorDesc("int8", [2, 32])]
    packs = [VariantPack([half(rows, 32)], [int8(rows, 32)]) for rows in (2, 5000)]
    with aclnn.Stream() as stream:
        context.set_execute_stream(stream)
        for pack in packs:
            assert quant.setup(pack, context) == 0
            quant.execute(pack, None, 0, context)
    assert all((pack.out_tensors[0] == 2).all() for pack in packs)


def test_execute_takes_addresses_from_its_pack_and_shapes_from_setup(context):
    dynamic = operation("DYNAMIC_QUANT")
    planned = VariantPack([half(2, 2)], [int8(2, 2), np.zeros(2, np.float32)])
    dynamic.setup(planned, context)
    x, y, scale = np.array([127, 1, 254, 4], np.float16), int8(4), np.zeros((1, 2), np.float32)
    dynamic.execute(VariantPack([x], [y, scale]), None, 0, context)
    assert (y.tolist(), scale.tolist()) == ([127, 1, 127, 2], [[1, 2]])
    assert (planned.out_tensors[0] == 55).all()


@pytest.mark.parametrize("offset", [None, int8(0), int8(), half(3, 0)], ids=repr)
def test_an_empty_offset_is_skipped(offset):
    (y,) = operation("QUANT_PER_CHANNEL").forward([half(2, 3) * 6, half(3) * 2, offset])
    assert y.tolist() == [[3] * 3] * 2


def test_an_operation_keeps_the_param_that_it_was_created_with():
    param = ElewiseParam(elewise_type=6)
    quant = Operation(param)
    param.quant_param.input_scale = 9
    assert (quant.forward([half(32)])[0] == 1).all()


@pytest.mark.parametrize("number", [-1, 0, 21, 22])
def test_an_unknown_type_is_refused(number):
    with refused(1, f"elewise_type is {number}", "ERROR_INVALID_PARAM (1)"):
        Operation(ElewiseParam(elewise_type=number))


@pytest.mark.parametrize("number", sorted(set(range(1, 21)) - {6, 17, 18, 19}))
def test_other_kinds_are_refused_by_name(number):
    with refused(1, f"ATB has {ElewiseType(number).name},"):
        Operation(ElewiseParam(elewise_type=number))


def test_what_the_quantizers_cannot_do_is_refused_at_creation():
    with refused(1, "asymmetric"):
        operation("DYNAMIC_QUANT", quant_param=QuantParam(asymmetric=True))
    with refused(1, "HIFLOAT8"):
        operation("QUANT", out_tensor_type=aclnn.ACL_HIFLOAT8)
    with refused(1, "expected an ElewiseParam"):
        Operation(None)
    with pytest.raises(ValueError, match="inputScale"):
        QuantParam(inputScale=2)


@pytest.mark.parametrize(
    ("kind", "descs", "status", "phrase"),
    [
        ("QUANT", [], 5, "got 0 tensors for (x)"),
        ("QUANT", [("float32", [])], 8, "rank 0"),
        ("QUANT", [("float16", [1] * 8 + [32])], 8, "rank 9"),
        ("QUANT", [("float32", [0, 32])], 9, "at least one element"),
        ("QUANT", [("float16", [2**32 + 1, 32])], 9, "256 GiB"),
        ("QUANT", [("bfloat16", [33])], 13, "x is BF16 [33]"),
        ("QUANT", [("float16", [32, 32], 29)], 13, "FRACTAL_NZ"),
        ("QUANT", [("float16", [33])], 8, "multiple of 32"),
        ("QUANT_PER_CHANNEL", [("float16", [4]), ("bfloat16", [4]), ("int8", [4])], 13, "BF16"),
        ("QUANT_PER_CHANNEL", [("float16", [4])] * 3, 13, "offset is FLOAT16"),
        ("DEQUANT_PER_CHANNEL", [("int8", [4]), ("bfloat16", [4]), ("int8", [])], 13, "BF16"),
        ("DYNAMIC_QUANT", [("float16", [30000])], 16, "rank 2"),
        ("DYNAMIC_QUANT", [("float16", [1, 26625])], 8, "26624"),
        ("DYNAMIC_QUANT", [("bfloat16", [1, 7553])], 8, "7552"),
    ],
)
def test_infer_shape_refuses(kind, descs, status, phrase):
    with refused(status, phrase):
        operation(kind).infer_shape([TensorDesc(*desc) for desc in descs])


def test_infer_shape_does_not_compare_scale_with_x():
    descs = [TensorDesc("int8", [2, 4]), TensorDesc("float16", [7]), TensorDesc("int8", [0])]
    assert operation("DEQUANT_PER_CHANNEL").infer_shape(descs) == [TensorDesc("float16", [2, 4])]


@pytest.mark.parametrize(
    ("inputs", "outputs", "status", "phrase"),
    [
        ([half(2, 4), half(4)], [int8(2, 4)], 5, "(x, scale, offset)"),
        ([half(2, 4), half(4), None], [], 5, "(y)"),
        ([half(2, 4), half(), None], [int8(2, 4)], 8, "scale has rank 0"),
        ([half(2, 4), half(4), None], [half(0, 4)], 9, "y is FLOAT16 [0, 4]"),
        ([half(2, 4), half(3), None], [half(2, 4)], 13, "y is FLOAT16"),
        ([half(2, 4), half(2), None], [int8(2, 4)], 4, "scale is FLOAT16 [2]"),
        ([half(2, 4), half(1, 4), None], [int8(2, 4)], 4, "scale is FLOAT16 [1, 4]"),
        ([half(4), half(1, 4), None], [int8(4)], 4, "scale is FLOAT16 [1, 4]"),
        ([half(2, 4), half(4), int8(1)], [int8(2, 4)], 4, "offset is INT8 [1]"),
        ([half(2, 4), half(4), None], [int8(4, 2)], 8, "expected INT8 [2, 4]"),
        ([half(4, 2).T, half(4), None], [int8(2, 4)], 1, "x is not contiguous"),
        ([[1.0], half(1), None], [int8(1)], 1, "x is a list"),
    ],
)
def test_setup_refuses_and_undoes_the_last_setup(context, inputs, outputs, status, phrase):
    quant, good = operation("QUANT_PER_CHANNEL"), VariantPack([half(1), half(1), None], [int8(1)])
    quant.setup(good, context)
    with refused(status, phrase):
        quant.setup(VariantPack(inputs, outputs), context)
    with refused(1, "successful setup"):
        quant.execute(good, None, 0, context)


def test_execute_refuses_and_writes_nothing(context):
    quant, y = operation("QUANT"), int8(32)
    pack, streamless = VariantPack([half(32)], [y]), atb.Context()
    with refused(1, "expected a Context"):
        quant.setup(pack, None)
    quant.setup(pack, streamless)
    with refused(1, "no stream"):
        quant.execute(pack, None, 0, streamless)
    with refused(1, "not the one"):
        quant.execute(pack, None, 0, context)
    quant.setup(pack, context)
    for inputs, phrase in ([], "0 tensors"), ([half(64)], "128 bytes"), ([None], "0 bytes"):
        with refused(1, phrase):
            quant.execute(VariantPack(inputs, [y]), None, 0, context)
    y.flags.writeable = False
    with refused(1, "read-only"):
        quant.execute(pack, None, 0, context)
    assert (y == 55).all()


def test_strict_mode_asks_for_a_workspace(context):
    aclnn.set_strict(True)
    quant, pack = operation("QUANT"), VariantPack([half(32)], [int8(32)])
    size = quant.setup(pack, context)
    assert size > 0 and size % 512 == 0
    workspace = np.empty(size, np.uint8)
    with refused(1, "setup asked for"):
        quant.execute(pack, workspace, size - 1, context)
    with refused(1, "workspace is None"):
        quant.execute(pack, None, size, context)
    quant.execute(pack, workspace, size, context)
    assert (pack.out_tensors[0] == 1).all()


def test_an_error_survives_pickling():
    error = pickle.loads(pickle.dumps(atb.AtbError(13, "why")))
    assert str(error) == "ElewiseOperation: ERROR_INVALID_TENSOR_INI_MATCH (13): why"


def test_the_cache_is_keyed_on_every_field():
    variants = [
        {},
        {"elewise_type": 17},
        {"quant_param": {"input_scale": 0.0}},
        {"quant_param": {"input_scale": -0.0}},
        {"quant_param": {"input_scale": float("nan")}},
        {"quant_param": {"input_offset": 1}},
        {"quant_param": {"asymmetric": True}},
        {"muls_param": {"var_attr": 1}},
        {"out_tensor_type": "int8"},
    ]
    cache = atb.OpParamCache()
    first, again = (
        [cache.get_operation(ElewiseParam(**{"elewise_type": kind, **each})) for each in variants]
        for kind in (6, ElewiseType.ELEWISE_QUANT)
    )
    assert first == again
    assert len(set(first)) == len(cache) == len(variants)


def test_each_thread_has_its_own_cache():
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(atb.OpParamCache.get_instance).result()
    assert atb.OpParamCache.get_instance() is atb.OpParamCache.get_instance() is not other


def test_the_cache_keeps_no_failure():
    cache = atb.OpParamCache()
    with refused(1, "Mine CreateOperation failed!"):
        cache.get_operation(ElewiseParam(), "Mine")
    assert len(cache) == 0


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda op, _: op.forward(half(1, 32)), r"got a ndarray; expected a list: \[x\]"),
        (lambda op, _: op.forward([half(32, 32).T]), "x is not contiguous"),
        (lambda op, _: op.infer_shape(TensorDesc("float16", [32])), "expected a list"),
        (lambda op, _: op.run(VariantPack(half(1, 32), int8(1, 32))), "expected a list"),
        (lambda op, context: op.setup([half(32)], context), "expected a VariantPack"),
        (lambda op, context: op.execute(VariantPack(), None, None, context), "size is None"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(context, mistake, message):
    quant = operation("QUANT")
    quant.setup(VariantPack([half(32)], [int8(32)]), context)
    with pytest.raises(atb.AtbError, match=message) as caught:
        mistake(quant, context)
    assert caught.value.status == atb.Status.ERROR_INVALID_PARAM


def test_extents_are_integers_that_cannot_overflow():
    with pytest.raises(TypeError, match="integer"):
        TensorDesc("float16", [2.5, 32])
    with pytest.raises(atb.AtbError, match="at most 256 GiB"):
        operation("QUANT").infer_shape([TensorDesc("float16", np.int64([2**40, 2**40]))])
