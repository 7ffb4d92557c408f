"""Across games: evenings, debts, standings and players."""
