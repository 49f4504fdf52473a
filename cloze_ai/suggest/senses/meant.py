from .asked_meaning import *  # noqa: F403  # MOVED
