from .library import *  # noqa: F403  # MOVED
