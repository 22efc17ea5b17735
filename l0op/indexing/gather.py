"""The launch behind GatherV2, GatherElements, Embedding and Index."""

from array import array
from collections.abc import Sequence

from executor import DType, OpExecutor, Tensor, builtin_kernel
from l0op.indexing.selection import Selection, selection_params


def gather(
    op_type: str, table: Tensor, selection: Selection, y: Tensor, executor: OpExecutor
) -> None:
    """Reads only the selected elements, into any view y of the selection's shape."""
    inputs = [table, *(lookup.tensor for lookup in selection.lookups)]
    attributes = {"axes": [lookup.axis for lookup in selection.lookups]}
    params = selection_params(selection, table, y, scatters=False)
    executor.l0_calls.append((op_type, tuple(inputs)))
    executor.add_to_launcher_list(
        op_type, builtin_kernel("gather"), inputs, [y], attributes=attributes, params=params
    )


def index_tensor(values: Sequence[int], executor: OpExecutor) -> Tensor:
    """A host array as an INT64 tensor."""
    y = executor.alloc_tensor((len(values),), DType.INT64)
    params = array("q", [len(values), *values]).tobytes()
    executor.add_to_launcher_list(
        "ConvertToTensor", builtin_kernel("host_indices"), [], [y], params=params
    )
    return y
