-- The newest capture of every page. A replaced page gets a new id, and no id is used twice.
CREATE TABLE pages (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    site    TEXT NOT NULL,
    key     TEXT NOT NULL,
    contact INTEGER NOT NULL,
    recency BLOB NOT NULL,
    facts   BLOB NOT NULL,  -- PageFacts as MessagePack, in Zstandard
    text    BLOB NOT NULL,  -- UTF-8, in Zstandard
    UNIQUE (site, key)
);

-- Sites whose home page leads to another site.
CREATE TABLE redirects (
    site     TEXT PRIMARY KEY,
    target   TEXT NOT NULL,
    captured INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX redirects_by_target ON redirects (target);
