/* Writes slices into a table, or combines them with it. Duplicates go in row-major order. */
#include "selection.h"

/* `expression` gives the new element from the old one, a, and the slice's, b. */
#define COMBINER(name, type, expression)                                                           \
    static void name(runs to, runs from, int64_t count, int64_t length, int64_t size) {            \
        (void)size;                                                                                \
        for (int64_t i = 0; i < count; i++)                                                        \
            for (int64_t j = 0; j < length; j++) {                                                 \
                char *target = to.base + (to.offsets[i] + j * to.stride);                          \
                type a, b;                                                                         \
                memcpy(&a, target, sizeof a);                                                      \
                memcpy(&b, from.base + (from.offsets[i] + j * from.stride), sizeof b);             \
                a = expression;                                                                    \
                memcpy(target, &a, sizeof a);                                                      \
            }                                                                                      \
    }

#define INTEGERS(type)                                                                             \
    COMBINER(add_##type, type, (type)((uint64_t)a + (uint64_t)b))                                  \
    COMBINER(multiply_##type, type, (type)((uint64_t)a * (uint64_t)b))                             \
    COMBINER(max_##type, type, a > b ? a : b)                                                      \
    COMBINER(min_##type, type, a < b ? a : b)

#define FLOATS(type)                                                                               \
    COMBINER(add_##type, type, canonical_##type(a + b))                                            \
    COMBINER(multiply_##type, type, canonical_##type(a *b))                                        \
    COMBINER(max_##type, type, canonical_##type(a >= b || a != a ? a : b))                         \
    COMBINER(min_##type, type, canonical_##type(a <= b || a != a ? a : b))                         \
    typedef struct {                                                                               \
        type re, im;                                                                               \
    } complex_##type;                                                                              \
    INLINE complex_##type make_##type(type re, type im) {                                          \
        return (complex_##type){canonical_##type(re), canonical_##type(im)};                       \
    }                                                                                              \
    COMBINER(add_complex_##type, complex_##type, make_##type(a.re + b.re, a.im + b.im))            \
    /* volatile: gcc 12 fuses a complex product, whatever -ffp-contract says. */                   \
    INLINE complex_##type product_##type(complex_##type a, complex_##type b) {                     \
        const volatile type terms[] = {a.re * b.re, a.im * b.im, a.re * b.im, a.im * b.re};        \
        return make_##type(terms[0] - terms[1], terms[2] + terms[3]);                              \
    }                                                                                              \
    COMBINER(multiply_complex_##type, complex_##type, product_##type(a, b))

INTEGERS(uint8_t)
INTEGERS(int8_t)
INTEGERS(int16_t)
INTEGERS(int32_t)
INTEGERS(int64_t)
FLOATS(float)
FLOATS(double)
COMBINER(either, uint8_t, a || b)
COMBINER(both, uint8_t, a &&b)

static void add_float_rows(runs to, runs from, int64_t count, int64_t length, int64_t size) {
    const int64_t whole = to.stride == size && from.stride == size ? length / LANES * LANES : 0;
    for (int64_t i = 0; whole && i < count; i++) {
        char *target = to.base + to.offsets[i];
        const char *source = from.base + from.offsets[i];
        for (int64_t at = 0; at < whole * size; at += LANES * size)
            v_store(target + at, v_canonical_nans(v_load(target + at) + v_load(source + at)));
    }
    to.base += whole * size, from.base += whole * size;
    add_float(to, from, count, length - whole, size);
}

#define EACH_COMBINER(type) {copy_runs, add_##type, multiply_##type, max_##type, min_##type}

static const move_fn COMBINERS[][COMBINE_MIN + 1] = {
    [DT_BOOL] = {copy_runs, either, both, either, both},
    [DT_UINT8] = EACH_COMBINER(uint8_t),
    [DT_INT8] = EACH_COMBINER(int8_t),
    [DT_INT16] = EACH_COMBINER(int16_t),
    [DT_INT32] = EACH_COMBINER(int32_t),
    [DT_INT64] = EACH_COMBINER(int64_t),
    [DT_FLOAT] = {copy_runs, add_float_rows, multiply_float, max_float, min_float},
    [DT_DOUBLE] = EACH_COMBINER(double),
    [DT_COMPLEX64] = {copy_runs, add_complex_float, multiply_complex_float},
    [DT_COMPLEX128] = {copy_runs, add_complex_double, multiply_complex_double},
};

KERNEL(scatter) {
    const selection_params *p = launch->params;
    return walk_selection(launch, SCATTER,
                          p->combine ? COMBINERS[p->dtype][p->combine] : copy_runs);
}
