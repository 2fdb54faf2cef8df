"""Each job timed beside its best rival, on the same work in the same run: `make bench`."""
