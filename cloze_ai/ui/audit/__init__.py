"""“Cards that need help”: the checked cards, and the repairs of one."""
