from ..given_gap import *  # noqa: F403  # MOVED
