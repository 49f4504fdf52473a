from .questions import *  # noqa: F403  # MOVED
