/* Functions that torch_npu binds when it loads, for features that aclnn does not have. No header
 * declares them, and they read no argument, so each is defined without its parameters. */
#include "host.h"

#define REFUSES(function, feature)                                                                 \
    aclError function(void) {                                                                      \
        return FAIL(ACL_ERROR_FEATURE_UNSUPPORTED, #function, "aclnn does not support " feature);  \
    }

/* A status of success, a count of none, or a null pointer. */
#define GIVES_ZERO(function)                                                                       \
    uintptr_t function(void) {                                                                     \
        return 0;                                                                                  \
    }

/* clang-format off */
REFUSES(aclmdlInitDump, "dumps")
REFUSES(aclmdlSetDump, "dumps")
REFUSES(aclmdlFinalizeDump, "dumps")

REFUSES(aclrtBinaryLoadFromData, "compiled kernels")
REFUSES(aclrtBinaryGetFunction, "compiled kernels")
REFUSES(aclrtGetFunctionAddr, "compiled kernels")
REFUSES(rtDevBinaryRegister, "compiled kernels")
REFUSES(rtFunctionRegister, "compiled kernels")
REFUSES(rtGetC2cCtrlAddr, "compiled kernels")
REFUSES(rtKernelLaunch, "compiled kernels")

REFUSES(aclrtDeviceGetBareTgid, "sharing device memory between processes")
REFUSES(aclrtMemExportToShareableHandle, "sharing device memory between processes")
REFUSES(aclrtMemImportFromShareableHandle, "sharing device memory between processes")
REFUSES(aclrtMemSetPidToShareableHandle, "sharing device memory between processes")

REFUSES(aclrtProcessReport, "callbacks on streams")

REFUSES(MsprofRegisterCallback, "CANN's profiler; see ACLNN_TRACE")
REFUSES(MsprofReportAdditionalInfo, "CANN's profiler; see ACLNN_TRACE")
REFUSES(MsprofReportApi, "CANN's profiler; see ACLNN_TRACE")
REFUSES(MsprofReportCompactInfo, "CANN's profiler; see ACLNN_TRACE")
GIVES_ZERO(MsprofGetHashId)
GIVES_ZERO(MsprofSysCycleTime)

/* torch_npu asks for its profiler's notes on a graph, and goes on without them after this status. */
aclError aclrtSetStreamAttribute(void) {
    return PROBE(ACL_ERROR_RT_PARAM_INVALID, __func__, "aclnn has no attributes of streams");
}

/* Without it torch_npu warns on each thread, though it uses no collective. */
GIVES_ZERO(HcclSetConfig)

/* A host describes an operator with these, and learns of the refusal when it runs it. */
GIVES_ZERO(aclSetCompileopt)
GIVES_ZERO(aclCreateDataBuffer)
GIVES_ZERO(aclDestroyDataBuffer)
GIVES_ZERO(aclCreateTensorDesc)
GIVES_ZERO(aclDestroyTensorDesc)
GIVES_ZERO(aclGetTensorDescDimV2)
GIVES_ZERO(aclGetTensorDescFormat)
GIVES_ZERO(aclGetTensorDescNumDims)
GIVES_ZERO(aclGetTensorDescType)
GIVES_ZERO(aclSetTensorDescName)
GIVES_ZERO(aclSetTensorFormat)
GIVES_ZERO(aclSetTensorPlaceMent)
GIVES_ZERO(aclSetTensorShape)
GIVES_ZERO(aclopCreateAttr)
GIVES_ZERO(aclopDestroyAttr)
GIVES_ZERO(aclopSetAttrBool)
GIVES_ZERO(aclopSetAttrDataType)
GIVES_ZERO(aclopSetAttrFloat)
GIVES_ZERO(aclopSetAttrInt)
GIVES_ZERO(aclopSetAttrString)
GIVES_ZERO(aclopSetAttrListBool)
GIVES_ZERO(aclopSetAttrListFloat)
GIVES_ZERO(aclopSetAttrListInt)
GIVES_ZERO(aclopSetAttrListListInt)
/* clang-format on */

aclError aclopCompileAndExecute(const char *opType) {
    return FAIL(ACL_ERROR_FEATURE_UNSUPPORTED, __func__,
                "%s needs CANN's operator compiler, which aclnn does not have. torch_npu drops all "
                "later work; with ACL_OP_INIT_MODE=2 it refuses the call and goes on",
                opType ? opType : "this operator");
}
