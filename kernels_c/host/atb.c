/* What torch_npu binds from libatb.so, under the C++ names. It can make only one operation work:
 * Elewise's QUANT_PER_CHANNEL, which is `_npu_quantize_per_tensor`. */
#include "atb_quant.h"

#define MANGLED(name) __asm__("_ZN3atb" name)
#define CREATE(param) MANGLED("15CreateOperationINS_5infer" param "EEEiRKT_PPNS_9OperationE")

typedef struct context context;
typedef struct operation operation;

/* libstdc++'s std::string, with its text on the heap. */
typedef struct {
    char *text;
    size_t length, capacity, unused;
} cxx_string;

/* Virtual tables, as far as torch_npu calls into them. A destructor takes two places. */
typedef struct {
    void *destructor[2];
    int32_t (*set_execute_stream)(context *, aclrtStream);
} context_methods;

typedef struct {
    void *destructor[2];
    cxx_string (*get_name)(const operation *);
    void *infer_shape, *get_input_num, *get_output_num;
    int32_t (*setup)(operation *, const atb_variant_pack *, uint64_t *, context *);
    int32_t (*execute)(operation *, const atb_variant_pack *, uint8_t *, uint64_t, context *);
} operation_methods;

struct context {
    const context_methods *methods;
};

struct operation {
    const operation_methods *methods;
};

/* torch_npu shares one context among all its threads, and sets the stream before each call. */
static _Thread_local aclrtStream execute_stream;

/* torch_npu shows no text of ATB's, and ignores Execute's status altogether. */
static int32_t tell(int32_t status) {
    const aclnn_failure *failure = aclnn_rt_last_failure();
    if (status)
        fprintf(stderr, "aclnn error: %s: %d: %s\n", failure->api, status, failure->message);
    return status;
}

static int32_t set_execute_stream(context *self, aclrtStream stream) {
    (void)self;
    execute_stream = stream;
    return 0;
}

static cxx_string get_name(const operation *self) {
    (void)self;
    char *text = strdup(ATB_API);
    size_t length = text ? strlen(text) : 0;
    return (cxx_string){text, length, length, 0};
}

static int32_t setup(operation *self, const atb_variant_pack *pack, uint64_t *workspace_size,
                     context *where) {
    (void)self, (void)where;
    *workspace_size = 0;
    return tell(check_quant_per_channel(pack));
}

static int32_t execute(operation *self, const atb_variant_pack *pack, uint8_t *workspace,
                       uint64_t workspace_size, context *where) {
    (void)self, (void)workspace, (void)workspace_size, (void)where;
    return tell(run_quant_per_channel(pack, execute_stream));
}

int32_t create_context(context **made) MANGLED("13CreateContextEPPNS_7ContextE");
int32_t create_context(context **made) {
    static const context_methods methods = {.set_execute_stream = set_execute_stream};
    static context only = {&methods};
    *made = &only;
    return 0;
}

int32_t create_elewise(const int32_t *type, operation **made) CREATE("12ElewiseParam");
int32_t create_elewise(const int32_t *type, operation **made) {
    static const operation_methods methods = {
        .get_name = get_name, .setup = setup, .execute = execute};
    static operation only = {&methods};
    if (*type != ELEWISE_QUANT_PER_CHANNEL)
        return tell(aclnn_rt_fail(ATB_INVALID_PARAM, ATB_API,
                                  "elewiseType is %d, and libatb.so has only QUANT_PER_CHANNEL; "
                                  "the Python package aclnn.atb has more",
                                  *type));
    *made = &only;
    return 0;
}

/* Neither object holds anything. */
int32_t destroy_context(void) MANGLED("14DestroyContextEPNS_7ContextE");
int32_t destroy_context(void) {
    return 0;
}

int32_t destroy_operation(void) MANGLED("16DestroyOperationEPNS_9OperationE");
int32_t destroy_operation(void) {
    return 0;
}

uint64_t get_tensor_size(const atb_tensor *tensor) MANGLED("5Utils13GetTensorSizeERKNS_6TensorE");
uint64_t get_tensor_size(const atb_tensor *tensor) {
    return (uint64_t)atb_element_count(tensor) * aclDataTypeSize(tensor->dtype);
}

#define LACKS(name_length, kind)                                                                   \
    int32_t create_##kind(void) CREATE(#name_length #kind "Param");                                \
    int32_t create_##kind(void) {                                                                  \
        return tell(aclnn_rt_fail(ATB_INVALID_PARAM, #kind "Operation",                            \
                                  "of ATB's operations, aclnn has only Elewise"));                 \
    }

/* clang-format off */
LACKS(14, GroupTopk)
LACKS(11, Linear)
LACKS(19, PagedAttention)
LACKS(20, ReshapeAndCache)
LACKS(12, RmsNorm)
LACKS(9, Rope)
LACKS(18, SelfAttention)
/* clang-format on */
