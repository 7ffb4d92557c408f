"""Reading a scoresheet, in whatever layout it was kept.

`finding` picks the table out of the file's lines, `turning` makes its rounds run down, `heading`
says what its columns are, `body` places each figure, `margins` reads what stands around it and
`sums` looks for totals that have no label. They do not settle a doubt: each asks `Guesses`, so one
file gives a few tables. `judging` holds a table against the rules, `choosing` keeps the readings
that stand, and `fitting` looks for rules that suit the sheet better.
"""
