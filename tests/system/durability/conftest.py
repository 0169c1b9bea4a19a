from tests.system.hosting.fixtures import *  # noqa: F403
