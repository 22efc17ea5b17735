/* The TransData operator, between ND and FRACTAL_NZ. An item of work is 16 rows of one matrix. */
#include "params/trans_data.h"
#include "kernels/kernel.h"

enum { BLOCK_ROWS = 16, USUAL_STRIP_BYTES = 32 };

INLINE void move_block(const trans_data_params *p, char *plain, char *blocked, int64_t rows,
                       int64_t bytes) {
    if (p->to_blocks && (rows < BLOCK_ROWS || bytes < p->strip_bytes))
        memset(blocked, 0, (size_t)(BLOCK_ROWS * p->strip_bytes));
    for (int64_t r = 0; r < rows; r++, plain += p->row_bytes, blocked += p->strip_bytes)
        memcpy(p->to_blocks ? blocked : plain, p->to_blocks ? plain : blocked, (size_t)bytes);
}

static void trans_data_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = job;
    const trans_data_params p = *(const trans_data_params *)launch->params;
    char *plain = launch->operands[!p.to_blocks], *blocked = launch->operands[p.to_blocks];
    const int64_t down = ceil_div(p.rows, BLOCK_ROWS),
                  strips = ceil_div(p.row_bytes, p.strip_bytes);
    for (int64_t item = begin; item < end; item++) {
        int64_t batch = item / down, row = item % down * BLOCK_ROWS;
        int64_t rows = min_i64(BLOCK_ROWS, p.rows - row);
        for (int64_t strip = 0; strip < strips; strip++) {
            int64_t column = strip * p.strip_bytes;
            int64_t bytes = min_i64(p.strip_bytes, p.row_bytes - column);
            char *at = plain + (batch * p.rows + row) * p.row_bytes + column;
            char *in =
                blocked + ((batch * strips + strip) * down * BLOCK_ROWS + row) * p.strip_bytes;
            if (bytes == USUAL_STRIP_BYTES)
                move_block(&p, at, in, rows, USUAL_STRIP_BYTES);
            else
                move_block(&p, at, in, rows, bytes);
        }
    }
}

KERNEL(trans_data) {
    const trans_data_params *p = launch->params;
    int64_t grain = ceil_div(2 * ELEMENTWISE_GRAIN / BLOCK_ROWS, p->row_bytes);
    launch->parallel_for(p->batches * ceil_div(p->rows, BLOCK_ROWS), grain, trans_data_task,
                         launch);
    return NULL;
}
