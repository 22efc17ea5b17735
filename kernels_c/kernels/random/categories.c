/* Picks categories by inverting the running sum of their weights, and tells of bad weights. */
#include <inttypes.h>
#include <math.h>

#include "kernels/elementwise/elements.h"
#include "kernels/report.h"
#include "params/categories.h"

typedef double unaligned_double __attribute__((aligned(1)));
typedef int64_t unaligned_int64 __attribute__((aligned(1)));

/* Turns weights into their running sums, in which a bad one counts as 0. Returns the place of the
 * first of those, or -1. */
static int64_t add_up(unaligned_double *weights, int64_t count, double *bad_weight) {
    int64_t first_bad = -1;
    double sum = 0;
    for (int64_t i = 0; i < count; weights[i++] = sum) {
        if (weights[i] >= 0 && weights[i] < INFINITY)
            sum += weights[i];
        else if (first_bad < 0)
            first_bad = i, *bad_weight = weights[i];
    }
    return first_bad;
}

/* The first sum above `target`, or else the last. */
static int64_t first_above(const unaligned_double *sums, int64_t count, double target) {
    int64_t low = 0;
    for (; count > 1; count -= count / 2)
        low += sums[low + count / 2 - 1] <= target ? count / 2 : 0;
    return low;
}

KERNEL(categories) {
    const categories_params p = *(const categories_params *)launch->params;
    const char *weights = launch->operands[0], *complaint = NULL;
    const unaligned_int64 *draws = launch->operands[1];
    unaligned_int64 *y = launch->operands[2];
    unaligned_double *sums = launch->operands[3];
    for (int64_t row = 0; row < p.rows; row++) {
        convert_elements(p.dtype, weights + bytes_of(p.dtype, row * p.categories), DT_DOUBLE, sums,
                         p.categories);
        double bad_weight = 0;
        const int64_t bad = add_up(sums, p.categories, &bad_weight);
        const double total = sums[p.categories - 1];
        if (!complaint && bad >= 0)
            complaint = kernel_warning("weights",
                                       "self holds %g at place %" PRId64 " of row %" PRId64
                                       "; expected weights that are finite and not negative",
                                       bad_weight, bad, row);
        else if (!complaint && (total == 0 || total == INFINITY))
            complaint = kernel_warning(
                "weights", "row %" PRId64 " of self adds up to %g; expected a finite sum above 0",
                row, total);
        for (int64_t at = row * p.samples; at < (row + 1) * p.samples; at++) {
            const double share = (double)draws[at] / (double)(INT64_C(1) << CATEGORY_DRAW_BITS);
            y[at] = first_above(sums, p.categories, share * total);
        }
    }
    return complaint;
}
