/* Converting and moving elements of any dtype, out of line, for the loop engine and for any other
 * kernel. No function here needs alignment or padding, or touches a byte outside its elements. */
#ifndef ACLNN_ELEMENTS_H
#define ACLNN_ELEMENTS_H

#include "kernels/kernel.h"

#define convert_elements FOR_THIS_ISA(convert_elements)
#define convert_strided FOR_THIS_ISA(convert_strided)
#define copy_plane FOR_THIS_ISA(copy_plane)
#define copy_by_table FOR_THIS_ISA(copy_by_table)

/* The type in which a dtype computes, and which holds each of its values: FLOAT, DOUBLE, INT32,
 * INT64, UINT64 or COMPLEX128. */
INLINE int compute_type_of(int dtype) {
    switch (dtype) {
    case DT_BOOL:
    case DT_INT4:
    case DT_INT8:
    case DT_UINT8:
    case DT_INT16:
    case DT_UINT16:
    case DT_INT32:
        return DT_INT32;
    case DT_UINT32:
    case DT_INT64:
        return DT_INT64;
    case DT_UINT64:
    case DT_DOUBLE:
        return dtype;
    case DT_COMPLEX32:
    case DT_COMPLEX64:
    case DT_COMPLEX128:
        return DT_COMPLEX128;
    default:
        return DT_FLOAT;
    }
}

/* Cast, between any two dtypes, of `count` dense elements. NaNs become canonical, unless the dtypes
 * are the same: that is a copy of the bits. It is quickest on some hundreds of elements or more. */
void convert_elements(int x_dtype, const void *x, int y_dtype, void *y, int64_t count);

/* The same with any strides, which count elements. Not for 4-bit dtypes. */
void convert_strided(int x_dtype, const void *x, int64_t x_stride, int y_dtype, void *y,
                     int64_t y_stride, int64_t count);

/* Strides in elements, of any sign. */
typedef struct {
    int64_t row, column;
} plane_strides;

/* Copies rows x columns elements of `size` bytes: 1, 2, 4, 8 or 16. Short rows, broadcasts and
 * transpositions each have a fast way. */
void copy_plane(int64_t size, const void *x, plane_strides from, void *y, plane_strides to,
                int64_t rows, int64_t columns);

enum { TABLE_ELEMENTS = 128 };

/* Where each element of a row is read and written, in elements from the row's start. */
typedef struct {
    int64_t count, from[TABLE_ELEMENTS], to[TABLE_ELEMENTS];
} offset_table;

/* As copy_plane, for rows whose elements lie in any pattern. */
void copy_by_table(int64_t size, const void *x, int64_t x_pitch, void *y, int64_t y_pitch,
                   int64_t rows, const offset_table *table);

#endif
