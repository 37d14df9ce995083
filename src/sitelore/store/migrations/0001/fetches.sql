-- The last fetch of each live site. It is written with the site's pages, in one transaction.
CREATE TABLE fetches (
    site    TEXT PRIMARY KEY,
    cause   TEXT NOT NULL,
    detail  TEXT NOT NULL,
    fetched INTEGER NOT NULL,  -- Unix time
    pages   INTEGER NOT NULL,  -- the budget; 0 where the fetch does not count as finished
    covers  TEXT NOT NULL      -- JSON: what was asked for, such as URLs beside the home page
) WITHOUT ROWID;
