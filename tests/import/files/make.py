"""Writes the film club of ../main.rs with other programs' writers.

Needs pandas, pyreadstat, xlwt, odfpy and openpyxl. The tests read only the files.
"""

from datetime import date
from pathlib import Path

import openpyxl
import pandas
import pyreadstat
import xlwt

here = Path(__file__).parent
FILMS = ["Amélie", "Café Noir", "Déjà Vu", "Fjord", "Max", "Größe"]
PEOPLE = range(40)


def stars(person, film):
    return (person * person // 3 + film * (person + 1)) % 5 + 1 if (person + film) % 4 else None


rows = [["user", "item", "rating", "date"]] + [
    [f"p{p}", film, stars(p, f), date(2026, 1 + p % 2, 1)] for p in PEOPLE for f, film in enumerate(FILMS) if stars(p, f)
]
pandas.DataFrame(rows[1:], columns=rows[0]).to_excel(here / "club.ods", index=False, engine="odf")

book, day = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD/MM/YYYY")
sheet = book.add_sheet("Ratings")
for r, row in enumerate(rows):
    for c, cell in enumerate(row):
        sheet.write(r, c, cell, *([day] if isinstance(cell, date) else []))
book.save(here / "club.xls")

book = openpyxl.Workbook()
for row in rows:
    book.active.append(row)
book.active.row_dimensions[5].hidden = True
book.save(here / "club.xlsx")

# A survey in Finnish, whose words the importer does not know. 9 is "cannot say".
items = [f"v{f + 1}" for f in range(len(FILMS))]
steps = {1: "Surkea", 2: "Heikko", 3: "Kelvollinen", 4: "Mainio", 5: "Loistava", 9: "En osaa sanoa"}
survey = pandas.DataFrame(
    [[f"p{p}", date(2026, 1 + p % 2, 1), 1 + p % 5] + [stars(p, f) or 9 for f in range(len(FILMS))] for p in PEOPLE],
    columns=["id", "date", "v0", *items],
)
declared = {
    "column_labels": [None, None, "Maakunta", *FILMS],
    "variable_value_labels": {
        "v0": {1: "Lappi", 2: "Kainuu", 3: "Savo", 4: "Häme", 5: "Uusimaa"},
        **{item: steps for item in items},
    },
}
missing = {item: [9] for item in items}
pyreadstat.write_sav(survey, here / "club.sav", missing_ranges=missing, row_compress=True, **declared)
pyreadstat.write_sav(survey, here / "club.zsav", missing_ranges=missing, compress=True, **declared)
pyreadstat.write_dta(survey, here / "club.dta", **declared)
