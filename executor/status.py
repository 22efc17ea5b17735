"""aclnnStatus codes, and the exception that carries one."""

PARAM_NULLPTR = 161001
PARAM_INVALID = 161002
RUNTIME_ERROR = 361001
INNER = 561000
#: What an API that leaves its checks to its operator's tiling gives for all but a null or a dtype.
TILING_ERROR = 561002
NOT_IMPLEMENTED = 561003
INNER_NULLPTR = 561103


class AclnnError(RuntimeError):
    """A call that failed. `status` is what the C function returns."""

    def __init__(self, status: int, message: str, api: str = "aclnn") -> None:
        super().__init__(status, message, api)
        self.status = status
        self.message = message
        self.api = api

    def __str__(self) -> str:
        return f"{self.api}: {self.status}: {self.message}"


class refusing_as:
    """Makes any AclnnError that leaves the block come from `api`."""

    def __init__(self, api: str) -> None:
        self.api = api

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, AclnnError):
            raise AclnnError(self.status_for(error.status), error.message, self.api) from None

    def status_for(self, given: int) -> int:
        return given


def invalid(message: str) -> AclnnError:
    """A refusal by the API's own checks."""
    return AclnnError(PARAM_INVALID, message)


def late_failure(message: str) -> AclnnError:
    """A refusal by an L0 op, of a call that the API's own checks let through."""
    return AclnnError(INNER_NULLPTR, message)


def not_implemented(what: str) -> AclnnError:
    return AclnnError(NOT_IMPLEMENTED, f"the chip supports {what}, but aclnn does not implement it")
