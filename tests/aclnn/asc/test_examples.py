"""The examples are right and silent, and none of their events can go unnoticed."""

import re
from pathlib import Path

import numpy as np
import pytest

from aclnn import asc
from aclnn.asc.language.fwk import tpipe
from tests.aclnn.asc.helpers import reports

FOLDER = Path(__file__).parents[3] / "examples" / "asc"
SOURCES = {path.stem: path.read_text() for path in sorted(FOLDER.glob("*.py"))}
SYNCHRONIZES = r"set_flag|wait_flag|pipe_barrier|\.enque\(|\.free_tensor\("


def load(name, without=()):
    lines = SOURCES[name].splitlines()
    for index in without:
        lines[index] = re.sub(r"\S.*", "pass", lines[index])
    scope = {"__name__": name}
    exec(compile("\n".join(lines), f"{name}.py", "exec"), scope)
    return scope


def findings(name, without=()):
    main = load(name, without)["main"]
    try:
        with reports() as messages:
            main(96, 32) if name == "matmul" else main()
    except asc.KernelError as error:
        return [str(error)]
    return messages


def lines_with(name, pattern):
    return [i for i, text in enumerate(SOURCES[name].splitlines()) if re.search(pattern, text)]


@pytest.mark.parametrize("name", SOURCES)
def test_matches_numpy_in_silence(name, capsys):
    load(name)["main"]()
    assert "match" in capsys.readouterr().out
    assert findings(name) == []


def test_convolution_matches_torch():
    torch = pytest.importorskip("torch")
    example = load("convolution")
    image, weight = example["random_inputs"]()
    tensors = (torch.from_numpy(array).float() for array in (image, weight))
    expected = torch.nn.functional.conv2d(*tensors, stride=2, padding=2, dilation=2)
    np.testing.assert_array_equal(example["convolve"](image, weight), expected.numpy())


@pytest.mark.parametrize(
    ("name", "index"), [(name, i) for name in SOURCES for i in lines_with(name, SYNCHRONIZES)]
)
def test_removing_any_one_line_of_synchronization_is_reported(name, index):
    found = findings(name, [index])
    assert found
    assert all(f"{name}.py:" in message for message in found)


@pytest.mark.parametrize(
    ("name", "event"),
    [
        (name, event)
        for name, source in SOURCES.items()
        for event in sorted(set(re.findall(r"HardEvent\.(\w+)", source)))
    ],
)
def test_removing_an_event_altogether_is_a_race_that_names_it(name, event):
    found = findings(name, lines_with(name, rf"HardEvent\.{event}\b"))
    assert any("race" in text and f"HardEvent.{event} between" in text for text in found)


@pytest.mark.parametrize("event", ["MTE2_V", "V_MTE2", "V_MTE3", "MTE3_V"])
def test_the_quantizer_needs_each_event_of_its_queues(event, monkeypatch):
    for path, events in tpipe._EVENTS.items():
        kept = tuple(None if own.name == event else own for own in events)
        monkeypatch.setitem(tpipe._EVENTS, path, kept)
    assert any(f"HardEvent.{event} between" in text for text in findings("quantize"))
