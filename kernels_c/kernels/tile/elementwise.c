/* Mul, Abs and the Scalar* operators. A 16-bit float is computed in float32 and rounded again,
 * which for one operation on two such floats is the same as rounding once. */
#include "lanes.h"
#include "params/tile.h"

INLINE vf32 apply_to_floats(int operation, vf32 a, vf32 b) {
    switch (operation) {
    case TILE_MUL:
        return a * b;
    case TILE_SUB:
        return a - b;
    case TILE_DIV:
        return a / b;
    case TILE_MAX:
        return v_max(a, b);
    default:
        return v_abs(a);
    }
}

/* Unsigned arithmetic, so that an overflow wraps. */
INLINE vi32 apply_to_integers(int operation, vi32 a, vi32 b) {
    switch (operation) {
    case TILE_MUL:
        return (vi32)((vu32)a * (vu32)b);
    case TILE_SUB:
        return (vi32)((vu32)a - (vu32)b);
    case TILE_MAX:
        return v_max_i32(a, b);
    default:
        return v_select_i32(a < 0, (vi32)(0 - (vu32)a), a);
    }
}

/* One operand along a row: its elements, or else one value for all. */
typedef struct {
    const char *elements;
    vf32 repeated;
} row_operand;

INLINE block operand_block(int dtype, row_operand operand, int64_t index, int64_t count) {
    return operand.elements ? load_lanes(dtype, operand.elements, index, count)
                            : same_lanes(operand.repeated);
}

INLINE void apply_to_row(int dtype, int operation, row_operand a, row_operand b, char *y,
                         int64_t count) {
    for (int64_t i = 0; i < count; i += BLOCK) {
        block first = operand_block(dtype, a, i, count - i);
        block second = operand_block(dtype, b, i, count - i);
        EACH_VECTOR (k)
            first.v[k] = is_integer(dtype) ? (vf32)apply_to_integers(operation, (vi32)first.v[k],
                                                                     (vi32)second.v[k])
                                           : apply_to_floats(operation, first.v[k], second.v[k]);
        store_lanes(dtype, y, i, count - i, first);
    }
}

OUTLINE vf32 repeat_element(int dtype, const char *element) {
    return (vf32)v_splat_i32(((vi32)load_lanes(dtype, element, 0, 1).v[0])[0]);
}

static vf32 repeat_scalar(const tile_elementwise_params *p) {
    if (is_integer(p->dtype))
        return (vf32)v_splat_i32((int32_t)p->scalar);
    vf32 scalar = v_splat((float)p->scalar);
    if (!p->scalar_has_dtype)
        return scalar;
    tail narrowed;
    store_lanes(p->dtype, narrowed.bytes, 0, BLOCK, same_lanes(scalar));
    return repeat_element(p->dtype, narrowed.bytes);
}

static row_operand operand_at(const aclnn_launch *launch, int which, int64_t index, vf32 scalar) {
    const tile_elementwise_params *p = launch->params;
    const char *elements = launch->operands[which];
    if (!elements)
        return (row_operand){NULL, scalar};
    for (int axis = TILE_MAX_RANK - 1; index; index /= p->shape[axis--])
        elements += bytes_of(p->dtype, index % p->shape[axis] * p->strides[which][axis]);
    if (p->strides[which][TILE_MAX_RANK - 1])
        return (row_operand){elements, scalar};
    return (row_operand){NULL, repeat_element(p->dtype, elements)};
}

static void elementwise_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = job;
    const tile_elementwise_params *p = launch->params;
    const int64_t row_length = p->shape[TILE_MAX_RANK - 1];
    const vf32 scalar = repeat_scalar(p);
    for (int64_t at = begin, count; at < end; at += count) {
        count = min_i64(row_length - at % row_length, end - at);
        row_operand a = operand_at(launch, 0, at, scalar), b = operand_at(launch, 1, at, scalar);
        char *y = (char *)launch->operands[2] + bytes_of(p->dtype, at);
        if (p->dtype == DT_FLOAT)
            apply_to_row(DT_FLOAT, p->operation, a, b, y, count);
        else
            apply_to_row(p->dtype, p->operation, a, b, y, count);
    }
}

KERNEL(tile_elementwise) {
    const tile_elementwise_params *p = launch->params;
    int64_t count = 1;
    for (int axis = 0; axis < TILE_MAX_RANK; axis++)
        count *= p->shape[axis];
    launch->parallel_for(count, ELEMENTWISE_GRAIN, elementwise_task, launch);
    return NULL;
}
