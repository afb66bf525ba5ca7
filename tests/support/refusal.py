from contextlib import contextmanager

import pytest

from scorekeeper import JazzError


@contextmanager
def refused(code, **facts):
    with pytest.raises(JazzError) as caught:
        yield
    assert caught.value.code == code
    assert {name: caught.value.facts[name] for name in facts} == facts
