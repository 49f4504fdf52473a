"""Gap models. The rest of the program knows them by `interface.GapModel` alone."""
