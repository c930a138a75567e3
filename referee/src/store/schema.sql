-- Version 1 of a results file. docs/results.md describes each column.

CREATE TABLE run (
    referee_version TEXT NOT NULL,
    terms           TEXT NOT NULL,
    config          TEXT NOT NULL,
    command         TEXT NOT NULL,
    shard           INTEGER NOT NULL,
    shards          INTEGER NOT NULL
);

CREATE TABLE entrants (
    id           INTEGER PRIMARY KEY,
    name         TEXT NOT NULL,
    content_hash TEXT NOT NULL,
    load_fault   TEXT
);

CREATE TABLE not_admitted (
    position INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    reason   TEXT NOT NULL
);

CREATE TABLE games (
    number    INTEGER PRIMARY KEY,
    series    INTEGER NOT NULL,
    deal      INTEGER NOT NULL,
    seating   TEXT NOT NULL,
    scores    TEXT NOT NULL,
    places    TEXT NOT NULL,
    ejections TEXT,
    breaches  TEXT,
    moves     BLOB NOT NULL
);

CREATE TABLE stray_faults (
    entrant INTEGER NOT NULL,
    fault   TEXT NOT NULL
);

CREATE VIEW seats AS
SELECT number AS game, seat.key AS seat, entrants.id AS entrant, name,
       json_extract(scores, '$[' || seat.key || ']') AS score,
       json_extract(places, '$[' || seat.key || ']') AS place
FROM games, json_each(seating) AS seat JOIN entrants ON entrants.id = seat.value;

CREATE VIEW faults AS
SELECT game, entrant, name, json_extract(fault, '$.kind') AS kind,
       json_extract(fault, '$.call') AS call, json_extract(fault, '$.detail') AS detail
FROM (
    SELECT number AS game, json_extract(seating, '$[' || json_extract(value, '$.seat') || ']') AS entrant,
           json_extract(value, '$.fault') AS fault
    FROM games, json_each(ejections)
    UNION ALL SELECT NULL, entrant, fault FROM stray_faults
    UNION ALL SELECT NULL, id, load_fault FROM entrants
) JOIN entrants ON entrants.id = entrant
WHERE fault IS NOT NULL;
