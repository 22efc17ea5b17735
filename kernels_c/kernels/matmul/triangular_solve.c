/* TriangularSolve, by substitution. An item of work is a few columns of one right-hand side. */
#include "params/triangular_solve.h"
#include "kernels/kernel.h"

enum { COLUMNS = 16 };

/* Not C's complex type, whose division differs between platforms. */
typedef struct {
    double re, im;
} number;

INLINE number load_number(bool is_complex, const char *base, int64_t index) {
    number value = {0, 0};
    memcpy(&value, base + index * (is_complex ? 16 : 8), is_complex ? 16 : 8);
    return value;
}

/* Smith's method, which does not overflow on the way. */
static number divide(number x, number by) {
    if (__builtin_fabs(by.re) < __builtin_fabs(by.im))
        x = (number){x.im, -x.re}, by = (number){by.im, -by.re};
    if (by.im == 0)
        return (number){x.re / by.re, x.im / by.re};
    const double ratio = by.im / by.re, scale = by.re + by.im * ratio;
    return (number){(x.re + x.im * ratio) / scale, (x.im - x.re * ratio) / scale};
}

INLINE number coefficient(bool is_complex, const triangular_solve_params *p, const char *a,
                          int64_t batch, int64_t row, int64_t column) {
    const int64_t at = p->adjoint ? column * p->size + row : row * p->size + column;
    const number value = load_number(is_complex, a, batch * p->size * p->size + at);
    return (number){value.re, p->adjoint ? -value.im : value.im};
}

INLINE void solve(bool is_complex, const aclnn_launch *launch, int64_t batch, int64_t column) {
    const triangular_solve_params *p = launch->params;
    const char *b = launch->operands[0], *a = launch->operands[1];
    char *x = launch->operands[2];
    const int64_t count = min_i64(COLUMNS, p->columns - column), bytes = is_complex ? 16 : 8;
    const int64_t first = batch * p->size * p->columns + column;
    const bool backwards = p->upper != p->adjoint;
    for (int64_t solved = 0; solved < p->size; solved++) {
        const int64_t row = backwards ? p->size - 1 - solved : solved;
        number rest[COLUMNS];
        for (int64_t c = 0; c < count; c++)
            rest[c] = load_number(is_complex, b, first + row * p->columns + c);
        for (int64_t i = 0; i < solved; i++) {
            const int64_t known = backwards ? p->size - 1 - i : i;
            const number factor = coefficient(is_complex, p, a, batch, row, known);
            for (int64_t c = 0; c < count; c++) {
                const number value = load_number(is_complex, x, first + known * p->columns + c);
                rest[c].re -= factor.re * value.re;
                if (is_complex) {
                    rest[c].re += factor.im * value.im;
                    rest[c].im -= factor.re * value.im + factor.im * value.re;
                }
            }
        }
        number diagonal = coefficient(is_complex, p, a, batch, row, row);
        /* As the chip does it, so that Inf or NaN there still gives NaN. */
        if (p->unit_diagonal)
            diagonal = (number){diagonal.re * 0 + 1, 0};
        for (int64_t c = 0; c < count; c++) {
            number value = divide(rest[c], diagonal);
            value = (number){canonical_double(value.re), canonical_double(value.im)};
            memcpy(x + (first + row * p->columns + c) * bytes, &value, (size_t)bytes);
        }
    }
}

static void solve_items(const void *job, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = job;
    const triangular_solve_params *p = launch->params;
    const int64_t across = ceil_div(p->columns, COLUMNS);
    for (int64_t item = begin; item < end; item++) {
        if (p->is_complex)
            solve(true, launch, item / across, item % across * COLUMNS);
        else
            solve(false, launch, item / across, item % across * COLUMNS);
    }
}

KERNEL(triangular_solve) {
    const triangular_solve_params *p = launch->params;
    const int64_t products = p->size * p->size * min_i64(COLUMNS, p->columns);
    launch->parallel_for(p->batches * ceil_div(p->columns, COLUMNS),
                         ceil_div(ELEMENTWISE_GRAIN, products), solve_items, launch);
    return NULL;
}
