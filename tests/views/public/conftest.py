import pytest

from tests.views.public.visits import Visit


@pytest.fixture
def visit(client, store):
    """Stores a tournament, and visits it as a stranger."""
    return lambda state: Visit(client, store(state))
