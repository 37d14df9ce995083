-- One site's visitors on one day, by place. No address is kept: see audience/sketch.py.
CREATE TABLE visit_days (
    site TEXT NOT NULL,
    day TEXT NOT NULL,     -- YYYY-MM-DD; '' for a table without dates
    source TEXT NOT NULL,  -- 'counts', or what tells a sketch's visitors apart: 'address' or 'id'
    places BLOB NOT NULL,  -- MessagePack: GeoNames id -> a count or a sketch
    PRIMARY KEY (site, day, source)
);

CREATE TABLE visit_rules (
    id INTEGER PRIMARY KEY,
    rule BLOB NOT NULL UNIQUE  -- MessagePack of a Rule
);

CREATE TABLE visit_sites (
    site TEXT PRIMARY KEY,
    rule INTEGER NOT NULL REFERENCES visit_rules,
    shares BLOB NOT NULL  -- MessagePack: area -> share of the site's visitors; the baseline is measured on these
);

-- The measured baseline. An area that is absent has the shipped one.
CREATE TABLE visit_baseline (
    area INTEGER PRIMARY KEY,
    share REAL NOT NULL
);
