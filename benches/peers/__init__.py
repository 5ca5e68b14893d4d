"""Other solvers, each with a model as its expert would write it."""
