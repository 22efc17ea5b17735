/* Generated from the specs by `make generate`; do not edit. */
#include "../aclnn_trans_matmul_weight.h"
