CREATE TABLE games (
    id TEXT PRIMARY KEY,  -- random, so that an old button never meets a new game
    name TEXT NOT NULL,
    owner TEXT NOT NULL,
    server TEXT NOT NULL,
    language TEXT NOT NULL,
    state TEXT NOT NULL,  -- JSON
    version INTEGER NOT NULL,
    expires REAL NOT NULL,  -- when it counts as abandoned
    due REAL,  -- when its next timer runs out; NULL once it is over
    place TEXT NOT NULL DEFAULT ''  -- how the front end reaches its message
);
CREATE INDEX games_by_due ON games (due, expires);
CREATE INDEX games_by_owner ON games (owner, name, due);

-- The interactions that have been played, so that none is played twice.
CREATE TABLE moves (key TEXT PRIMARY KEY, game TEXT NOT NULL, at REAL NOT NULL) WITHOUT ROWID;

CREATE TABLE results (
    server TEXT NOT NULL,
    person TEXT NOT NULL,
    language TEXT NOT NULL,
    game TEXT NOT NULL,
    word TEXT NOT NULL,
    points INTEGER NOT NULL,
    won INTEGER NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX results_by_server ON results (server, at);
CREATE INDEX results_by_person ON results (person, game, word);

-- Answers that wait for a partner's.
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server TEXT NOT NULL,
    language TEXT NOT NULL,
    game TEXT NOT NULL,
    person TEXT NOT NULL,
    word TEXT NOT NULL,
    prompt TEXT NOT NULL,  -- JSON
    answers TEXT NOT NULL,  -- JSON
    seats INTEGER NOT NULL,  -- how many more players may finish it
    news INTEGER NOT NULL DEFAULT 0  -- points won since, of which its player has not been told
);
CREATE INDEX rounds_open ON rounds (server, game) WHERE seats > 0;
CREATE INDEX rounds_by_person ON rounds (person, game, word);

CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server TEXT NOT NULL,
    language TEXT NOT NULL,
    person TEXT NOT NULL,
    friend TEXT NOT NULL,
    word TEXT NOT NULL,
    expires REAL NOT NULL
);

-- For each party round with a clue: whether people got the word, and whether the same clues led the bot to it.
CREATE TABLE duels (server TEXT NOT NULL, people INTEGER NOT NULL, bot INTEGER NOT NULL);
CREATE INDEX duels_by_server ON duels (server, people, bot);

CREATE TABLE decks (server TEXT NOT NULL, name TEXT NOT NULL, words TEXT NOT NULL, PRIMARY KEY (server, name));

CREATE TABLE reports (id INTEGER PRIMARY KEY, server TEXT NOT NULL, person TEXT NOT NULL, text TEXT NOT NULL, at REAL NOT NULL);
