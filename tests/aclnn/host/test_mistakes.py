"""Each program in programs/mistakes makes one mistake, and is also its own correct twin."""

import re

import pytest

from tests.aclnn.host.toolchain import PROGRAMS

WARNINGS = {
    "cached_repeatable": (561000, "an equal call of aclnnQuantize has already run"),
    "converted_in_pieces": (161002, "upload the whole weight, then convert it once"),
    "converted_over_neighbour": (161002, "grows by 64 bytes as FRACTAL_NZ, over the next weight"),
    "converted_read_as_plain": (
        161002,
        "x2 was converted to FRACTAL_NZ, but its descriptor does not say so",
    ),
    "converted_too_early": (161002, "part of x2 was overwritten after it became FRACTAL_NZ"),
    "copy_without_peer": (107000, "dst is on device 1, which device 0 cannot reach"),
    "destroyed_descriptor": (161002, "the descriptor of scales was destroyed after phase 1"),
    "early_download": (107000, "reads src (8 bytes) on the host, while aclnnQuantize, still"),
    "early_download_of_replay": (107000, "while aclnnQuantize, still pending on stream"),
    "early_free": (107000, "block of 32 bytes is x of aclnnQuantize, which is still pending"),
    "early_overwrite": (107000, "reads the same memory as its x; call aclrtSynchronizeStream"),
    "early_unmap": (107000, "is x of aclnnQuantize, which is still pending"),
    "event_flags": (107000, "flag is 0, which the chip refuses"),
    "external_event": (207000, "event has ACL_EVENT_EXTERNAL"),
    "failure_mode_undone": (207000, "back from ACL_STOP_ON_FAILURE"),
    "freed_in_graph": (107000, "x of the captured aclnnQuantize is in a block of 32 bytes"),
    "late_repeatable": (561000, "not from this thread's latest phase 1"),
    "misaligned_data": (161002, "the data of out starts 4 bytes into its block"),
    "missing_event": (161002, "writes the same memory as its dst; join the streams with"),
    "moved_between_phases": (161002, "the address of out changed after phase 1"),
    "other_context_pending": (107000, "while aclnnQuantize, still pending on the default stream"),
    "output_over_input": (161002, "out overlaps x"),
    "output_over_itself": (161002, "the strides of out put several elements at one address"),
    "overlapping_copy": (107000, "dst overlaps src"),
    "pinned_reuse": (107000, "changed the 8 pinned bytes that are src of aclrtMemcpyAsync"),
    "process_option": (100000, "use aclrtSetSysParamOpt"),
    "query_after_halt": (507035, "later work is dropped, not completed"),
    "rebind_foreign": (161002, "pass the original descriptor of out"),
    "rebind_index": (161002, "index is 2, but tensor is out, which is tensor 3 of aclnnQuantize"),
    "rebind_one_shot": (161002, "is not repeatable, so the chip may keep the old address of out"),
    "reset_ex_event": (207000, "just record this one again"),
    "rewritten_descriptor": (161002, "the descriptor of x was rewritten by aclInitTensor"),
    "slight_copy_overrun": (107000, "dst covers bytes 0 to 32 of a block of 24 bytes"),
    "slight_overrun": (161002, "out covers bytes 0 to 8 of a block of 6 bytes"),
    "small_storage_shape": (161002, "x [4, 2] at offset 0 does not fit its storage shape [4]"),
    "tensor_of_another_device": (161002, "out is on device 1, which device 0 cannot reach"),
    "unrecorded_event": (107000, "event was never recorded"),
    "unset_option": (107021, "option 0 was never set"),
    "workspace_over_argument": (161002, "workspace overlaps out"),
    "wrong_copy_kind": (107000, "dst is device memory; pass ACL_MEMCPY_HOST_TO_DEVICE"),
    "wrong_phase_two": (161002, "aclnnCast", "came from aclnnQuantizeGetWorkspaceSize"),
    "zero_timeout": (107000, "timeout is 0"),
}

ERRORS = {
    "copy_from_handle": (107000, "src is an aclTensor, not an address"),
    "copy_to_nowhere": (107000, "dst (8 bytes at 0x18) is neither device nor host memory"),
    "destroy_after_launch": (561000, "executor has been through phase 2, which frees it"),
    "destroyed_stream": (107003, "aclnnQuantize", "stream was already destroyed"),
    "double_free": (107000, "devPtr, a block of 100 bytes, was already freed"),
    "far_copy_overrun": (107000, "src covers bytes 0 to 20000 of a block of 5000 bytes"),
    "far_overrun": (161002, "x covers bytes 0 to 32768 of a block of 8192 bytes"),
    "freed_data": (161002, "scales points into a block of 8 bytes that aclrtFree has freed"),
    "freed_workspace": (161002, "workspace points into a block", "aclrtFree has freed"),
    "group_out_of_range": (507035, "aclnnDynamicQuantV2", "groupIndex"),
    "host_data": (161002, "x is at 0x", "host memory", "aclrtMalloc"),
    "list_after_member": (161002, "member 2 was already destroyed by aclDestroyTensor"),
    "member_after_list": (161002, "tensor was already destroyed with its list"),
    "memory_after_reset": (161002, "x points into a block of 32 bytes that was lost when device 0"),
    "no_workspace": (161002, "workspaceSize is 0, but this executor needs 512 bytes"),
    "null_data": (161001, "x is not empty, but its data address is null"),
    "offset_in_bytes": (161002, "x covers bytes 32768 to 32800 of a block of 8224", "in elements"),
    "offset_inside_a_byte": (161002, "out is FLOAT4_E2M1 at offset 1, which is inside a byte"),
    "second_launch": (161002, "has been through phase 2", "aclSetAclOpExecutorRepeatable"),
    "shared_workspace": (161002, "is also the workspace of aclnnQuantize", "give each stream"),
    "small_workspace": (161002, "workspace holds 511 bytes, but this executor needs 512"),
    "stream_of_another_context": (107003, "stream belongs to another context"),
    "thread_without_context": (107002, "this thread has no context; call aclrtSetDevice"),
    "unmapped_data": (161002, "x covers bytes 2097120 to 2097176 of a reservation"),
    "unmapped_in_graph": (107000, "out covers bytes 0 to 8 of a reservation"),
    "work_after_reset": (107002, "context was destroyed by aclrtResetDevice"),
}


def outcomes(done):
    return re.findall(r"(?m)^(?:right|wrong) \d+$", done.stdout)


def test_every_program_is_listed():
    assert {path.stem for path in PROGRAMS.glob("mistakes/*.c")} == {*WARNINGS, *ERRORS}


@pytest.mark.parametrize("name", WARNINGS)
def test_a_warning_is_given_once_and_is_an_error_under_strict(name, toolchain):
    status, *phrases = WARNINGS[name]
    program = toolchain.build(PROGRAMS / f"mistakes/{name}.c")

    lax = program.run("right", "wrong", "wrong", stderr=True)
    assert lax.stdout == "right 0\nwrong 0\nwrong 0\n"
    assert re.fullmatch(r"aclnn warning: acl\w+: .*\n", lax.stderr)

    strict = program.run("right", "wrong", ACLNN_STRICT="1")
    assert outcomes(strict) == ["right 0", f"wrong {status}"]
    for phrase in phrases:
        assert phrase in lax.stderr
        assert phrase in strict.stdout


@pytest.mark.parametrize("name", ERRORS)
def test_an_error_fails_the_call_and_names_its_cause(name, toolchain):
    status, *phrases = ERRORS[name]
    program = toolchain.build(PROGRAMS / f"mistakes/{name}.c")
    failed = program.run("right", "wrong")
    assert outcomes(failed) == ["right 0", f"wrong {status}"]
    for phrase in phrases:
        assert phrase in failed.stdout


def test_strict_mode_shows_poison_to_a_host_that_reads_a_download_early(toolchain):
    program = toolchain.build(PROGRAMS / "early_read.c")
    assert program.run(ACLNN_STRICT="1").stdout == f"{0xFD} 7\n"
