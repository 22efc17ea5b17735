"""The npu device cannot be switched off, so its tests run in other processes."""

from pathlib import Path

from tests.support import COMMAND, ROOT, needs_torch, run_python, run_script


@needs_torch
def test_unmodified_tests_pass_under_aclnn_run():
    files = sorted(Path(__file__).parent.glob("on_device/*.py"))
    command = *COMMAND, "run", "-m", "pytest"
    run_python(*command, "-q", "-p", "no:cacheprovider", *files, cwd=ROOT, timeout=600)


@needs_torch
def test_standing_in_is_refused_harmlessly_until_it_can_work():
    output = run_script("""
        import sys, types, torch, aclnn.torch

        def attempt():
            try:
                aclnn.torch.stand_in()
            except RuntimeError as error:
                y = torch.ops.npu.npu_quantize(torch.ones(1), torch.ones(1), None, torch.qint8)
                print(error, y.tolist(), hasattr(torch, "npu"))

        sys.modules["torch_npu"] = types.ModuleType("the_real_one")
        attempt()
        del sys.modules["torch_npu"]
        accelerators = torch._C._acc
        del torch._C._acc
        attempt()
        torch._C._acc = accelerators

        assert aclnn.torch.stand_in() is aclnn.torch.stand_in()
        import torch_npu
        print(torch.ones(1).npu())
    """).stdout.splitlines()
    assert "another is already loaded: <module 'the_real_one'> [1] False" in output[0]
    assert "needs torch._C._acc.create_empty_tensor, which torch" in output[1]
    assert output[1].endswith("still works on CPU tensors [1] False")
    assert output[2] == "tensor([1.], device='npu:0')"


def test_without_torch_atb_works_and_the_operators_say_what_is_missing():
    source = "import sys; sys.modules['torch'] = None; import aclnn.atb, aclnn.torch"
    assert run_script(source, check=False).stderr.endswith("need PyTorch: pip install torch\n")
