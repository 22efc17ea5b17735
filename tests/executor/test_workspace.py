from itertools import combinations

from hypothesis import given, strategies as st

from executor.workspace import Lifetime, place, slot_size


def test_slots_add_32_bytes_and_round_up_to_512():
    assert list(map(slot_size, [0, 480, 481, 1000])) == [512, 512, 1024, 1536]


def test_a_chain_reuses_its_first_bucket():
    chain = [Lifetime(1000, 0, 1), Lifetime(480, 1, 2), Lifetime(2000, 2, 3)]
    assert place(chain) == ([0, 2048, 0], 2560)


def test_the_last_free_bucket_is_taken_whatever_its_size():
    lifetimes = [Lifetime(4000, 0, 0), Lifetime(10, 0, 0), Lifetime(4000, 1, 1)]
    assert place(lifetimes) == ([0, 4096, 4096], 8192)


@given(
    st.lists(st.tuples(st.integers(0, 12), st.integers(0, 5), st.integers(0, 5000)), max_size=20)
)
def test_live_tensors_never_overlap(drawn):
    lifetimes = [Lifetime(size, first, first + span) for first, span, size in sorted(drawn)]
    offsets, total = place(lifetimes)
    placed = list(zip(lifetimes, offsets, strict=True))
    assert all(offset % 512 == 0 and offset + each.size <= total for each, offset in placed)
    for (a, a_at), (b, b_at) in combinations(placed, 2):
        if b.first <= a.last:
            assert a_at + a.size < b_at or b_at + b.size < a_at
