from .recipe import *  # noqa: F403  # MOVED
