"""llama.cpp, unmodified: `make test-llama`."""

import pytest

_figures = []


@pytest.fixture
def figures():
    """Lines for the end of the run."""
    return _figures


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line("\n".join(_figures))
