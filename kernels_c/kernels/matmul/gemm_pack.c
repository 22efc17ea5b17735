/* The float GEMM's packers, which convert and round as they copy. */
#include "float/reading.h"
#include "kernels/elementwise/elements.h"
#include "shuffle.h"

enum { CACHE_LINE = 64, ROWS_AHEAD = 4 };

/* Dense lines on their way to floats. A line's pieces of GEMM_PANEL land `piece_pitch` apart. What
 * lies `ahead` bytes on will be wanted soon. */
typedef struct {
    const char *source;
    int64_t source_pitch, ahead;
    float *target;
    int64_t pitch, piece_pitch, lines, count;
} transfer;

INLINE void widen_vectors_as(reading how, uint32_t unit, transfer t) {
    const int64_t size = size_read(how);
    for (int64_t line = 0; line < t.lines; line++) {
        const char *source = t.source + line * t.source_pitch;
        int64_t i = 0, at = line * t.pitch;
        for (; i + GEMM_PANEL <= t.count; i += GEMM_PANEL, at += t.piece_pitch) {
            UNROLL for (int byte = 0; byte < GEMM_PANEL * size; byte += CACHE_LINE)
                prefetch_at(source + i * size, t.ahead + byte);
            v_store(t.target + at, read_vector(how, unit, source + i * size));
            v_store(t.target + at + LANES, read_vector(how, unit, source + (i + LANES) * size));
        }
        if (i + LANES <= t.count)
            v_store(t.target + at, read_vector(how, unit, source + i * size));
    }
}

/* Leaves out what follows a line's last whole vector. */
OUTLINE void widen_vectors(const gemm_layout *layout, const transfer *t) {
    WITH_READING(layout, widen_vectors_as, hf32_unit(layout), *t)
}

/* For elements `stride` bytes apart, and for the end of a line. */
static void widen_one_by_one(const gemm_layout *layout, const char *source, int64_t stride,
                             int64_t count, float *target) {
    enum { MOST = 256 };
    char raw[4 * (MOST + LANES)];
    float wide[MOST];
    const int64_t size = element_size(layout);
    for (int64_t done = 0; done < count; done += MOST) {
        const int64_t some = min_i64(MOST, count - done);
        if (size == 4)
            for (int64_t i = 0; i < some; i++)
                memcpy(raw + 4 * i, source + (done + i) * stride, 4);
        else
            for (int64_t i = 0; i < some; i++)
                memcpy(raw + 2 * i, source + (done + i) * stride, 2);
        v_store(raw + some * size, v_splat(0));
        widen_vectors(
            layout, &(transfer){raw, 0, 0, wide, 0, GEMM_PANEL, 1, ceil_div(some, LANES) * LANES});
        memcpy(target + done, wide, (size_t)some * sizeof *wide);
    }
}

/* gemm_read, which also asks for the memory `ahead` elements on. */
static void read_ahead(const gemm_matrix *matrix, gemm_span rows, gemm_span columns, float *target,
                       int64_t pitch, int64_t ahead) {
    const gemm_layout *layout = &matrix->layout;
    const int64_t size = element_size(layout);
    const bool dense = layout->column_stride == 1;
    for (int64_t done = 0, run; done < columns.count; done += run) {
        const int64_t column = columns.start + done;
        run = columns.count - done;
        if (dense && layout->block_width)
            run = min_i64(run, layout->block_width - (column & (layout->block_width - 1)));
        const int64_t whole = dense ? run - run % LANES : 0;
        if (whole)
            widen_vectors(layout, &(transfer){element_at(matrix, rows.start, column),
                                              layout->row_stride * size, ahead * size,
                                              target + done, pitch, GEMM_PANEL, rows.count, whole});
        for (int64_t r = 0; whole < run && r < rows.count; r++)
            widen_one_by_one(layout, element_at(matrix, rows.start + r, column + whole),
                             layout->column_stride * size, run - whole,
                             target + r * pitch + done + whole);
    }
}

/* Turns pieces of a transposed matrix, so that each of its cache lines is visited once. */
static void read_transposed(const gemm_matrix *matrix, gemm_span rows, gemm_span columns,
                            float *target, int64_t pitch) {
    enum { HEIGHT = 16, WIDTH = 256, PITCH = WIDTH + 32 };
    _Alignas(CACHE_LINE) char turned[4 * HEIGHT * PITCH];
    gemm_matrix piece = {turned, matrix->layout};
    piece.layout.row_stride = PITCH, piece.layout.column_stride = 1;
    for (int64_t r = 0; r < rows.count; r += HEIGHT)
        for (int64_t c = 0; c < columns.count; c += WIDTH) {
            const gemm_span down = part_of(rows, r, HEIGHT), across = part_of(columns, c, WIDTH);
            copy_plane(element_size(&piece.layout), element_at(matrix, down.start, across.start),
                       (plane_strides){1, matrix->layout.column_stride}, turned,
                       (plane_strides){PITCH, 1}, down.count, across.count);
            read_ahead(&piece, (gemm_span){0, down.count}, (gemm_span){0, across.count},
                       target + r * pitch + c, pitch, 0);
        }
}

void gemm_read(const gemm_matrix *matrix, gemm_span rows, gemm_span columns, float *target,
               int64_t pitch) {
    const gemm_layout *layout = &matrix->layout;
    if (layout->row_stride == 1 && layout->column_stride != 1 && !layout->block_width)
        read_transposed(matrix, rows, columns, target, pitch);
    else
        read_ahead(matrix, rows, columns, target, pitch, rows.count * layout->row_stride);
}

/* GEMM_PANEL lines of float32, `pitch` bytes apart, become a panel's columns. */
static void transpose_lines(const char *lines, int64_t pitch, int64_t depth, float *panel) {
    for (int column = 0; column < GEMM_PANEL; column += LANES) {
        const char *first = lines + column * pitch;
        int64_t d = 0;
        for (; d + 4 <= depth; d += 4) {
            vi32 v[4];
            EACH_VECTOR (j)
                v[j] = load_pieces(first + j * pitch + 4 * d, 4 * pitch);
            /* Four steps cover a cache line of each line, so each asks for a quarter of them. */
            UNROLL for (int piece = 0; piece < PIECES; piece++)
                prefetch_at(first + (4 * piece + d / 4 % 4) * pitch + 4 * d, AHEAD_BYTES);
            interleave(4, v);
            EACH_VECTOR (j)
                v_store(panel + (d + j) * GEMM_PANEL + column, (vf32)v[j]);
        }
        for (; d < depth; d++)
            for (int lane = 0; lane < LANES; lane++)
                memcpy(panel + d * GEMM_PANEL + column + lane, first + lane * pitch + 4 * d, 4);
    }
}

/* One panel of a matrix whose columns are best read one at a time. */
static void pack_by_columns(const gemm_matrix *matrix, gemm_span depth, gemm_span columns,
                            float *panel) {
    enum { MOST = 128, PITCH = MOST + 16 };
    const gemm_layout *layout = &matrix->layout;
    if (reading_of(layout) == READ_FLOAT && layout->row_stride == 1 && !layout->block_width &&
        columns.count == GEMM_PANEL) {
        const int64_t pitch = 4 * layout->column_stride;
        transpose_lines(element_at(matrix, depth.start, columns.start), pitch, depth.count, panel);
        return;
    }
    _Alignas(CACHE_LINE) float lines[GEMM_PANEL * PITCH];
    const gemm_matrix swapped = transposed(matrix);
    for (int64_t c = columns.count; c < GEMM_PANEL; c++)
        memset(lines + c * PITCH, 0, (size_t)min_i64(MOST, depth.count) * sizeof *lines);
    for (int64_t d = 0; d < depth.count; d += MOST) {
        const gemm_span some = part_of(depth, d, MOST);
        read_ahead(&swapped, columns, some, lines, PITCH, GEMM_PANEL * layout->column_stride);
        transpose_lines((const char *)lines, 4 * PITCH, some.count, panel + d * GEMM_PANEL);
    }
}

void gemm_pack(const gemm_matrix *matrix, gemm_span depth, gemm_span columns, float *panels) {
    const gemm_layout *layout = &matrix->layout;
    if (layout->column_stride != 1) {
        for (int64_t c = 0; c < columns.count; c += GEMM_PANEL)
            pack_by_columns(matrix, depth, part_of(columns, c, GEMM_PANEL),
                            panels + c * depth.count);
        return;
    }
    if (columns.count % GEMM_PANEL)
        memset(panels + columns.count / GEMM_PANEL * GEMM_PANEL * depth.count, 0,
               (size_t)depth.count * GEMM_PANEL * sizeof *panels);
    /* Blocks already lie in a panel's order. Plain rows are read from end to end. */
    const int64_t size = element_size(layout), pitch = layout->row_stride * size;
    const int64_t whole = layout->block_width ? 0 : columns.count / GEMM_PANEL * GEMM_PANEL;
    if (whole)
        widen_vectors(layout, &(transfer){element_at(matrix, depth.start, columns.start), pitch,
                                          ROWS_AHEAD * pitch, panels, GEMM_PANEL,
                                          GEMM_PANEL * depth.count, depth.count, whole});
    for (int64_t c = whole; c < columns.count; c += GEMM_PANEL)
        read_ahead(matrix, depth, part_of(columns, c, GEMM_PANEL), panels + c * depth.count,
                   GEMM_PANEL, 4 * AHEAD_BYTES / size);
}
