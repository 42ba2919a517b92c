-- Each import, pack or corpus. Its records are in a file of their own, named by the name and the fingerprint.
CREATE TABLE sources (
    name TEXT PRIMARY KEY,
    language TEXT NOT NULL,
    kind TEXT NOT NULL,  -- the format that it came in
    fingerprint TEXT NOT NULL,
    senses INTEGER NOT NULL,
    links INTEGER NOT NULL,
    translations INTEGER NOT NULL,
    origin TEXT NOT NULL,  -- its paths or its address, a line each
    parts TEXT NOT NULL,  -- a digest of each file that went into it, between spaces
    terms TEXT NOT NULL,  -- of use
    shared INTEGER NOT NULL  -- 0: only the owner sees it
) WITHOUT ROWID;
