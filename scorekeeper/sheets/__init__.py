"""CSV and Excel: cells to matches, and back. Knows no database. Private.

A file gives grids of text (`grids`, `workbook`). Their layouts give one row a hand (`layouts`,
`rows`), which are gathered into matches (`grouping`) and scored (`figures`, `hands`).
`reader` runs these steps, and each reports what it refuses or guesses to `findings`. `comparison`
sets a match beside a stored one.
"""
