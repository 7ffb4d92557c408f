"""How much a file may hold. The rounds of one game are limited by `rules.MAX_ROUNDS`."""

KB = 1024
MB = 1024 * KB

MAX_SHEET_BYTES = 2 * MB
MAX_UNPACKED_BYTES = 16 * MB  # Of a workbook, which is a zip file.
MAX_TABS = 20
MAX_TYPED = 200_000  # Characters of a sheet that is typed or pasted.
MAX_COLUMNS = 200
MAX_LINES = 10_000  # Not counting empty ones.
MAX_ROWS_ABOVE = 50  # Titles and notes above a sheet's heading.

MAX_RULES_BYTES = 64 * KB
MAX_RULES_LINE = 500  # The TOML parser's memory grows with the square of a key's length.

MAX_BACKUP_BYTES = 64 * MB
MAX_GAMES = 50_000
MAX_PEOPLE = 100_000
MAX_RULE_SETS = 1000

MAX_LINK = 4000  # Characters of a link that we make: a chat's message holds little more.
MAX_CODE = 30_000  # Of one that we read.
MAX_CODE_UNPACKED = 512 * KB
