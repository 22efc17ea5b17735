"""ONNX Runtime, set up as a contender."""

import onnxruntime
from onnx import GraphProto, helper

import aclnn

# It cannot be held to fewer instructions, so it sits out when we and the other peers are.
ONNX_COMPETES = aclnn.get_isa() == aclnn.available_isas()[-1]


def onnx_session(graph: GraphProto, threads: int) -> onnxruntime.InferenceSession:
    operators = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(graph, opset_imports=operators, ir_version=10)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Its threads may spin during a run, but not into the next contender's turn.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(model.SerializeToString(), options)
