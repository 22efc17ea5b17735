/* What a kernel returns, as a status. A kernel from outside can only return a static text. */
#include <stdarg.h>
#include <stdio.h>

#include "internal.h"
#include "kernels/report.h"

static _Thread_local struct {
    const char *warning_kind;
    char text[MESSAGE_BYTES / 2];
} formatted;

const char *kernel_warning(const char *kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.text, sizeof formatted.text, format, arguments);
    va_end(arguments);
    formatted.warning_kind = kind;
    return formatted.text;
}

const char *kernel_fault(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.text, sizeof formatted.text, format, arguments);
    va_end(arguments);
    formatted.warning_kind = NULL;
    return formatted.text;
}

bool kernel_warnings_are_faults(void) {
    return aclnn_rt_settings()->strict;
}

int32_t report_kernel_text(const char *api, const char *op_type, const char *text) {
    if (text == formatted.text && formatted.warning_kind)
        return aclnn_rt_warn(STATUS_KERNEL_FAULT, formatted.warning_kind, api, "%s", text);
    return aclnn_rt_fail(STATUS_KERNEL_FAULT, api, "%s: %s", op_type, text);
}
