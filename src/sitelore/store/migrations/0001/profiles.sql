CREATE TABLE corrections (
    site      TEXT PRIMARY KEY,
    geonameid INTEGER,  -- NULL: the site belongs nowhere
    date      TEXT NOT NULL
) WITHOUT ROWID;

-- Sites whose inputs changed since they were judged. A new mark gets a new id.
CREATE TABLE stale (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    site TEXT NOT NULL UNIQUE
);

-- The rest is a cache of what the inputs give. A site that is judged again gets a new id.
CREATE TABLE profiles (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    site    TEXT NOT NULL UNIQUE,
    scope   TEXT NOT NULL,
    pages   INTEGER NOT NULL,
    changed INTEGER NOT NULL,  -- Unix time at which the profile last came out differently
    profile TEXT NOT NULL      -- JSON
);

CREATE TABLE site_places (
    site       TEXT NOT NULL,
    rank       INTEGER NOT NULL,  -- 0 for the main place
    geonameid  INTEGER NOT NULL,
    region     TEXT,
    country    TEXT NOT NULL,
    lat        REAL NOT NULL,
    lon        REAL NOT NULL,
    confidence REAL NOT NULL,
    method     TEXT NOT NULL,
    PRIMARY KEY (site, rank)
) WITHOUT ROWID;
CREATE INDEX site_places_by_region ON site_places (region);
