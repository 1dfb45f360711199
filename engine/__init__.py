"""Rules, moves, hints, records and solvers. Standard library only; no I/O and no clock."""
