-- The street database. The columns are those of the rows in places/streets/rows.py.

CREATE TABLE streets (
    name      TEXT NOT NULL,     -- the key of the name, without its type
    kind      TEXT NOT NULL,     -- the type in full; '' for none
    initial   TEXT NOT NULL,     -- of the given name in it
    cell      INTEGER NOT NULL,  -- a square of the map, numbered from south to north
    place     INTEGER NOT NULL,  -- a GeoNames id; 0 far from any settlement
    village   TEXT NOT NULL,     -- the key of a settlement that the gazetteer lacks
    main_name TEXT NOT NULL,
    main_kind TEXT NOT NULL,
    lat       REAL NOT NULL,
    lon       REAL NOT NULL,
    PRIMARY KEY (name, cell, kind, initial, place, village, main_name, main_kind)
) WITHOUT ROWID;

CREATE TABLE houses (
    name     TEXT NOT NULL,
    kind     TEXT NOT NULL,
    initial  TEXT NOT NULL,
    cell     INTEGER NOT NULL,
    place    INTEGER NOT NULL,
    village  TEXT NOT NULL,
    number   TEXT NOT NULL,     -- the key of the number with its letter and building
    postcode TEXT NOT NULL,
    rank     INTEGER NOT NULL,  -- 0 for a building, 1 for what stands in one
    lat      REAL NOT NULL,
    lon      REAL NOT NULL,
    PRIMARY KEY (name, number, cell, kind, initial, place, village, rank)
) WITHOUT ROWID;

-- The settlements that the imported extracts reach.
CREATE TABLE street_places (place INTEGER PRIMARY KEY);
