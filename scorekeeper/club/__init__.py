"""Across games: people, evenings, accounts, standings, statistics and seasons."""
