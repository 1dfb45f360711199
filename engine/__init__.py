"""The engine holds rules, hints, records and solvers. It uses no library, I/O or clock."""
