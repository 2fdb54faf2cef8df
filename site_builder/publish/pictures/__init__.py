"""The jobs that read mazes, run solvers and draw."""
