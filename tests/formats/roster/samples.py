from tournaments.formats.roster import (
    grid_from_file,
    grid_from_text,
    guess_layout,
    read_roster,
)


def roster_of(source):
    grid = grid_from_text(source) if isinstance(source, str) else grid_from_file(source)
    return read_roster(grid, guess_layout(grid))


def facts(source):
    return filled_fields(roster_of(source).teams)


def filled_fields(teams):
    """Each team as its filled fields, in the order name, club, rating, members."""
    found = []
    for team in teams:
        values = [value for field, value in team._asdict().items() if value and field != "id"]
        found.append(tuple(values))
    return found
