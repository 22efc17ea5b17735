"""torch_npu.testing."""

import unittest

import numpy as np
import torch
import torch_npu
from torch_npu.testing.common_distributed import skipIfUnsupportMultiNPU
from torch_npu.testing.common_utils import SupportedDevices, create_common_tensor, get_npu_device
from torch_npu.testing.testcase import TestCase, run_tests

import aclnn


class TestTesting(TestCase):
    def assert_differ(self, check, x, y):
        self.assertRaises(AssertionError, check, x, y)

    def test_create_common_tensor(self):
        on_cpu, on_npu = create_common_tensor([np.float16, 29, (4, 5)], 2, 3)
        assert (str(on_npu.device), torch_npu.get_npu_format(on_npu)) == (get_npu_device(), 29)
        assert on_cpu.dtype == torch.float16 and 2 <= on_cpu.min() < on_cpu.max() <= 3
        assert torch.equal(on_cpu, on_npu.cpu())
        assert create_common_tensor([np.int8, -1, 7], 0, 9)[1].shape == (7,)

    def test_assert_equal(self):
        x = torch.tensor([1.0, torch.inf, torch.nan])
        self.assertEqual({"x": [x.npu(), 1]}, {"x": [x.numpy() + 5e-6, 1.0]})
        self.assertEqual(x[0], 1)
        self.assertEqual(x.shape, (3,))
        big = torch.tensor([2**62])
        for first, second in (
            (x, x + 5e-5),
            (x, x[None]),
            (x, x.flip(0)),
            (big, big + 1),
            ("a", "b"),
        ):
            self.assert_differ(self.assertEqual, first, second)

    def test_assert_rtol_equal_lets_a_few_elements_differ(self):
        x = torch.ones(2000, dtype=torch.float16)
        y = x.clone()
        y[:2] = 5
        self.assertRtolEqual([x.npu()], [y.numpy()])
        self.assert_differ(self.assertRtolEqual, x.float(), y.float())
        self.assert_differ(self.assertRtolEqual, x.bfloat16(), y.bfloat16())
        y[2] = 5
        self.assert_differ(self.assertRtolEqual, x, y)

    def test_assert_rtol_equal_needs_both_measures_to_fail(self):
        x = torch.ones(4)
        self.assertRtolEqual(x * 1e6, x * 1e6 + 50)
        self.assertRtolEqual(x * 1e-6, x * 5e-5)
        self.assertRtolEqual(x, x.half(), auto_trans_dtype=True)
        for other in x.half(), x[None], x * torch.nan, x * torch.inf, x + 1e-3:
            self.assert_differ(self.assertRtolEqual, x, other)

    def test_skipping(self):
        def runs(decorator):
            try:
                return decorator(lambda: True)()
            except unittest.SkipTest:
                return False

        for soc, expected in ("Ascend910B", [True, False]), ("Ascend950", [False, True]):
            aclnn.set_soc(soc)
            assert [runs(SupportedDevices([n])) for n in ("Ascend910B", "Ascend950")] == expected
        assert [runs(skipIfUnsupportMultiNPU(count)) for count in (1, 2)] == [True, False]


if __name__ == "__main__":
    run_tests()
