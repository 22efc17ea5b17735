/* Lays the rows of any number of inputs side by side. Threads share the output's bytes. */
#include "params/concat.h"
#include "kernels/elementwise/elements.h"

/* Short rows go in groups, whose part of the output stays in L1 while each input adds to it. */
enum { GROUP_BYTES = 16384, BYTES_FOR_A_THREAD = 262144 };

typedef struct {
    int64_t count;
    const int64_t *starts, *pitches;
    void *const *operands;
} job;

static int64_t input_at(const job *j, int64_t place) {
    int64_t low = 0;
    for (int64_t count = j->count; count > 1; count -= count / 2)
        low += j->starts[low + count / 2] <= place ? count / 2 : 0;
    return low;
}

/* Writes the bytes [begin, end) of some rows. */
static void copy_part(const job *j, int64_t row, int64_t rows, int64_t begin, int64_t end) {
    const int64_t y_pitch = j->pitches[j->count];
    char *y = (char *)j->operands[j->count] + row * y_pitch;
    for (int64_t i = input_at(j, begin); begin < end; begin = j->starts[++i]) {
        const char *x = (char *)j->operands[i] + row * j->pitches[i] + (begin - j->starts[i]);
        copy_plane(1, x, (plane_strides){j->pitches[i], 1}, y + begin, (plane_strides){y_pitch, 1},
                   rows, min_i64(end, j->starts[i + 1]) - begin);
    }
}

static void copy_bytes(const void *context, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const job *j = context;
    const int64_t width = j->starts[j->count];
    while (begin < end) {
        const int64_t first = begin % width, last = min_i64(width, first + end - begin);
        const int64_t rows = first ? 1 : max_i64(min_i64(end - begin, GROUP_BYTES) / width, 1);
        copy_part(j, begin / width, rows, first, last);
        begin += rows * (last - first);
    }
}

KERNEL(concat) {
    const concat_params *p = launch->params;
    const int64_t *starts = (const int64_t *)(p + 1);
    const job j = {p->count, starts, starts + p->count + 1, launch->operands};
    launch->parallel_for(p->rows * starts[p->count], BYTES_FOR_A_THREAD, copy_bytes, &j);
    return NULL;
}
