import pytest
from hypothesis import settings

import aclnn

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _restore_settings():
    soc, isa, threads = aclnn.get_soc(), aclnn.get_isa(), aclnn.get_num_threads()
    strict, mode = aclnn.is_strict(), aclnn.get_pytorch_random()
    yield
    aclnn.set_soc(soc)
    aclnn.set_isa(isa)
    aclnn.set_num_threads(threads)
    aclnn.set_strict(strict)
    aclnn.set_pytorch_random(mode)


@pytest.fixture(
    params=[(isa, threads) for isa in aclnn.available_isas() for threads in (1, 3)],
    ids=lambda param: "{}-{}".format(*param),
)
def machine(request):
    """Runs a test on each instruction set that this CPU has, on one thread and on several."""
    isa, threads = request.param
    aclnn.set_isa(isa)
    aclnn.set_num_threads(threads)
