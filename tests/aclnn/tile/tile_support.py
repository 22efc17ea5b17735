"""Runs tile functions on Values, in memory that is watched for stray writes."""

from aclnn.conformance.placement import Layout, Placed
from aclnn.reference.values import Values
from tests.support import assert_same_bits


def run(function, arguments, results, layout=Layout.DENSE, **options):
    """`results` give the outputs' dtypes and shapes."""
    inputs = [Placed(a, layout, False) if isinstance(a, Values) else a for a in arguments]
    outputs = [Placed(result, layout, True) for result in results]
    out = tuple(each.tensor for each in outputs)
    given = [each.tensor if isinstance(each, Placed) else each for each in inputs]
    function(*given, out=out if len(out) > 1 else out[0], **options)
    assert all(each.is_untouched() for each in inputs if isinstance(each, Placed))
    assert not any(each.has_stray_writes() for each in outputs)
    return [each.read() for each in outputs]


def check(function, arguments, *expected, layout=Layout.DENSE, **options):
    label = [(str(a.dtype), a.shape) if isinstance(a, Values) else a for a in arguments], options
    actual = run(function, arguments, expected, layout, **options)
    for found, wanted in zip(actual, expected, strict=True):
        assert_same_bits(found, wanted, str(label))
    return actual
