-- How each live fetch ended. `fetches` keeps only what the last one covered.
CREATE TABLE outcomes (
    site    TEXT NOT NULL,
    fetched INTEGER NOT NULL,
    cause   TEXT NOT NULL,
    detail  TEXT NOT NULL,
    page    TEXT NOT NULL,
    PRIMARY KEY (site, fetched)
) WITHOUT ROWID;
INSERT INTO outcomes SELECT site, fetched, cause, detail, '' FROM fetches;
UPDATE outcomes SET cause = 'HTTP status', detail = substr(detail, 1, 3), page = '/robots.txt'
WHERE detail LIKE '% from robots.txt';
ALTER TABLE fetches DROP COLUMN cause;
ALTER TABLE fetches DROP COLUMN detail;
UPDATE fetches SET covers = replace(covers, '"keywords"', '"keywords", "text"');
