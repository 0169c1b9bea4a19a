"""Bytes to engine values and back. No database.

Readers and writers:
    document/        the tournament document, which holds everything
    trf/             FIDE's tournament report file
    roster/          lists of players or teams (read only)
    result_lines/    results so far, typed or pasted (read only)
    pairing_lines    one round's pairings, as an organiser types them
    spreadsheets     CSV and XLSX downloads (written only)
    answers          the JSON that the command line and the API print

Ways in:
    files            tells what kind of file some bytes are, and calls its reader
    uploads          the same for a preview, in which the organiser can correct the reading

Shared:
    decoding         bytes to lines of text
    formulas         keeps a spreadsheet from running a CSV cell
    reading          what a reader gives back, and how it points at a line
"""
