"""Public data sets, model-written examples, and the splits that keep test data out of training."""
