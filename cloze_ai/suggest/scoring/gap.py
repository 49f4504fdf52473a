from ..gap import *  # noqa: F403  # MOVED
