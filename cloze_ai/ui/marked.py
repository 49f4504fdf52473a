from .marking import *  # noqa: F403  # MOVED
