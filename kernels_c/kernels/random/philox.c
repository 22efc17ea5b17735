/* Random numbers from Philox4x32-10 (Salmon et al., "Parallel random numbers: as easy as 1, 2, 3").
 * A block of four words depends only on its counter, so threads can draw them in any order. */
#include "params/philox.h"
#include "kernels/elementwise/elements.h"
#include "vector/math.h"

enum { BATCH = 64, BATCHES_FOR_A_THREAD = 64 };

typedef struct {
    philox_params p;
    uint64_t seed, offset;
    int64_t per_block, element_bytes;
    char *y;
} job;

/* For each word of a block, or each pair, what the blocks of a batch give. */
typedef union {
    float reals[4][BATCH];
    uint64_t integers[4][BATCH];
} batch;

/* The counters of a batch rise by one in their low half, or in their high half, with no carry. */
static void encrypt(uint64_t seed, uint64_t low, uint64_t high, bool low_rises,
                    uint32_t words[4][BATCH]) {
    const uint32_t in_low = low_rises ? UINT32_MAX : 0;
    for (uint32_t i = 0; i < BATCH; i++) {
        words[0][i] = (uint32_t)low + (i & in_low), words[1][i] = (uint32_t)(low >> 32);
        words[2][i] = (uint32_t)high + (i & ~in_low), words[3][i] = (uint32_t)(high >> 32);
    }
    uint32_t key[2] = {(uint32_t)seed, (uint32_t)(seed >> 32)};
    for (int round = 0; round < 10; round++, key[0] += 0x9E3779B9, key[1] += 0xBB67AE85)
        for (int i = 0; i < BATCH; i++) {
            const uint64_t first = (uint64_t)words[0][i] * 0xD2511F53u;
            const uint64_t second = (uint64_t)words[2][i] * 0xCD9E8D57u;
            words[0][i] = (uint32_t)(second >> 32) ^ words[1][i] ^ key[0];
            words[1][i] = (uint32_t)second;
            words[2][i] = (uint32_t)(first >> 32) ^ words[3][i] ^ key[1];
            words[3][i] = (uint32_t)first;
        }
}

INLINE vf32 fraction(const philox_params *p, const uint32_t *words) {
    const vu32 w = (vu32)v_load(words);
    if (p->threads)
        return __builtin_convertvector(w, vf32) * 0x1p-32f + 0x1p-33f;
    const uint32_t steps = 1u << p->fraction_bits;
    return v_from_i32((vi32)(w & (steps - 1))) * (1.0f / (float)steps);
}

/* Box and Muller's transform, of each pair of words. */
static void draw_normal(const philox_params *p, uint32_t words[4][BATCH], batch *drawn) {
    const vf32 least = v_splat(p->threads ? 0 : 1e-7f);
    for (int word = 0; word < 4; word += 2)
        for (int i = 0; i < BATCH; i += LANES) {
            const vf32 radius = v_sqrt(-2.0f * v_log(v_max(fraction(p, &words[word][i]), least)));
            const vf32 turned = 6.2831853f * fraction(p, &words[word + 1][i]);
            v_store(&drawn->reals[word][i], radius * v_sin(turned));
            v_store(&drawn->reals[word + 1][i], radius * v_cos(turned));
        }
}

static void draw(const philox_params *p, uint32_t words[4][BATCH], batch *drawn) {
    if (p->draw == DRAW_NORMAL)
        draw_normal(p, words, drawn);
    else if (p->draw == DRAW_UNIFORM)
        for (int word = 0; word < 4; word++)
            for (int i = 0; i < BATCH; i += LANES)
                v_store(&drawn->reals[word][i], fraction(p, &words[word][i]));
    else if (p->draw == DRAW_INTEGER)
        for (int word = 0; word < 4; word++)
            for (int i = 0; i < BATCH; i++)
                drawn->integers[word][i] = p->lowest + words[word][i] % (uint32_t)p->range;
    else
        for (int pair = 0; pair < 2; pair++)
            for (int i = 0; i < BATCH; i++) {
                const uint64_t wide = (uint64_t)words[2 * pair][i] << 32 | words[2 * pair + 1][i];
                drawn->integers[pair][i] = p->lowest + wide % p->range;
            }
}

/* Stores those of `count` elements that the result has room for. */
static void store(const job *j, int64_t first, const void *elements, int64_t count) {
    if (first < j->p.count)
        memcpy(j->y + first * j->element_bytes, elements,
               (size_t)(min_i64(count, j->p.count - first) * j->element_bytes));
}

static void run_batches(const void *context, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const job *j = context;
    const int64_t threads = j->p.threads, per_block = j->per_block;
    _Alignas(64) uint32_t words[4][BATCH];
    _Alignas(64) batch drawn, in_order;
    for (int64_t first = begin * BATCH; first < end * BATCH; first += BATCH) {
        if (threads) {
            const int64_t turn = first / threads, thread = first % threads;
            const uint64_t skipped = j->offset / 4 + (j->offset % 4 != 0);
            encrypt(j->seed, skipped + (uint64_t)turn, (uint64_t)thread, false, words);
            draw(&j->p, words, &drawn);
            for (int64_t slot = 0; slot < per_block; slot++)
                store(j, (turn * per_block + slot) * threads + thread,
                      (char *)&drawn + slot * BATCH * j->element_bytes, BATCH);
        } else {
            encrypt(j->seed, (uint64_t)first, j->offset, true, words);
            draw(&j->p, words, &drawn);
            copy_plane(j->element_bytes, &drawn, (plane_strides){1, BATCH}, &in_order,
                       (plane_strides){per_block, 1}, BATCH, per_block);
            store(j, first * per_block, &in_order, BATCH * per_block);
        }
    }
}

static uint64_t number_at(const void *operand) {
    uint64_t number = 0;
    if (operand)
        memcpy(&number, operand, sizeof number);
    return number;
}

KERNEL(philox) {
    void *const *operands = launch->operands;
    const philox_params p = *(const philox_params *)launch->params;
    const job j = {.p = p,
                   .seed = number_at(operands[0]),
                   .offset = number_at(operands[1]) + number_at(operands[2]),
                   .per_block = p.draw == DRAW_WIDE_INTEGER ? 2 : 4,
                   .element_bytes = p.draw >= DRAW_INTEGER ? 8 : 4,
                   .y = operands[3]};
    const int64_t together = p.threads ? p.threads : BATCH;
    const int64_t blocks = ceil_div(p.count, together * j.per_block) * together;
    launch->parallel_for(blocks / BATCH, BATCHES_FOR_A_THREAD, run_batches, &j);
    return NULL;
}
