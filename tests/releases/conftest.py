from tests.hosting.fixtures import *  # noqa: F403
