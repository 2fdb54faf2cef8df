"""Markdown to HTML, with the settings above it and the figures that it asks for."""
