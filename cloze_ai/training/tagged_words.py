from .tagging import *  # noqa: F403  # MOVED
