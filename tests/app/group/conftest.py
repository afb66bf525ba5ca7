import random

import pytest

from tests.support.group import Post


@pytest.fixture
def post(tmp_path):
    random.seed(0)
    return Post(tmp_path)


@pytest.fixture
def kari(post):
    """She has started a group."""
    phone = post.phone()
    phone.links = phone.start()
    post.settle()
    return phone


@pytest.fixture
def ola(post, kari):
    phone = post.phone().join(kari.links["invite"])
    post.settle()
    return phone


@pytest.fixture
def watcher(post, kari):
    phone = post.phone().join(kari.links["watch"])
    post.settle()
    return phone
