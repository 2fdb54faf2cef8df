"""Views of a trace. Nothing here knows any one solver."""
