"""Work that we did not write: a site's own solvers, and solutions from any language."""
