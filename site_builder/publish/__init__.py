"""Plans a site, builds what is stale, writes it safely, and serves it."""
