/* Phase 1: a call is described without its addresses, and answered with an immutable plan. */
#pragma once
#include "base.h"

enum { MAX_PARAMETERS = 64, MAX_LIST_LENGTH = 65536, MAX_RANK = 25, INLINE_WORDS = 256 };

/* An API's last integers may be variables, such as a seed: only kernels read them, so one plan
 * serves all their values. They are numbered from the last one back. */
enum { MAX_VARIABLES = 3 };

/* Each argument of a message starts with one of these. executor/message.py reads what follows.
 * A list's members are arguments too: they come right after it, and are numbered with the rest. */
enum {
    TAG_NULL,
    TAG_TENSOR,
    TAG_LIST,
    TAG_INT,
    TAG_BOOL,
    /* These are followed by a size and that many bytes. */
    TAG_FLOAT,
    TAG_STRING,
    TAG_SCALAR,
    TAG_INTS,
    TAG_FLOATS,
    TAG_BOOLS
};

typedef struct {
    int64_t dtype;
    uint8_t value[16]; /* as a tensor of that dtype stores it, then zeros */
} aclnn_scalar;

typedef struct {
    int64_t dtype, format, storage_format, offset, rank, storage_rank;
    const int64_t *shape, *strides, *storage_shape;
} aclnn_descriptor;

/* Where a tensor argument's storage starts, and how many bytes it has (-1 if unknown). */
typedef struct {
    char *base;
    int64_t capacity;
    bool read_only;
} aclnn_binding;

/* The words are both the plan cache's key and the message to the planner, so a plan can depend on
 * nothing that the key lacks. */
typedef struct {
    const char *api;
    int64_t *words;
    int64_t length, capacity;
    bool out_of_memory;
    int64_t last_ints[MAX_VARIABLES]; /* their places among the words, or 0 */
    int64_t inline_words[INLINE_WORDS];
} aclnn_call;

void aclnn_rt_call_begin(aclnn_call *call, const char *api);
void aclnn_rt_call_null(aclnn_call *call);
void aclnn_rt_call_tensor(aclnn_call *call, const aclnn_descriptor *tensor);
/* For TAG_INT and TAG_BOOL, and for TAG_LIST with its length. */
void aclnn_rt_call_word(aclnn_call *call, int tag, int64_t value);
void aclnn_rt_call_bytes(aclnn_call *call, int tag, const void *bytes, size_t size);
void aclnn_rt_call_end(aclnn_call *call);

enum { SOURCE_WORKSPACE = -1, SOURCE_ABSENT = -2, SOURCE_VARIABLES = -3 };

typedef struct {
    int32_t source; /* an argument's number, or SOURCE_* */
    int64_t offset; /* in bytes */
} aclnn_operand;

typedef struct {
    const char *op_type, *text;
    aclnn_kernel_fn kernels[ISA_COUNT];
    const void *params;
    bool is_plain_copy; /* from dense operand 0 to dense operand 1 */
    int32_t operand_count;
    const aclnn_operand *operands;
} aclnn_step;

typedef struct {
    const char *name; /* outlives the plan */
    int32_t member;   /* its place in the list before it; -1 for a parameter itself */
    bool is_list, is_input, is_output;
    /* The bytes [low, high) from the storage's start enclose all that the launches touch. */
    int64_t low, high;
    bool is_read; /* before any launch writes it */
    bool is_written, has_gaps, overlaps_itself;
    /* Equal for tensors that lay their elements out alike, if the API works in place; else 0. */
    int32_t layout;
    /* Moments in the run: an output can replace an input that is last read before it is written. */
    int32_t last_read, first_write;
} aclnn_argument;

typedef struct {
    const char *kind, *text;
} aclnn_warning;

enum { FOUND_EXTENT = -1 };

/* What phase 1 changes in a caller's descriptor; or phase 2, if the shape has a FOUND_EXTENT. */
typedef struct {
    int32_t argument, dtype, storage_format, storage_rank, rank;
    int64_t storage_shape[MAX_RANK], shape[MAX_RANK], strides[MAX_RANK];
} aclnn_rewrite;

typedef struct {
    const char *api;
    /* These and the steps' texts are null unless the log or a trace will show them. */
    const char *log, *description;
    /* The call that it answers, with its variables as 0. */
    const int64_t *words;
    int64_t length;
    uint64_t hash;
    int32_t variable_count;
    int64_t variables[MAX_VARIABLES];
    int64_t workspace_size;
    int32_t argument_count, step_count, warning_count, rewrite_count;
    const aclnn_argument *arguments;
    const aclnn_step *steps;
    const aclnn_warning *warnings;
    const aclnn_rewrite *rewrites;
    /* The result of a one-phase function, which has no steps. */
    int64_t answer_length;
    const int64_t *answer;
} aclnn_plan;

/* The one rewrite that is left to phase 2, or NULL. */
const aclnn_rewrite *aclnn_rt_late_rewrite(const aclnn_plan *plan);
/* Completes a copy of it, once this thread has run the plan; false if that run failed. */
bool aclnn_rt_complete_rewrite(aclnn_rewrite *rewrite);

/* A blank plan with one reference; NULL without memory. */
aclnn_plan *aclnn_rt_plan_new(void);
/* A copy of the bytes that lasts as long as the plan; NULL without memory. */
void *aclnn_rt_plan_keep(aclnn_plan *plan, const void *bytes, size_t size);
/* For names, which outlive plans. It is never freed. */
void *aclnn_rt_allocate_for_good(size_t size);
void aclnn_rt_plan_retain(aclnn_plan *plan);
void aclnn_rt_plan_release(aclnn_plan *plan);

/* Gives a new plan, or a failing status. No lock is held while it runs. */
typedef int32_t (*aclnn_planner_fn)(const int64_t *words, int64_t length, aclnn_plan **plan);

/* The plan for a call, from the cache or else from the planner; the caller owns a reference and
 * applies the plan's rewrites. Logs the call and gives the plan's warnings either way. */
int32_t aclnn_rt_plan(const aclnn_call *call, aclnn_planner_fn planner, aclnn_plan **plan);

int64_t aclnn_rt_cache_size(void);
void aclnn_rt_cache_clear(void);
