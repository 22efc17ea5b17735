"""The L2 APIs, by family. A module is imported when one of its APIs is first called."""

from aclnn.ops.index import APIS
from executor.spec import SPECS

SPECS.built_in.update(APIS)
