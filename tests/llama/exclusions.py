"""The cases of test-backend-ops that the backend claims, and describes wrongly to any runtime.

The functions named are those of ggml/src/ggml-cann in llama.cpp.
"""

import re

EXCLUSIONS = {
    r"CONCAT\(type=q": (
        "supports_op claims every type, but ggml_cann_type_mapping gives Q4_0 and Q8_0 as bare "
        "INT4 and INT8, with strides in blocks and no scales, and the others as ACL_DT_UNDEFINED"
    ),
    r"SET_ROWS\(type_src=f16,type_dst=f32": (
        "for an F32 target, ggml_cann_set_rows labels the source FLOAT without casting it"
    ),
    r"GET_ROWS\(type=q8_0.*vs0=1": (
        "ggml_cann_get_rows looks for the scales after as many codes as the view has, but they lie "
        "after those of the whole tensor"
    ),
    r"MUL_MAT_ID\(type_a=q8_0.*amax=100000": (
        "ggml_cann_mul_mat_id_quant casts activations of up to 100,000 to FLOAT16, which ends at "
        "65,504"
    ),
    r"ROPE\(.*,512,1\],n_dims=(128|256),": (
        "aclnn_rope_cache_init grows its tables only with the number of positions, so these cases "
        "overrun the blocks left by an earlier one with 512 positions and 64 dimensions"
    ),
}


def cause_of(case):
    return next((cause for pattern, cause in EXCLUSIONS.items() if re.match(pattern, case)), None)
