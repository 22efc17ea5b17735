"""Everyday tensor code, against the CPU."""

import copy
import io
import re
import threading

import pytest
import torch
import torch.nn.functional as F

from tests.support import ROOT
from tests.wheel.support import assert_as_on_the_cpu

# x and y are float32 [4, 6], i is int64 [3] below 4, and m is a bool [4, 6].
EXPRESSIONS = """
torch.arange(2, 20, 3, device=x.device), torch.linspace(0, 1, 5, device=x.device)
torch.zeros_like(x), torch.ones_like(i), torch.full_like(x, 2.5), torch.eye(3, device=x.device)
x.half(), x.bfloat16(), (x * 9).int(), x.bool(), m.float(), x.t().contiguous(), x.clone()
x + y, x - y[0], x * y[:, :1], x / y, x + i[0], x * m, x.half() + y
x + 1, 1 - x, x * 2, 2 / x, x / 3, x**2, 2**x, x.abs() ** y, -x, i // 2, i % 2, i / 2
x.add_(y).mul_(2).sub_(1).div_(y).clamp_(-3, 3)
x.exp(), x.abs().log(), x.abs().sqrt(), x.abs().rsqrt(), x.sin(), x.cos(), x.tanh(), x.erf()
x.round(), x.floor(), x.ceil(), x.sign(), x.clamp(-1, 1), x.clamp(min=0), x.sigmoid()
torch.maximum(x, y), torch.minimum(x, y), torch.lerp(x, y, 0.3), torch.addcmul(x, x, y, value=2)
x == y, x != 0, x < y, x <= 0.5, x > y[0], x >= 0, m & (x > 0), m | (x > 0), m ^ m[0], ~m
(x / 0).isinf(), x.log().isnan(), x.log().isfinite(), x.log().nan_to_num(), torch.isin(i, i[:1])
torch.where(m, x, y), torch.where(m, x, 0.0), x.masked_fill(m, -1), x[m], x[x > 9], m.nonzero()
torch.where(m), x.masked_select(m[0]), x.clone().masked_scatter(m, y)
x[1], x[:, 2], x[1:3, ::2], x[i], x[:, i], x[i, i], x[None, ..., -1], x[[0, 2]], x[m[:, 0]]
x.__setitem__(m, 0), x.__setitem__(i[:1], y[:1]), x.__setitem__((slice(None), 1), 7), x
x.index_select(0, i), x.gather(1, i[None]), x.scatter(1, i[None], y), x.scatter(1, i[None], 2.0)
x.index_add(0, i, y[:3]), x.scatter_add(1, i[None], y), x.index_copy(0, i, y[:3])
x.sum(), x.sum(1), x.mean(0, keepdim=True), x.prod(1), m.sum(), x.cumsum(1), i.cumsum(0)
x.max(), x.min(), tuple(x.max(1)), tuple(x.min(0)), x.amax(1), x.amin(0), x.argmax(), x.argmin(1)
x.std(), x.var(1), x.norm(), x.norm(dim=1), x.logsumexp(1), m.all(), m.any(1), m.count_nonzero()
tuple(x.sort()), x.argsort(descending=True), tuple(x.topk(2))
x.round().unique(), m.unique(return_inverse=True, return_counts=True), torch.isin(x, x[1:])
torch.cat([x, y]), torch.cat([x, y.half()], 1), torch.stack([x, y], 2), x.split(4, 1), x.unbind()
x.t().reshape(-1), x.repeat(2, 3), x.repeat_interleave(2, 0), x[:1].expand(3, 6) + 0
x.flip(1), x.roll(2, 1), x.tril(), x.triu(1), F.pad(x, (1, 2)), x.diagonal() + 0
x @ y.t(), x[0] @ y[0], x @ y[0], torch.bmm(x[None], y.t()[None]), torch.einsum("ij,kj->ik", x, y)
F.linear(x, y, y[:, 0]), F.embedding(i, x), F.one_hot(i, 5), torch.outer(x[0], y[0])
x.relu(), F.gelu(x, approximate="tanh"), F.silu(x), F.leaky_relu(x), x.softmax(1), x.log_softmax(0)
F.layer_norm(x, [6], y[0], y[1]), F.rms_norm(x, [6], y[0]), F.normalize(x)
F.cross_entropy(x[:3], i), F.mse_loss(x, y), F.cosine_similarity(x, y)
torch.allclose(x, x + 1e-9), torch.equal(x, y), torch.equal(x, x), x[0, 0].item(), i.tolist()
"""


def operands():
    return torch.randn(4, 6), torch.randn(4, 6), torch.tensor([3, 0, 2]), torch.rand(4, 6) > 0.5


@pytest.mark.parametrize("expression", EXPRESSIONS.strip().splitlines())
def test_an_expression(expression):
    function = eval(f"lambda x, y, i, m: ({expression})", {"torch": torch, "F": F})
    assert_as_on_the_cpu(function, *operands())


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.int64, torch.bool])
@pytest.mark.parametrize("shape", [(), (2, 3), (50, 40)])
def test_printing(dtype, shape):
    x = (torch.randn(shape) * 10).to(dtype)
    shown = "".join(str(x.npu()).split()).replace(",device='npu:0'", "")
    assert shown == "".join(str(x).split())


def test_random_numbers():
    def draw(seed):
        torch.manual_seed(seed)
        return [
            torch.randn(20000, device="npu"),
            torch.rand(20000, device="npu"),
            torch.randint(10, [20000], device="npu"),
            torch.bernoulli(torch.full([20000], 0.25, device="npu")),
            torch.multinomial(torch.tensor([1.0, 0, 3]).npu(), 20000, replacement=True),
            F.dropout(torch.ones(20000, device="npu"), 0.5),
        ]

    moments = (0, 1), (0.5, 12**-0.5), (4.5, 8.25**0.5), (0.25, 0.433), (1.5, 0.866), (1, 1)
    for first, again, other, (mean, std) in zip(draw(1), draw(1), draw(2), moments, strict=True):
        assert torch.equal(first, again)
        assert not torch.equal(first, other)
        values = first.cpu().double()
        assert values.mean().item() == pytest.approx(mean, abs=0.03 * std)
        assert values.std().item() == pytest.approx(std, rel=0.03)
    assert sorted(torch.randperm(50, device="npu").tolist()) == list(range(50))


def test_saving_loading_and_copying():
    x, layer = torch.randn(3, 4), torch.nn.Linear(4, 2)
    expected, file = layer(x), io.BytesIO()
    torch.save({"x": x.npu().t(), "layer": layer.npu().state_dict()}, file)
    for place, device in (None, "npu"), ("cpu", "cpu"):
        file.seek(0)
        saved = torch.load(file, map_location=place)
        assert saved["x"].device.type == device
        twin = copy.deepcopy(layer).to(device)
        twin.load_state_dict(saved["layer"])
        torch.testing.assert_close(twin(saved["x"].t()).cpu(), expected)


def test_streams_and_events():
    x = torch.randn(64, 64)
    side, on_npu = torch.npu.Stream(), x.npu()
    start, end = (torch.npu.Event(enable_timing=True) for _ in range(2))
    start.record()
    doubled = on_npu * 2
    side.wait_stream(torch.npu.current_stream())
    with torch.npu.stream(side):
        product = doubled @ on_npu
        end.record()
    torch.npu.current_stream().wait_event(end)
    torch.testing.assert_close((product + 1).cpu(), 2 * x @ x + 1, atol=1e-4, rtol=1e-4)
    end.synchronize()
    assert end.query()
    assert start.elapsed_time(end) > 0


def test_two_devices():
    x = torch.randn(5, 5)
    second = (x.to("npu:0") + 1).to("npu:1") * 2
    with torch.npu.device(1):
        second += torch.ones(5, device="npu")
    assert second.device == torch.device("npu:1")
    torch.testing.assert_close(second.to("npu:0").cpu(), (x + 1) * 2 + 1)


def test_threads():
    results = {}

    def work(size):
        results[size] = (torch.ones(size, device="npu") * 3).sum().item()

    threads = [threading.Thread(target=work, args=[size]) for size in range(101, 105)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results == {size: 3 * size for size in range(101, 105)}


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_autocast(dtype):
    x, w = torch.randn(8, 32), torch.randn(16, 32)
    with torch.autocast("npu", dtype):
        y = F.linear(x.npu(), w.npu())
    assert y.dtype == dtype
    torch.testing.assert_close(y.cpu(), (x.to(dtype).float() @ w.to(dtype).float().t()).to(dtype))


def test_gradients_of_a_linear_model():
    def gradient(x, w):
        w.requires_grad_()
        ((x @ w - 1) ** 2).mean().backward()
        return w.grad

    assert_as_on_the_cpu(gradient, torch.randn(5, 3), torch.randn(3, 2))


def test_memory_statistics():
    before = torch.npu.memory_allocated()
    x = torch.empty(1 << 20, device="npu")
    assert torch.npu.memory_allocated() - before >= x.nbytes
    del x
    torch.npu.empty_cache()
    free, total = torch.npu.mem_get_info()
    assert 0 < free <= total == torch.npu.get_device_properties(0).total_memory


def test_a_graph_replays_on_new_values():
    graph, x, w = torch.npu.NPUGraph(), torch.zeros(3, 8).npu(), torch.randn(8, 8)
    weight = w.npu()
    with torch.npu.graph(graph):
        y = (x @ weight).relu() + 1
    for values in torch.randn(2, 3, 8):
        x.copy_(values)
        graph.replay()
        torch.testing.assert_close(y.cpu(), (values @ w).relu() + 1)


def test_the_manuals_code_runs():
    [source] = re.findall(r"(?ms)^```py\n(.*?)^```$", (ROOT / "docs/pytorch.md").read_text())
    exec(source, made := {})
    assert made["codes"].cpu().abs().amax(1).tolist() == [127] * 4
