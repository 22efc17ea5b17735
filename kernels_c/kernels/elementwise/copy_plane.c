/* Moves the bits of a two-dimensional view to another. */
#include <stdlib.h>

#include "elements.h"

typedef uint8_t line __attribute__((vector_size(16)));

INLINE void copy_one_by_one(int size, const char *x, plane_strides from, char *y, plane_strides to,
                            int64_t rows, int64_t columns) {
    for (int64_t r = 0; r < rows; r++) {
        const char *source = x + r * from.row * size;
        char *target = y + r * to.row * size;
        _Pragma("GCC unroll 4") for (int64_t c = 0; c < columns; c++)
            memmove(target + c * to.column * size, source + c * from.column * size, (size_t)size);
    }
}

/* Rows of `piece` to twice as many bytes, as two moves that may overlap. */
INLINE void copy_short_rows(int piece, const char *x, int64_t x_pitch, char *y, int64_t y_pitch,
                            int64_t rows, int64_t bytes) {
    for (int64_t r = 0; r < rows; r++) {
        char first[32], last[32];
        memcpy(first, x + r * x_pitch, (size_t)piece);
        memcpy(last, x + r * x_pitch + bytes - piece, (size_t)piece);
        memcpy(y + r * y_pitch, first, (size_t)piece);
        memcpy(y + r * y_pitch + bytes - piece, last, (size_t)piece);
    }
}

/* A run this short is over before the hardware has noticed it. */
enum { SHORT_RUN = 1024 };

INLINE void prefetch_run(const char *run, int64_t bytes) {
    for (int64_t at = 0; at < bytes + 63; at += 64)
        prefetch_at(run, at);
}

static void copy_rows(const char *x, int64_t x_pitch, char *y, int64_t y_pitch, int64_t rows,
                      int64_t bytes) {
    const bool is_scattered = bytes <= SHORT_RUN && y_pitch > 2 * SHORT_RUN;
    if (bytes > 64 || bytes < 2)
        for (int64_t r = 0; r < rows; r++) {
            if (is_scattered && r + 2 < rows)
                prefetch_run(y + (r + 2) * y_pitch, bytes);
            memmove(y + r * y_pitch, x + r * x_pitch, (size_t)bytes);
        }
    else if (bytes > 32)
        copy_short_rows(32, x, x_pitch, y, y_pitch, rows, bytes);
    else if (bytes > 16)
        copy_short_rows(16, x, x_pitch, y, y_pitch, rows, bytes);
    else if (bytes > 8)
        copy_short_rows(8, x, x_pitch, y, y_pitch, rows, bytes);
    else if (bytes > 4)
        copy_short_rows(4, x, x_pitch, y, y_pitch, rows, bytes);
    else
        copy_short_rows(2, x, x_pitch, y, y_pitch, rows, bytes);
}

/* A vector filled with one element of up to 8 bytes. */
INLINE vf32 repeat_element(int size, const char *element) {
    typedef uint64_t words __attribute__((vector_size(4 * LANES)));
    uint64_t bits = 0;
    memcpy(&bits, element, (size_t)size);
    if (size == 8)
        return (vf32)(bits + (words){0});
    return (vf32)((uint32_t)bits * (size == 1   ? 0x01010101u
                                    : size == 2 ? 0x10001u
                                                : 1u) +
                  (vu32){0});
}

/* Fills each row, of `piece` bytes or more, with an element of its own. */
INLINE void fill_rows(int size, int piece, const char *x, int64_t x_pitch, char *y, int64_t y_pitch,
                      int64_t rows, int64_t bytes) {
    for (int64_t r = 0; r < rows; r++) {
        const vf32 repeated = repeat_element(size, x + r * x_pitch);
        char *target = y + r * y_pitch;
        if (piece == sizeof repeated)
            for (int64_t at = piece; at + piece < bytes; at += piece) {
                prefetch_stream(target, at);
                v_store(target + at, repeated);
            }
        memcpy(target, &repeated, (size_t)piece);
        memcpy(target + bytes - piece, &repeated, (size_t)piece);
    }
}

#if defined(__clang__)
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (line){__VA_ARGS__})
#endif
#define FROM(size, at, i) (i / size % 2 * 16 + at + i / size / 2 * size + i % size)
#define FOUR(size, at, i)                                                                          \
    FROM(size, at, i), FROM(size, at, (i + 1)), FROM(size, at, (i + 2)), FROM(size, at, (i + 3))
#define SIXTEEN(size, at)                                                                          \
    FOUR(size, at, 0), FOUR(size, at, 4), FOUR(size, at, 8), FOUR(size, at, 12)
#define ZIP(size) (upper ? SHUFFLE(a, b, SIXTEEN(size, 8)) : SHUFFLE(a, b, SIXTEEN(size, 0)))

/* Alternates the elements of a and b, from their lower or their upper halves. */
INLINE line zip(int size, line a, line b, bool upper) {
    return size == 1 ? ZIP(1) : size == 2 ? ZIP(2) : size == 4 ? ZIP(4) : ZIP(8);
}

/* Transposes a square of 16 bytes a side: log2(n) perfect shuffles of its n lines. */
INLINE void transpose_square(int size, const char *x, int64_t x_pitch, char *y, int64_t y_pitch) {
    const int n = 16 / size;
    line lines[16], zipped[16];
    UNROLL for (int i = 0; i < n; i++) memcpy(&lines[i], x + i * x_pitch, 16);
    UNROLL for (int round = 0; round < __builtin_ctz((unsigned)n); round++) {
        UNROLL for (int i = 0; i < n; i++) {
            zipped[i] = zip(size, lines[i / 2], lines[i / 2 + n / 2], i % 2);
        }
        UNROLL for (int i = 0; i < n; i++) lines[i] = zipped[i];
    }
    UNROLL for (int i = 0; i < n; i++) memcpy(y + i * y_pitch, &lines[i], 16);
}

/* x is dense along the rows and y along the columns. The last squares overlap their neighbours. */
INLINE void transpose(int size, const char *x, int64_t x_pitch, char *y, int64_t y_pitch,
                      int64_t rows, int64_t columns) {
    const int n = 16 / size;
    for (int64_t column = 0; column < columns; column += n) {
        const int64_t c = min_i64(column, columns - n);
        for (int64_t next = c + n + 4; next < min_i64(c + 2 * n + 4, columns); next++)
            prefetch_run(x + next * x_pitch, min_i64(rows * size, SHORT_RUN));
        for (int64_t row = 0; row < rows; row += n) {
            const int64_t r = min_i64(row, rows - n);
            transpose_square(size, x + c * x_pitch + r * size, x_pitch, y + r * y_pitch + c * size,
                             y_pitch);
        }
    }
}

#define MIRROR(size, i) (16 - size - (i) / size * size + (i) % size)
#define MIRROR_FOUR(size, i)                                                                       \
    MIRROR(size, i), MIRROR(size, i + 1), MIRROR(size, i + 2), MIRROR(size, i + 3)
#define REVERSED(size)                                                                             \
    SHUFFLE(a, a, MIRROR_FOUR(size, 0), MIRROR_FOUR(size, 4), MIRROR_FOUR(size, 8),                \
            MIRROR_FOUR(size, 12))

INLINE line reversed(int size, line a) {
    return size == 1   ? REVERSED(1)
           : size == 2 ? REVERSED(2)
           : size == 4 ? REVERSED(4)
                       : REVERSED(8);
}

/* x's rows run backwards from where it points. The last line of a row overlaps its neighbour. */
INLINE void reverse_rows(int size, const char *x, int64_t x_pitch, char *y, int64_t y_pitch,
                         int64_t rows, int64_t bytes) {
    for (int64_t r = 0; r < rows; r++)
        for (int64_t next = 0; next < bytes; next += 16) {
            const int64_t at = min_i64(next, bytes - 16);
            line elements;
            prefetch_at(x, (r + 1) * x_pitch - at);
            memcpy(&elements, x + r * x_pitch + size - 16 - at, 16);
            elements = reversed(size, elements);
            memcpy(y + r * y_pitch + at, &elements, 16);
        }
}

INLINE void copy_sized(int size, const char *x, plane_strides from, char *y, plane_strides to,
                       int64_t rows, int64_t columns) {
    const int64_t bytes = columns * size;
    if (size <= 8 && to.column == 1 && from.column == 0 && bytes >= 8) {
        if (bytes >= 4 * LANES)
            fill_rows(size, 4 * LANES, x, from.row * size, y, to.row * size, rows, bytes);
        else if (bytes <= 16)
            fill_rows(size, 8, x, from.row * size, y, to.row * size, rows, bytes);
        else if (bytes <= 32 && LANES >= 8)
            fill_rows(size, 16, x, from.row * size, y, to.row * size, rows, bytes);
        else if (LANES >= 16)
            fill_rows(size, 2 * LANES, x, from.row * size, y, to.row * size, rows, bytes);
        return;
    }
    if (size <= 8 && to.column == 1 && from.row == 1 && min_i64(rows, columns) * size >= 16 &&
        labs(to.row) >= columns) {
        transpose(size, x, from.column * size, y, to.row * size, rows, columns);
        return;
    }
    if (size <= 8 && to.column == 1 && from.column == -1 && bytes >= 16) {
        reverse_rows(size, x, from.row * size, y, to.row * size, rows, bytes);
        return;
    }
    /* The inner loop should be the long one, unless that changes which write comes last. */
    if (columns < 8 && rows > columns && to.column && labs(to.row) >= labs(to.column) * columns) {
        from = (plane_strides){from.column, from.row};
        to = (plane_strides){to.column, to.row};
        const int64_t swapped = rows;
        rows = columns, columns = swapped;
    }
    copy_one_by_one(size, x, from, y, to, rows, columns);
}

void copy_plane(int64_t size, const void *x, plane_strides from, void *y, plane_strides to,
                int64_t rows, int64_t columns) {
    if (from.column == 1 && to.column == 1)
        copy_rows(x, from.row * size, y, to.row * size, rows, columns * size);
    else if (size == 1)
        copy_sized(1, x, from, y, to, rows, columns);
    else if (size == 2)
        copy_sized(2, x, from, y, to, rows, columns);
    else if (size == 4)
        copy_sized(4, x, from, y, to, rows, columns);
    else if (size == 8)
        copy_sized(8, x, from, y, to, rows, columns);
    else
        copy_sized(16, x, from, y, to, rows, columns);
}

INLINE void copy_sized_by_table(int size, const char *x, int64_t x_pitch, char *y, int64_t y_pitch,
                                int64_t rows, const offset_table *table) {
    const int64_t count = table->count;
    for (int64_t r = 0; r < rows; r++) {
        const char *source = x + r * x_pitch * size;
        char *target = y + r * y_pitch * size;
        _Pragma("GCC unroll 4") for (int64_t i = 0; i < count; i++)
            memmove(target + table->to[i] * size, source + table->from[i] * size, (size_t)size);
    }
}

void copy_by_table(int64_t size, const void *x, int64_t x_pitch, void *y, int64_t y_pitch,
                   int64_t rows, const offset_table *table) {
    if (size == 1)
        copy_sized_by_table(1, x, x_pitch, y, y_pitch, rows, table);
    else if (size == 2)
        copy_sized_by_table(2, x, x_pitch, y, y_pitch, rows, table);
    else if (size == 4)
        copy_sized_by_table(4, x, x_pitch, y, y_pitch, rows, table);
    else if (size == 8)
        copy_sized_by_table(8, x, x_pitch, y, y_pitch, rows, table);
    else
        copy_sized_by_table(16, x, x_pitch, y, y_pitch, rows, table);
}
