/* Generated from the specs by `make generate`; do not edit. */
#include "../aclnn_quant_matmul_weight_nz.h"
