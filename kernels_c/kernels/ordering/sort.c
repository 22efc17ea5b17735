/* Sort and Topk. Elements become unsigned keys, which a radix sort orders in linear time. Topk
 * holds only some candidates: whenever they fill their room, the best k stay, and set the bar for
 * the rest of the line. */
#include "params/sort.h"
#include "kernels/reduction/walk.h"

/* Packed, since the workspace promises no alignment. */
typedef struct __attribute__((packed, may_alias)) {
    uint64_t key;
    int64_t index;
} entry;

enum { RUN = 1024, FEW = 32 };

typedef struct {
    panel_buffer spare;
    _Alignas(64) char run[8 * (RUN + BLOCK)];
    entry entries[2 * SORT_LOCAL_ENTRIES];
} workshop;

_Static_assert(sizeof(entry) == SORT_ENTRY_BYTES, "plans size the workspace by it");
_Static_assert(sizeof(workshop) <= ACLNN_SCRATCH_BYTES, "the scratch must hold it");

typedef struct {
    entry *entries, *spare;
    int64_t count;
} list;

/* -0 gets the key of +0, and every NaN the largest. */
INLINE uint64_t float_key(uint64_t bits, uint64_t sign, uint64_t infinity) {
    const uint64_t magnitude = bits & (sign - 1), negative = -(uint64_t)(bits >= sign);
    return magnitude > infinity ? sign + infinity + 1 : sign + ((magnitude ^ negative) - negative);
}

INLINE uint64_t key_at(int type, const char *values, int64_t i) {
    uint32_t narrow;
    uint64_t wide;
    if (type == DT_FLOAT || type == DT_INT32) {
        memcpy(&narrow, values + 4 * i, sizeof narrow);
        return type == DT_INT32 ? narrow ^ 1u << 31 : float_key(narrow, 1u << 31, 0xFFu << 23);
    }
    memcpy(&wide, values + 8 * i, sizeof wide);
    if (type == DT_DOUBLE)
        return float_key(wide, 1ull << 63, 0x7FFull << 52);
    return type == DT_INT64 ? wide ^ 1ull << 63 : wide;
}

INLINE void swap_buffers(list *l) {
    *l = (list){l->spare, l->entries, l->count};
}

/* Counts the entries that go before each one: no branch depends on the data. */
static void sort_few(list *l) {
    const entry *entries = l->entries;
    for (int64_t i = 0; i < l->count; i++) {
        const uint64_t key = entries[i].key;
        int64_t place = 0;
        for (int64_t j = 0; j < i; j++)
            place += entries[j].key <= key;
        for (int64_t j = i + 1; j < l->count; j++)
            place += entries[j].key < key;
        l->spare[place] = entries[i];
    }
    swap_buffers(l);
}

static void sort_by_byte(list *l, int shift) {
    const list from = *l;
    int64_t places[256] = {0};
    for (int64_t i = 0; i < from.count; i++)
        places[from.entries[i].key >> shift & 255]++;
    for (int64_t byte = 0, before = 0; byte < 256; byte++) {
        const int64_t count = places[byte];
        places[byte] = before;
        before += count;
    }
    for (int64_t i = 0; i < from.count; i++)
        from.spare[places[from.entries[i].key >> shift & 255]++] = from.entries[i];
    swap_buffers(l);
}

static void sort(list *l) {
    if (l->count <= FEW) {
        sort_few(l);
        return;
    }
    uint64_t varying = 0;
    for (int64_t i = 1; i < l->count; i++)
        varying |= l->entries[i].key ^ l->entries[0].key;
    for (int shift = 0; shift < 64; shift += 8)
        if (varying >> shift & 255)
            sort_by_byte(l, shift);
}

/* Whether a block of floats is certainly no better than `bar`. */
INLINE bool all_fall_short(const char *floats, float bar, bool descending) {
    vi32 short_of = v_splat_i32(-1);
    EACH_VECTOR (k) {
        const vf32 values = v_load(floats + 4 * k * LANES);
        short_of &= descending ? values <= bar : values >= bar;
    }
    return !v_any(~short_of);
}

/* Leaves the best k of a line at the front of the list, in order. */
static void select_best(const sort_params *p, const char *x, line_group line, list *l,
                        workshop *shop) {
    const int type = compute_type_of(p->dtype);
    const uint64_t flip = p->descending ? UINT64_MAX : 0;
    const walk *w = &p->walk;
    bool has_bar = false;
    uint64_t bar = 0;
    float float_bar = __builtin_nanf("");
    l->count = 0;
    for (int64_t first = 0; first < w->steps; first += RUN) {
        const int64_t steps = min_i64(RUN, w->steps - first);
        load_panel(w, (panel){line, first, steps}, p->dtype, x, type, shop->run, &shop->spare);
        for (int64_t start = 0; start < steps; start += BLOCK) {
            if (has_bar && type == DT_FLOAT &&
                all_fall_short(shop->run + 4 * start, float_bar, p->descending))
                continue;
            for (int64_t i = start; i < min_i64(start + BLOCK, steps); i++) {
                const uint64_t key = key_at(type, shop->run, i) ^ flip;
                if (has_bar && key >= bar)
                    continue;
                if (l->count == p->capacity) {
                    sort(l);
                    const entry last = l->entries[(l->count = p->k) - 1];
                    has_bar = true;
                    bar = last.key;
                    load_panel(w, (panel){line, last.index, 1}, p->dtype, x, DT_FLOAT, &float_bar,
                               &shop->spare);
                }
                l->entries[l->count++] = (entry){key, first + i};
            }
        }
    }
    sort(l);
}

/* Values are copied from x, so that they keep their bits. */
INLINE void write_sized(int64_t size, const aclnn_launch *launch, line_group line,
                        const entry *best) {
    const sort_params *p = launch->params;
    const walk_axis axis = p->walk.reduced[0];
    const char *x = launch->operands[0];
    char *values = launch->operands[1], *indices = launch->operands[2];
    for (int64_t i = 0, k = p->k; i < k; i++) {
        const int64_t index = best[i].index, at = line.y + i * axis.y_stride;
        memcpy(values + at * size, x + (line.x + index * axis.x_stride) * size, (size_t)size);
        memcpy(indices + at * 8, &index, sizeof index);
    }
}

static void sort_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const aclnn_launch *launch = job;
    const sort_params *p = launch->params;
    const int64_t size = bytes_of(p->dtype, 1);
    workshop *shop = scratch;
    for (int64_t group = begin; group < end; group++) {
        const line_group lines = group_at(&p->walk, group);
        entry *room = p->capacity <= SORT_LOCAL_ENTRIES
                          ? shop->entries
                          : (entry *)launch->operands[3] + group * 2 * p->capacity;
        for (int64_t i = 0; i < lines.count; i++) {
            const line_group line = line_of(&p->walk, lines, i);
            list best = {room, room + p->capacity, 0};
            select_best(p, launch->operands[0], line, &best, shop);
            if (size == 4)
                write_sized(4, launch, line, best.entries);
            else if (size == 2)
                write_sized(2, launch, line, best.entries);
            else
                write_sized(size, launch, line, best.entries);
        }
    }
}

KERNEL(sort) {
    const sort_params *p = launch->params;
    /* Ordering an element costs about sixteen times as much as streaming it. */
    const int64_t work = (p->walk.steps + 16 * p->capacity) * p->walk.width;
    launch->parallel_for(p->walk.groups, ceil_div(ELEMENTWISE_GRAIN, work), sort_task, launch);
    return NULL;
}
