-- Every link that someone has said something about.
CREATE TABLE claims (
    id INTEGER PRIMARY KEY,
    language TEXT NOT NULL,
    start TEXT NOT NULL,
    relation TEXT NOT NULL,
    "end" TEXT NOT NULL,
    sense TEXT NOT NULL,  -- of start, or ''
    UNIQUE (language, start, relation, "end", sense)
);

-- What was said, in order. A server is '' outside any, and '*' for the operator's acts.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    claim INTEGER NOT NULL REFERENCES claims,
    act TEXT NOT NULL CHECK (act IN ('assert', 'deny', 'abstain', 'approve', 'undo')),
    manner TEXT NOT NULL,
    person TEXT NOT NULL,
    server TEXT NOT NULL,
    origin TEXT NOT NULL,  -- the command or game
    at REAL NOT NULL
);
CREATE INDEX ledger_by_claim ON ledger (claim, person);
CREATE INDEX ledger_by_person ON ledger (person, at);

CREATE TABLE trusted (server TEXT PRIMARY KEY) WITHOUT ROWID;

-- A ban outlives erasure, so it holds a keyed hash and no id.
-- Columns go in the key's order, or SQLite 3.40's quick_check calls the table damaged.
CREATE TABLE bans (server TEXT NOT NULL, mark BLOB NOT NULL, PRIMARY KEY (server, mark)) WITHOUT ROWID;
CREATE TABLE secret (key BLOB NOT NULL);
INSERT INTO secret VALUES (randomblob(32));

-- Those who have read the notice.
CREATE TABLE players (person TEXT PRIMARY KEY, exports INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;

-- These two, like weights, follow from the tables above.
CREATE TABLE standings (
    claim INTEGER NOT NULL,
    server TEXT NOT NULL,
    status TEXT NOT NULL,
    teacher TEXT NOT NULL,  -- never shown: the review queue takes teachers in turn
    PRIMARY KEY (claim, server)
) WITHOUT ROWID;
CREATE INDEX standings_by_server ON standings (server, status, teacher);

CREATE TABLE agreements (
    claim INTEGER NOT NULL,
    server TEXT NOT NULL,
    person TEXT NOT NULL,
    PRIMARY KEY (claim, server, person)
) WITHOUT ROWID;
CREATE INDEX agreements_by_person ON agreements (person, server);
