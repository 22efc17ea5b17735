"""The npu device, as code that knows only torch_npu sees it."""

import copy
import io
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
import torch_npu

import aclnn
from aclnn import asc
from aclnn.torch import host_view


@pytest.fixture
def x():
    return torch.arange(6.0).reshape(2, 3).npu()


def assert_on_npu(tensor, values):
    assert (str(tensor.device), tensor.is_npu, tensor.tolist()) == ("npu:0", True, values)


def test_ways_onto_the_device():
    ones = torch.ones(2)
    with torch.device("npu"):
        by_default = torch.ones(2)
    for tensor in (
        ones.npu(),
        ones.to("npu"),
        ones.to("npu:0", torch.float8_e4m3fn).float(),
        ones.pin_memory().npu(non_blocking=True),
        torch.ones(2, device="npu"),
        torch.tensor([1, 1], device=torch.device("npu", 0)),
        torch.nn.LayerNorm(2).npu().weight,
        by_default,
    ):
        assert_on_npu(tensor, [1, 1])
    with pytest.raises(RuntimeError, match="no device npu:1"):
        ones.to("npu:1")


def test_copies_are_copies_and_views_are_views(x):
    host = x.cpu()
    host.npu().zero_()
    x.to("cpu", non_blocking=True).zero_()
    x.t()[1] += 10
    x.view(-1).unfold(0, 1, 5).neg_()
    host_view(x)[0, 0] = 7
    assert_on_npu(x, [[7, 11, 2], [3, 14, -5]])
    assert host.sum() == 15
    assert host_view(x[1]).data_ptr() == x[1].data_ptr()
    assert host_view(host) is host


def test_outputs_are_resized(x):
    out = torch.empty(0, device="npu")
    assert torch.mul(x, 2, out=out) is out
    assert_on_npu(out, [[0, 2, 4], [6, 8, 10]])
    assert_on_npu(out.resize_(1000)[:2], [0, 2])
    assert out.data_ptr() == host_view(out).data_ptr()


def test_lazy_views_are_resolved(x):
    z = torch.complex(x[0], x[1]).conj()
    assert_on_npu(z + 1, [1 - 3j, 2 - 4j, 3 - 5j])
    assert z.imag.cpu().tolist() == [-3, -4, -5]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda x: x + x.cpu(),
        lambda x: x.cpu() @ x.t(),
        lambda x: torch.cat([x, x.cpu()]),
        lambda x: torch.where(x > 0, x, x.cpu()),
        lambda x: torch.tensor(1.0).add_(x[0, 0]),
        lambda x: torch.nn.Linear(3, 3)(x),
        lambda x: torch.nn.Embedding(3, 3).npu()(torch.tensor([0])),
        lambda x: torch_npu.npu_quantize(x, torch.ones(3), None, torch.qint8),
        lambda x: torch.ops.npu.npu_quantize(x.cpu(), torch.ones(3), None, torch.qint8),
        lambda x: torch_npu.npu_dynamic_quant(x.half(), smooth_scales=torch.ones(3).half()),
        lambda x: torch_npu.npu_format_cast(x.cpu(), 29),
        lambda x: torch_npu._npu_quantize_per_tensor(x, x, x, x.cpu()),
    ],
)
def test_a_forgotten_npu_fails(x, mistake):
    with pytest.raises(RuntimeError, match="Expected all tensors to be on the same device"):
        mistake(x)


def test_a_forgotten_cpu_fails(x):
    with pytest.raises(TypeError, match=r"Tensor\.cpu"):
        x.numpy()


def test_numbers_and_indices_may_stay_on_the_cpu(x):
    x[torch.tensor([0])] = x[1] * torch.tensor(2.0)
    assert_on_npu(x[torch.tensor([True, False])], [[6, 8, 10]])


def test_atb_checks_the_rank_before_the_device(x):
    with pytest.raises(RuntimeError, match="at most 8 dimensions, but got 9"):
        torch_npu._npu_quantize_per_tensor(torch.ones([1] * 9), x, x, x)


def test_training_gives_the_gradients_of_the_cpu():
    torch.manual_seed(0)
    layers = torch.nn.Conv2d(1, 2, 3), torch.nn.ReLU(), torch.nn.Flatten(), torch.nn.Linear(8, 3)
    on_cpu, images = torch.nn.Sequential(*layers), torch.randn(2, 1, 4, 4)
    on_npu = copy.deepcopy(on_cpu).npu()
    on_cpu(images).square().sum().backward()
    torch_npu.npu_dtype_cast(on_npu(images.npu()), torch.float32).square().sum().backward()
    torch.testing.assert_close(on_npu[0].weight.grad.cpu(), on_cpu[0].weight.grad)


def test_moving_a_module_keeps_its_parameters():
    model = torch.nn.Sequential(torch.nn.Linear(2, 2, False), torch.nn.Linear(2, 2, False))
    weight = model[1].weight = model[0].weight
    torch.nn.init.eye_(weight)
    optimizer = torch.optim.SGD(model.parameters(), lr=1)
    model.npu()(torch.ones(2).npu()).sum().backward()
    optimizer.step()
    assert model[0].weight is model[1].weight is weight
    assert_on_npu(weight, [[-1, -2], [-2, -1]])
    assert model.cpu()[1].weight is weight and weight.grad.is_cpu
    assert model.npu().to("meta")[0].weight.is_meta


def test_data_may_be_assigned_across_devices(x):
    parameter = torch.nn.Parameter(torch.ones(1))
    parameter.data = torch_npu.npu_format_cast(x, 29)
    assert_on_npu(parameter, x.tolist())
    assert torch_npu.get_npu_format(parameter) == 29
    parameter.data = parameter.data.cpu()
    assert parameter.detach().numpy().sum() == 15


@pytest.mark.filterwarnings("ignore:.*deprecated")
def test_tensors_that_are_not_plain_are_refused(x):
    for make in x.to_sparse, lambda: torch.quantize_per_tensor(x, 0.1, 0, torch.qint8):
        with pytest.raises(NotImplementedError, match="no quantized, sparse or nested tensors"):
            make()


def test_other_threads_and_inference_mode(x):
    with ThreadPoolExecutor(1) as pool:
        assert_on_npu(pool.submit(torch.inference_mode()(lambda: x.sum(0))).result(), [3, 5, 7])


def saved_and_loaded(value, zipped=True, **options):
    file = io.BytesIO()
    torch.save(value, file, _use_new_zipfile_serialization=zipped)
    file.seek(0)
    return torch.load(file, **options)


@pytest.mark.parametrize(
    "duplicate",
    [copy.deepcopy, saved_and_loaded, lambda value: saved_and_loaded(value, zipped=False)],
)
def test_duplicates_keep_their_device_and_their_views(x, duplicate):
    whole, row, empty = duplicate([x, x[1], x.new_empty(0)])
    row.zero_()
    assert_on_npu(whole, [[0, 1, 2], [0, 0, 0]])
    assert_on_npu(empty, [])
    assert x.sum() == 15


def test_pickle_map_location_and_bare_storages(x):
    assert_on_npu(pickle.loads(pickle.dumps(x)), x.tolist())
    assert_on_npu(saved_and_loaded(x.cpu(), map_location="npu"), x.tolist())
    assert saved_and_loaded(x, map_location="cpu").numpy().tolist() == x.tolist()
    assert torch.UntypedStorage(4, device="npu").device == x.untyped_storage().new().device


def test_formats(x):
    nz = torch_npu.npu_format_cast(x, torch_npu.Format.FRACTAL_NZ)
    assert torch_npu.get_npu_format(x) is torch_npu.Format.ND
    assert torch_npu.get_npu_format(copy.deepcopy(nz).t()) is torch_npu.Format.FRACTAL_NZ
    assert torch_npu.npu_format_cast(nz, acl_format=29) is nz
    assert torch_npu.npu_format_cast_(x, 29) is x
    assert torch_npu.get_npu_format(x) == 29


def test_what_we_lack_is_named(x):
    from torch_npu import npu_fusion_attention

    with pytest.raises(NotImplementedError, match=r"torch_npu\.npu_fusion_attention"):
        npu_fusion_attention(x)
    with pytest.raises(AttributeError, match="npu_rms_norm"):
        torch.ops.npu.npu_rms_norm(x)
    with pytest.raises(AttributeError, match=r"torch\.npu\.NPUGraph"):
        torch.npu.NPUGraph()


def test_dtype_constants():
    names = "float32 int8 bool bfloat16 int4 hifloat8 float8_e8m0fnu float4_e1m2fn_x2"
    codes = [getattr(torch_npu, name) for name in names.split()]
    assert codes == [256, 258, 268, 283, 285, 290, 293, 297]


def test_the_device_module():
    npu = torch.npu
    assert npu is torch_npu.npu and npu.is_available() and not npu.is_current_stream_capturing()
    npu.config.allow_internal_format = True
    npu.set_compile_mode(jit_compile=False)
    npu.set_device("npu:0")
    with npu.device(0):
        npu.empty_cache()
        npu.synchronize()
    assert (npu.device_count(), npu.current_device()) == (1, 0)
    with pytest.raises(RuntimeError, match="no device npu:1"):
        npu.set_device(1)
    aclnn.set_soc("Ascend910B3")
    assert npu.get_device_name(0) == npu.get_device_properties(0).name == "Ascend910B3"
    free, total = npu.mem_get_info()
    assert 0 < free <= total == npu.get_device_properties(0).total_memory
    draws = [(npu.manual_seed(1), torch.rand(3, device="npu").tolist()) for _ in range(2)]
    assert draws[0] == draws[1]


def test_streams_and_events(x):
    side, (start, end) = torch.npu.Stream(), (torch.npu.Event(enable_timing=True) for _ in "ab")
    side.wait_stream(torch.npu.current_stream())
    with torch.npu.stream(side):
        assert torch.npu.current_stream() == side != torch.npu.default_stream()
        start.record()
        x.add_(1).record_stream(side)
        with pytest.raises(RuntimeError, match="must be recorded"):
            start.elapsed_time(end)
        end.record()
    side.synchronize()
    assert torch.npu.current_stream() == torch.npu.default_stream()
    assert end.query() and start.elapsed_time(end) > 0


def test_contexts_can_be_kept_and_entered_again():
    first, second, on_device = torch.npu.Stream(), torch.npu.Stream(), torch.npu.device(0)
    on_first = torch.npu.stream(first)
    for _ in range(2):
        with on_device, on_first, torch.npu.stream(None):
            with second:
                assert torch.npu.current_stream() == second
            assert torch.npu.current_stream() == first
        assert torch.npu.current_stream() == torch.npu.default_stream()


def test_code_for_any_accelerator_runs():
    assert torch.accelerator.current_accelerator().type == "npu"
    torch.accelerator.synchronize()
    torch.accelerator.empty_cache()
    with pytest.raises(RuntimeError, match="no device npu:1"):
        torch.accelerator.synchronize(1)


def test_compiling_a_function_of_npu_tensors(x):
    def round_trip(x):
        codes, scale = torch_npu.npu_dynamic_quant(x.half())
        return codes * scale[:, None]

    compiled = torch.compile(round_trip, fullgraph=True)
    assert_on_npu(compiled(x), round_trip(x).tolist())


def test_a_kernel_finds_a_view_whose_base_has_moved():
    @asc.jit
    def mark(address):
        tensor = asc.GlobalTensor()
        tensor.set_global_buffer(address)
        tensor.set_value(0, 7)

    base = torch.zeros(4, device="npu")
    view = base[1:]
    base.resize_(100_000)
    mark[1](view)
    assert_on_npu(base[:4], [0, 7, 0, 0])
