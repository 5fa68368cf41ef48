-- A database of version 1. It must always open, so this file never changes.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE games (
	code VARCHAR(16) NOT NULL, 
	number INTEGER NOT NULL, 
	record TEXT NOT NULL, 
	over BOOLEAN NOT NULL, 
	PRIMARY KEY (code, number), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('FINISH',1,'format: 1
game: davinci
players: 2
rules: standard
first: P1

P1 holds B0 B2 W5 W10
P2 holds W3 B4 W7 B8
P1 draws B3
P1 places 3
P1 guesses P2 4 11 miss
P1 reveals 1 B0
P2 draws B-
P2 places 2
P2 guesses P1 5 10 hit
P2 stops
P1 draws W11
P1 places 6
P1 guesses P2 4 11 miss
P1 reveals 3 B3
P2 draws B6
P2 places 4
P2 guesses P1 4 5 hit
P2 stops
P1 draws B7
P1 places 5
P1 guesses P2 6 2 miss
P1 reveals 7 W11
P2 draws W2
P2 places 1
P2 guesses P1 5 0 miss
P2 reveals 3 B-
P1 draws B9
P1 places 6
P1 guesses P2 6 - miss
P1 reveals 2 B2
P2 draws B5
P2 places 5
P2 guesses P1 5 9 miss
P2 reveals 5 B5
P1 draws B1
P1 places 2
P1 guesses P2 6 5 miss
P1 reveals 7 B9
P2 draws W1
P2 places 1
P2 guesses P1 6 6 miss
P2 reveals 5 B4
P1 draws B10
P1 places 8
P1 guesses P2 1 5 miss
P1 reveals 2 B1
P2 draws W8
P2 places 10
P2 guesses P1 8 6 miss
P2 reveals 8 W7
P1 draws W4
P1 places 5
P1 guesses P2 10 10 miss
P1 reveals 9 B10
P2 draws W0
P2 places 1
P2 guesses P1 5 1 miss
P2 reveals 10 B8
P1 draws B11
P1 places 11
P1 guesses P2 2 8 miss
P1 reveals 5 W4
P2 draws W6
P2 places 9
P2 guesses P1 7 10 miss
P2 reveals 12 W8
P1 draws W9
P1 places 9
P1 guesses P2 4 1 miss
P1 reveals 7 B7
P2 draws W-
P2 places 5
P2 guesses P1 9 2 miss
P2 reveals 10 W6
P1 guesses P2 9 8 miss
P1 reveals 9 W9
P2 guesses P1 12 - miss
P2 reveals 1 W0
P1 guesses P2 2 2 miss
P1 reveals 12 B11
',1);
INSERT INTO "games" VALUES('SEALED',1,'format: 1
game: code777
players: 2
rules: standard
first: P1

R1 gets pink6 blue7 pink7
R2 gets yellow2 black3 brown4
R3 gets red5 green6 blue7
R4 gets brown4 red5 blue7
P1 answers Q1 1
P1 seals call 3 5 7
',0);
CREATE TABLE tables (
	code VARCHAR(16) NOT NULL, 
	version INTEGER NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	rules TEXT NOT NULL, 
	clock INTEGER, 
	members JSON NOT NULL, 
	next_key INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	status VARCHAR(16) NOT NULL, 
	waiting JSON NOT NULL, 
	bots_due BOOLEAN NOT NULL, 
	updated FLOAT NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('FINISH',0,'davinci','standard',NULL,'[{"key": 0, "name": "Ann", "bot": null, "token_hash": "6c02cf2083469e72758a38be0b7c6eabe9bc58580774daf6b2cf4b6ea1469722", "wins": 0, "step": 0, "done": [], "rematch": false}, {"key": 1, "name": "", "bot": "easy", "token_hash": null, "wins": 1, "step": 0, "done": [], "rematch": false}]',2,1,'over','[]',0,1.79816694696058487889e+09);
INSERT INTO "tables" VALUES('SEALED',0,'code777','standard',NULL,'[{"key": 0, "name": "", "bot": null, "token_hash": "6c02cf2083469e72758a38be0b7c6eabe9bc58580774daf6b2cf4b6ea1469722", "wins": 0, "step": 0, "done": [], "rematch": false}, {"key": 1, "name": "", "bot": null, "token_hash": "3f08aace122ee2368432c1ca23a049bc640bafbf00fdf33a52429f38ba12dbf9", "wins": 0, "step": 0, "done": [], "rematch": false}]',2,1,'playing','[1]',0,1.79816694696565842624e+09);
INSERT INTO "tables" VALUES('WAITIN',0,'davinci','coda',30,'[{"key": 0, "name": "\ubbfc\uc218", "bot": null, "token_hash": "6c02cf2083469e72758a38be0b7c6eabe9bc58580774daf6b2cf4b6ea1469722", "wins": 0, "step": 0, "done": [], "rematch": false}, {"key": 1, "name": "", "bot": "easy", "token_hash": null, "wins": 0, "step": 0, "done": [], "rematch": false}]',2,0,'waiting','[]',0,1.79816694696784210201e+09);
CREATE INDEX tables_by_status ON tables (status, updated);
COMMIT;
