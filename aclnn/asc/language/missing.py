"""Names that pyasc has and the simulator lacks, so that using one says so."""

from collections.abc import Callable
from types import ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

from aclnn.asc.machine.diagnostics import unimplemented

LANGUAGE = """
    AippChannelPaddingParams AippColorSpaceConvParams AippDataTypeConvParams AippSingleLineParams
    AtomicDtype AtomicOp CacheLine CheckLocalMemoryIAParam CodegenOptions CompileOptions DcciDst
    GatherMaskMode GatherMaskParams GatherRepeatParams LaunchOptions ListTensorDesc
    LoadImageToLocalParams MatmulConfigMode MemDsbT MrgSort4Info MrgSortSrcList Nz2NdParamsFull
    SliceInfo SoftmaxMode TBufPool TensorDesc VdeqInfo add_deq_relu add_relu_cast bfloat16 cast_deq
    check_local_memory_ia count_bits_cnt_same_as_sign_bit data_cache_clean_and_invalid
    data_cache_preload data_sync_barrier device_assert device_print dump_acc_chk_point dump_tensor
    float8_e4m3fn float8_e5m2 float8_e8m0fnuz gather_mask gatherb get_arch_version get_cmp_mask
    get_data_block_size_in_bytes get_gather_mask_remain_count get_hccl_context
    get_icache_preload_status get_mrg_sort_result get_program_counter get_shape_size get_sort_len
    get_sort_offset get_store_atomic_config get_sys_workspace get_system_cycle icache_preload
    init_soc_state load_image_to_local metrics_prof_start metrics_prof_stop mrg_sort mrg_sort4
    mul_cast notify_next_block pop_stack_buffer print_time_stamp printf proposal_concat
    proposal_extract repeat_reduce_sum rp_sort16 scalar_cast scalar_count_leading_zero
    scalar_get_count_of_value scalar_get_sff_value scatter set_atomic_add set_atomic_max
    set_atomic_min set_atomic_none set_atomic_type set_cmp_mask set_hccl_context set_hf32_trans_mode
    set_pad_value set_store_atomic_config set_sys_workspace sort sort32 static_print sub_relu_cast
    trap wait_pre_block
"""

ADVANCED = """
    MatmulApiStaticTiling MatmulBatchParams MatmulFuncParams MatmulQuantParams MatmulShapeParams
    RmsNormTiling SoftMaxShapeInfo SoftmaxConfig concat extract get_basic_config
    get_ib_share_norm_config get_matmul_api_tiling get_mdl_config get_mm_config get_normal_config
    get_special_basic_config get_special_mdl_config rmsnorm softmax_flash_v2 swiglu
"""

RUNTIME = """
    CoreType DeviceInfoType DeviceModuleType MemcpyKind MemorySizes acl_finalize acl_init
    c2c_ctrl_addr copy_data_from_device copy_data_to_device current_tick default_device device_info
    free free_mem is_initialized launch_kernel malloc memcpy register_device_binary_kernel
    register_function reset_device unregister_device_binary_kernel
"""

_METHODS = """
    async_get_tensor_c deque enque free_all_event get_base_addr get_batch_tensor_c get_offset_c
    get_tensor_count_in_que has_idle_buffer has_tensor_in_que init_buf_handle init_buf_pool
    init_start_buf_handle iterate_n_batch print set_batch_num set_hf32 set_self_define_data
    set_sparse_index set_user_def_info to_file vacant_in_que
"""


def module_getattr(module: str, names: str) -> Callable[[str], NoReturn]:
    def missing(name: str) -> NoReturn:
        if name in names.split():
            raise unimplemented(f"{module}.{name}")
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return missing


def complete(package: dict[str, Any], module: str, names: str, *submodules: str) -> None:
    """Has a package export what it imported, and answer for the `names` that it lacks."""
    package["__all__"] = [
        name
        for name, value in package.items()
        if name in submodules or not (name.startswith("_") or isinstance(value, ModuleType))
    ]
    package["__getattr__"] = module_getattr(module, names)


def missing_method(owner: object, name: str) -> Exception:
    if name in _METHODS.split():
        return unimplemented(f"{type(owner).__name__}.{name}")
    return AttributeError(f"{type(owner).__name__!r} object has no attribute {name!r}")


class HasMissingMethods:
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            raise missing_method(self, name)
