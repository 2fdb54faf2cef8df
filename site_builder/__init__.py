"""mazesite: maze solution galleries for teaching search."""
