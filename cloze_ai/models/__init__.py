"""Gap models and sentence models. The rest of the program knows them by `interface`."""
