-- What people have taught, summed for each scope: 'person:ID', 'server:ID' or 'everyone'.
-- Terms and senses are named, never numbered, so that the rows outlive any index.
CREATE TABLE weights (
    language TEXT NOT NULL,
    start TEXT NOT NULL,
    scope TEXT NOT NULL,
    relation TEXT NOT NULL,
    "end" TEXT NOT NULL,
    sense TEXT NOT NULL DEFAULT '',  -- of start
    weight REAL NOT NULL,  -- 1 is full strength; below 0, the link is denied
    PRIMARY KEY (language, start, scope, relation, "end", sense)
) WITHOUT ROWID;

CREATE INDEX weights_by_end ON weights (language, "end", scope, weight);  -- covering, or the planner scans the table
