from .interface import *  # noqa: F403  # MOVED
