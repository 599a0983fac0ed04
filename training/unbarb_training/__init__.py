"""Training, export and evaluation of the models that unbarb serves."""
