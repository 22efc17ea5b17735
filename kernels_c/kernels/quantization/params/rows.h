#pragma once
#include "stages.h"

/* With GROUP_ENDS, rows beyond the last end are in the last group; with GROUP_COUNTS, in none. */
enum { GROUP_ENDS, EXACT_GROUP_ENDS, GROUP_COUNTS };

typedef struct {
    int32_t kind;
    int64_t count;
    stage_operand index;
} row_groups;

/* (x + an integer bias) * column_scale * row_scale + a floating bias. */
typedef struct {
    stage_operand column_scale, row_scale, bias;
} dequant_stage;

enum { GATE_PLAIN, GATE_CLAMPED_INPUT, GATE_CLAMPED_OUTPUT };

typedef struct {
    int32_t kind;
    bool activates_left, is_interleaved;
    /* If the halves are not those of a row: how many rows are in each. Else 0. */
    int64_t half_rows;
    float limit, alpha, bias;
} gate_stage;

typedef struct {
    stage_operand addend, gamma, beta;
    /* Outputs: x + addend, the result before beta, and rstd. */
    stage_operand sum, normalized, rstd;
    float epsilon;
    /* What is rounded to x's dtype before it is used. */
    bool rounds_sum, rounds_products, rounds_result;
} norm_stage;

typedef struct {
    stage_operand scales;
    /* The 16-bit dtype to saturate to, or FLOAT. */
    int32_t saturated_dtype;
    bool drops_sign_of_zero;
} mx_stage;

enum { FROM_X, FROM_DEQUANT, FROM_SWIGLU, FROM_RMS_NORM, FROM_MX };

/* A source makes `rows` rows of `length` values from x, and one or two quantizers store them. */
typedef struct {
    int64_t rows, length;
    row_groups groups;
    int32_t source;
    stage_operand x;
    dequant_stage dequant;
    gate_stage gate;
    norm_stage norm;
    mx_stage mx;
    quantizer quantizers[2];
} quantize_rows_params;
