/* Generated from the specs by `make generate`; do not edit. */
#include "../aclnn_quant_matmul_v5.h"
