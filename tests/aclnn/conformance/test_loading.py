"""Which records are loaded, and which of two wins."""

import pytest

from tests.support import run_script

BUILT_IN = "import aclnn.conformance.records.elementwise.cast"
USERS = "register(mine := Record(SPECS['aclnnCast'], None, None, None))"


def test_a_record_loads_only_its_own_family():
    run_script("""
        import sys
        from aclnn.conformance.record import record_of
        assert record_of("aclnnQuantize").spec.api == "aclnnQuantize"
        assert record_of("aclnnSvd") is None
        loaded = {name.split(".")[3] for name in sys.modules if ".conformance.records." in name}
        assert loaded - {"accepted", "terms"} == {"quantization"}, loaded  # Those two are shared.
    """)


@pytest.mark.parametrize("steps", [(BUILT_IN, USERS), (USERS, BUILT_IN)], ids=["last", "first"])
def test_a_users_record_wins(steps):
    run_script(f"""
        from aclnn.conformance.record import Record, record_of, register
        from executor.spec import SPECS
        {"; ".join(steps)}
        assert record_of("aclnnCast") is mine
    """)
