-- Format 1 kept one row a page. store/upgrade.py moves those rows into the tables below.
DROP TRIGGER note_forgetting;
ALTER TABLE pages RENAME TO old_pages;
ALTER TABLE redirects RENAME TO old_redirects;

-- Every page that was ever captured, with the newest text that it had.
CREATE TABLE pages (
    id       INTEGER PRIMARY KEY,
    site     TEXT NOT NULL,
    key      TEXT NOT NULL,
    captured INTEGER,  -- these three name the capture that the text is of
    rank     INTEGER,
    version  INTEGER,
    text     BLOB,     -- UTF-8, in Zstandard
    UNIQUE (site, key)
);

-- The distinct facts that a page has had.
CREATE TABLE versions (
    id          INTEGER PRIMARY KEY,
    page        INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,  -- a hash of the facts
    content     INTEGER NOT NULL,  -- a hash of the text
    url         INTEGER NOT NULL,  -- a hash of the URL as it was spelt
    depth       INTEGER NOT NULL,  -- how fully it was read: see Depth
    contact     INTEGER NOT NULL,
    facts       BLOB NOT NULL,     -- PageFacts without their time, origin and digest: MessagePack in Zstandard.
                                   -- Of a page that is only listed, its URL
    UNIQUE (page, fingerprint)
);

CREATE TABLE captures (
    page     INTEGER NOT NULL,
    captured INTEGER NOT NULL,  -- Unix time
    rank     INTEGER NOT NULL,  -- a packed Rank
    version  INTEGER NOT NULL,
    source   INTEGER NOT NULL,  -- its origin is the name of this source, and then `place`
    place    TEXT NOT NULL,
    PRIMARY KEY (page, captured, rank)
) WITHOUT ROWID;

-- Archives and folders. An id is a hash of the name.
CREATE TABLE sources (id INTEGER PRIMARY KEY, name TEXT NOT NULL);

-- When a page was found to be gone.
CREATE TABLE absences (
    site     TEXT NOT NULL,
    key      TEXT NOT NULL,
    captured INTEGER NOT NULL,
    url      INTEGER NOT NULL,
    is_dead  INTEGER NOT NULL,  -- 1 if it answered 404 or 410; 0 for a redirect or a missing file
    PRIMARY KEY (site, key, captured, url, is_dead)
) WITHOUT ROWID;

-- When a page was found unchanged, and so was not captured again.
CREATE TABLE revisits (
    site     TEXT NOT NULL,
    key      TEXT NOT NULL,
    captured INTEGER NOT NULL,
    PRIMARY KEY (site, key, captured)
) WITHOUT ROWID;

-- Each time that a site's home page was asked for.
CREATE TABLE homes (
    site       TEXT NOT NULL,
    captured   INTEGER NOT NULL,
    target     TEXT NOT NULL,     -- the other site that it led to, or ''
    opens_look INTEGER NOT NULL,  -- 1 for a live fetch or a folder, which is a look of its own
    PRIMARY KEY (site, captured)
) WITHOUT ROWID;
CREATE INDEX homes_by_target ON homes (target) WHERE target != '';
