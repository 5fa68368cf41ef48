BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('3');
CREATE TABLE games (
	code VARCHAR(16) NOT NULL, 
	number INTEGER NOT NULL, 
	record TEXT NOT NULL, 
	over BOOLEAN NOT NULL, 
	PRIMARY KEY (code, number), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('DRAWN2',1,'format: 1
game: code777
players: 2
rules: standard
first: P1

R1 gets pink6 blue7 pink7
R2 gets yellow2 black3 brown4
R3 gets red5 green6 blue7
R4 gets brown4 red5 blue7
P1 answers Q1 1
P2 answers Q23 first
P1 answers Q21 second
P2 answers Q18 equal
P1 answers Q22 second
P2 answers Q13 first
P1 answers Q7 2
P2 answers Q14 equal
P1 answers Q12 first
P2 answers Q19 second
P1 answers Q9 0
P2 answers Q4 2
P1 answers Q8 6
P2 answers Q11 1
P1 answers Q20 first
P2 answers Q15 equal
P1 answers Q3 0
P2 answers Q2 0
P1 answers Q6 0
P2 answers Q10 3
P1 answers Q5 0
P2 answers Q16 first
P1 answers Q17 equal
P2 answers Q14 equal
P1 answers Q18 first
P2 answers Q21 second
P1 answers Q4 3
P2 answers Q6 0
P1 answers Q10 1
P2 answers Q20 second
P1 answers Q11 0
P2 answers Q15 equal
P1 answers Q12 first
P2 answers Q23 first
P1 answers Q9 0
P2 answers Q7 1
P1 answers Q13 first
P2 answers Q17 second
P1 answers Q5 0
P2 answers Q3 1
P1 answers Q8 6
P2 answers Q22 second
P1 answers Q19 second
P2 answers Q16 first
P1 answers Q1 1
P2 answers Q2 0
P1 answers Q16 first
P2 answers Q8 5
P1 answers Q13 first
P2 answers Q14 equal
P1 answers Q6 0
P2 answers Q12 second
P1 answers Q18 first
P2 answers Q3 1
P1 answers Q22 second
P2 answers Q11 1
P1 answers Q9 0
P2 answers Q2 0
P1 answers Q23 equal
P2 answers Q21 second
P1 answers Q7 2
P2 answers Q19 second
P1 answers Q4 3
P2 answers Q15 equal
P1 answers Q1 1
P2 answers Q10 3
P1 answers Q5 0
P2 answers Q17 second
P1 answers Q20 first
P2 answers Q23 first
P1 answers Q20 first
P2 answers Q19 second
P1 answers Q21 second
P2 answers Q13 first
P1 answers Q6 0
P2 answers Q18 equal
P1 answers Q8 6
P2 answers Q1 2
P1 answers Q22 second
P2 answers Q4 2
P1 answers Q9 0
P2 answers Q12 second
P1 answers Q14 first
P2 answers Q7 1
P1 answers Q17 equal
P2 answers Q11 1
P1 answers Q5 0
P2 answers Q3 1
P1 answers Q10 1
P2 answers Q2 0
P1 answers Q15 second
P2 answers Q16 first
P1 answers Q13 first
P2 answers Q17 second
P1 answers Q5 0
P2 answers Q22 second
P1 answers Q18 first
P2 answers Q7 1
P1 answers Q14 first
P2 answers Q2 0
P1 answers Q8 6
P2 answers Q20 second
P1 answers Q6 0
P2 answers Q10 3
P1 answers Q9 0
P2 answers Q4 2
P1 answers Q11 0
P2 answers Q19 second
P1 answers Q12 first
P2 answers Q3 1
P1 answers Q15 second
P2 answers Q23 first
P1 answers Q1 1
P2 answers Q16 first
P1 answers Q21 second
P2 answers Q15 equal
P1 answers Q20 first
P2 answers Q1 2
P1 answers Q8 6
P2 answers Q6 0
P1 answers Q18 first
P2 answers Q19 second
P1 answers Q3 0
P2 answers Q13 first
P1 answers Q9 0
P2 answers Q23 first
P1 answers Q5 0
P2 answers Q21 second
P1 answers Q2 1
P2 answers Q10 3
P1 answers Q11 0
P2 answers Q4 2
P1 answers Q22 second
P2 answers Q16 first
P1 answers Q14 first
P2 answers Q7 1
P1 answers Q17 equal
P2 answers Q12 second
P1 answers Q20 first
P2 answers Q6 0
P1 answers Q12 first
P2 answers Q10 3
P1 answers Q3 0
P2 answers Q22 second
P1 answers Q18 first
P2 answers Q9 1
P1 answers Q16 first
P2 answers Q19 second
P1 answers Q11 0
P2 answers Q5 0
P1 answers Q13 first
P2 answers Q21 second
P1 answers Q8 6
P2 answers Q17 second
P1 answers Q4 3
P2 answers Q7 1
P1 answers Q1 1
P2 answers Q23 first
P1 answers Q2 1
P2 answers Q14 equal
P1 answers Q15 second
P2 answers Q11 1
P1 answers Q14 first
P2 answers Q7 1
P1 answers Q9 0
P2 answers Q4 2
P1 answers Q20 first
P2 answers Q17 second
P1 answers Q21 second
P2 answers Q10 3
P1 answers Q16 first
P2 answers Q1 2
P1 answers Q19 second
P2 answers Q13 first
P1 answers Q22 second
P2 answers Q3 1
P1 answers Q23 equal
P2 answers Q6 0
P1 answers Q2 1
P2 answers Q12 second
P1 answers Q5 0
P2 answers Q18 equal
P1 answers Q8 6
P2 answers Q15 equal
P1 answers Q21 second
P2 answers Q17 second
P1 answers Q15 second
P2 answers Q8 5
P1 answers Q22 second
P2 answers Q1 2
P1 answers Q13 first
P2 answers Q11 1
P1 answers Q16 first
P2 answers Q23 first
P1 answers Q7 2
P2 answers Q18 equal
P1 answers Q5 0
P2 answers Q3 1
P1 answers Q4 3
P2 answers Q12 second
# A draw: only bots were playing, and 200 cards went by.
',1);
INSERT INTO "games" VALUES('2RFCUE',1,'format: 1
game: davinci
players: 3
rules: coda
first: P2
names: ["ゆき", "baseline", "Bo"]

P2 takes B11 W1 W3 W5
P3 takes B3 B5 B9 B10
P1 takes B6 B7 W6 W-
P2 holds W1 W3 W5 B11
P3 holds B3 B5 B9 B10
P1 holds B6 W6 B7 W-
P2 draws W8
P2 guesses P3 4 10 hit
P2 guesses P1 1 0 miss
P2 places 4
P2 reveals 4 W8
P3 draws W7
P3 guesses P2 5 8 miss
P3 places 3
P3 reveals 3 W7
P1 draws B1
P1 guesses P2 2 7 miss
',0);
INSERT INTO "games" VALUES('BE5NX4',1,'format: 1
game: code777
players: 3
rules: standard
first: P3
names: ["Ann", "Ann", ""]

R1 gets yellow2 black3 brown4
R2 gets black3 red5 red5
R3 gets green1 green6 blue7
R4 gets yellow2 black5 pink6
P3 answers Q7 1
P1 answers Q21 first
P2 answers Q5 0
P2 seals call 3 5 7
',0);
INSERT INTO "games" VALUES('EKXA6K',1,'format: 1
game: davinci
players: 3
rules: standard
first: P2
names: ["민수", "novice", "Bo"]

P1 holds B4 W4 W8 W10
P2 holds B3 W5 B7 B10
P3 holds B1 W3 B5 B11
P2 draws W7
P2 places 4
P2 guesses P3 4 1 miss
P2 reveals 4 W7
P3 draws B2
P3 places 2
P3 guesses P1 3 9 miss
P3 reveals 2 B2
P1 draws W6
P1 places 3
P1 guesses P3 5 6 miss
P1 reveals 1 B4
P2 draws B6
P2 places 3
P2 guesses P3 1 0 miss
P2 reveals 6 B10
P3 draws B9
P3 places 5
P3 guesses P1 3 3 miss
P3 reveals 3 W3
P1 draws B-
P1 places 1
P1 guesses P2 3 0 miss
P1 reveals 3 W4
P2 draws W11
P2 places 7
P2 guesses P3 1 1 hit
P2 guesses P1 1 0 miss
P2 reveals 2 W5
P3 draws B8
P3 places 5
P3 guesses P1 5 11 miss
P3 reveals 6 B9
P1 draws B0
P1 places 1
P1 guesses P2 3 10 miss
P1 reveals 2 B-
P2 draws W0
P2 places 1
P2 guesses P3 7 11 hit
P2 guesses P1 1 0 hit
P2 guesses P3 5 8 hit
P2 guesses P3 4 5 hit
P2 guesses P1 5 8 miss
P2 reveals 8 W11
P1 draws W9
P1 places 7
P1 guesses P2 1 1 miss
P1 reveals 7 W9
P2 draws W2
P2 places 2
P2 guesses P1 8 10 hit
P2 stops
P1 draws W-
P1 places 3
P1 guesses P2 2 5 miss
P1 reveals 6 W6
P2 draws W1
P2 places 2
P2 guesses P1 7 8 hit
P2 guesses P1 3 - hit
',1);
INSERT INTO "games" VALUES('EKXA6K',2,'format: 1
game: davinci
players: 3
rules: standard
first: P3
names: ["민수", "novice", "Bo"]

P1 holds W0 B2 B4 W7
P2 holds W2 B5 W6 W8
P3 holds W3 W4 B6 W10
P3 draws B0
P3 places 1
P3 guesses P1 3 - miss
P3 reveals 5 W10
P1 draws B1
P1 places 2
P1 guesses P2 1 8 miss
P1 reveals 3 B2
P2 draws W11
P2 places 5
P2 guesses P1 1 0 hit
P2 stops
P3 draws W5
P3 places 4
P3 guesses P2 2 9 miss
P3 reveals 3 W4
P1 draws B9
P1 places 6
P1 guesses P2 5 8 miss
P1 reveals 4 B4
P2 draws W1
P2 places 1
P2 guesses P1 2 1 hit
P2 guesses P3 2 3 hit
P2 guesses P3 1 0 hit
P2 stops
P3 draws B11
P3 places 7
P3 guesses P1 5 2 miss
P3 reveals 7 B11
P1 draws W9
P1 places 7
P1 guesses P2 1 2 miss
P1 reveals 7 W9
P2 draws B8
P2 places 5
P2 guesses P3 4 7 miss
P2 reveals 2 W2
P3 draws W-
P3 places 6
P3 guesses P2 3 9 miss
P3 reveals 6 W-
P1 draws B10
P1 places 8
P1 guesses P2 1 5 miss
P1 reveals 8 B10
P2 draws B-
P2 places 1
P2 guesses P1 5 5 miss
P2 reveals 1 B-
P3 draws B7
P3 places 6
P3 guesses P1 6 2 miss
P3 reveals 4 W5
P1 draws B3
P1 places 4
P1 guesses P2 8 0 miss
P1 reveals 6 W7
P2 guesses P1 4 3 hit
P2 guesses P1 7 9 hit
P2 guesses P3 6 6 miss
P2 reveals 8 W11
P3 guesses P2 5 6 hit
P3 guesses P2 7 10 miss
P3 reveals 6 B7
P2 guesses P3 5 6 hit
',1);
INSERT INTO "games" VALUES('D55U5V',1,'format: 1
game: code777
players: 3
rules: quick target=2
first: P3
names: ["=Cy", "baseline", "novice"]

R1 gets brown4 red5 blue7
R2 gets green1 brown4 red5
R3 gets green6 blue7 yellow7
R4 gets black3 brown4 pink6
P3 stakes 3 wrong
P3 draws Q20
P3 asks P2 Q20 equal
P1 stakes 6 wrong
P1 draws Q10
P1 asks P3 Q10 1
P2 stakes 2 wrong
P2 draws Q17
P2 asks P3 Q17 first
P1 calls 1 4 4 wrong
R1 gets yellow2 pink6 yellow7
P3 stakes 6 right
P3 draws Q9
P3 asks P1 Q9 0
P1 draws Q14
P1 asks P3 Q14 equal
P1 calls 3 3 5 wrong
R1 gets black3 brown4 green6
P2 stakes 1 right
P2 draws Q18
P2 asks P1 Q18 equal
P3 stakes 7 right
P3 draws Q24
P3 asks P2 Q24 yes
P1 calls 1 4 4 wrong
R1 gets black5 green6 pink6
P1 draws Q1
P1 asks P3 Q1 0
P2 stakes 3 wrong
P2 draws Q3
P2 asks P1 Q3 1
P3 calls 6 7 7 right green6 blue7 yellow7
R3 gets yellow2 black3 red5
R4 gets blue7 blue7 pink7
P1 calls 1 6 7 wrong
shuffle
R1 gets black3 black3 green6
P2 calls 1 4 5 right green1 brown4 red5
R2 gets red5 pink6 yellow7
R4 gets brown4 blue7 yellow7
P3 stakes 5 right
P3 draws Q22
P3 asks P2 Q22 first
P1 calls 2 6 7 wrong
R1 gets brown4 brown4 green6
P1 stakes 3 wrong
P1 draws Q5
P1 asks P2 Q5 1
P2 draws Q13
P2 asks P3 Q13 second
P3 stakes 2 right
P3 draws Q11
P3 asks P1 Q11 0
P1 calls 1 2 6 wrong
R1 gets yellow2 pink6 blue7
P1 draws Q6
P1 asks P3 Q6 0
P2 calls 5 6 7 right red5 pink6 yellow7
',1);
INSERT INTO "games" VALUES('8A67VC',1,'format: 1
game: davinci
players: 2
rules: algo
first: P2
names: ["Ann", "Bo"]

P1 holds B4 W6 B10 W10
P2 holds B0 W0 B5 W7
P2 draws W9
P2 guesses P1 1 9 miss
P2 places 5
P2 reveals 5 W9
P1 draws B7
P1 guesses P2 3 7 miss
P1 places 3
P1 reveals 3 B7
P2 draws W11
P2 guesses P1 1 8 miss
P2 places 6
P2 reveals 6 W11
P1 draws B9
P1 guesses P2 1 6 miss
P1 places 4
P1 reveals 4 B9
P2 draws W2
P2 guesses P1 2 11 miss
P2 places 3
P2 reveals 3 W2
P1 draws B1
P1 guesses P2 4 2 miss
P1 places 1
P1 reveals 1 B1
P2 draws W8
P2 guesses P1 6 5 miss
P2 places 6
P2 reveals 6 W8
P1 draws W1
P1 guesses P2 4 7 miss
P1 places 2
P1 reveals 2 W1
P2 draws W3
P2 guesses P1 4 5 miss
P2 places 4
P2 reveals 4 W3
P1 draws W4
P1 guesses P2 5 1 miss
P1 places 4
P1 reveals 4 W4
P2 draws B2
P2 guesses P1 8 0 miss
P2 places 3
P2 reveals 3 B2
P1 draws B6
P1 guesses P2 2 9 miss
P1 places 5
P1 reveals 5 B6
P2 draws B11
P2 guesses P1 9 7 miss
P2 places 10
P2 reveals 10 B11
P1 draws B8
P1 guesses P2 1 4 miss
P1 places 8
P1 reveals 8 B8
P2 draws W5
P2 guesses P1 6 7 miss
P2 places 7
P2 reveals 7 W5
P1 draws B3
P1 guesses P2 6 7 miss
P1 places 3
P1 reveals 3 B3
P2 guesses P1 12 8 miss
P2 reveals 6 B5
P1 guesses P2 2 9 miss
P1 reveals 7 W6
P2 guesses P1 4 0 miss
P2 reveals 2 W0
P1 guesses P2 8 5 miss
P1 reveals 11 B10
P2 guesses P1 4 10 miss
P2 reveals 8 W7
P1 guesses P2 1 7 miss
P1 reveals 12 W10
P2 guesses P1 4 8 miss
P2 reveals 1 B0
',1);
INSERT INTO "games" VALUES('8A67VC',2,'format: 1
game: davinci
players: 2
rules: algo
first: P2
names: ["Ann", "Bo"]

P1 holds B1 B4 W7 B9
P2 holds W1 B3 W4 W10
P2 draws W8
P2 guesses P1 2 5 miss
P2 places 4
P2 reveals 4 W8
P1 draws W2
',0);
CREATE TABLE presence (
	code VARCHAR(16) NOT NULL, 
	process VARCHAR(32) NOT NULL, 
	people JSON NOT NULL, 
	stand_ins JSON NOT NULL, 
	since FLOAT NOT NULL, 
	PRIMARY KEY (code, process), 
	FOREIGN KEY(process) REFERENCES processes (id) ON DELETE CASCADE
);
CREATE TABLE processes (
	id VARCHAR(32) NOT NULL, 
	seen FLOAT NOT NULL, 
	PRIMARY KEY (id)
);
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
	updated FLOAT NOT NULL, coach BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('DRAWN2',0,'code777','standard',NULL,'[{"key":0,"name":"Drew","bot":null,"token_hash":"6c02cf2083469e72758a38be0b7c6eabe9bc58580774daf6b2cf4b6ea1469722","wins":0,"step":0,"done":[],"rematch":false},{"key":1,"name":"","bot":"easy","token_hash":null,"wins":0,"step":0,"done":[],"rematch":false}]',2,1,'over','[]',0,1.79820352344535207746e+09,0);
INSERT INTO "tables" VALUES('BKTQUB',0,'davinci','standard',NULL,'[{"key":0,"name":"Solo","bot":null,"token_hash":"5d734d18cb70a280a5d576bd07843f3acc7fbba29545572cf669d8e12bcd5225","wins":0,"step":0,"done":[],"rematch":false}]',1,0,'waiting','[]',0,1.7982035236051361561e+09,0);
INSERT INTO "tables" VALUES('KWRD3T',3,'davinci','korean',120,'[{"key":0,"name":"민수","bot":null,"token_hash":"4e278afc3d35c25e24f7df2ec80d5668e34c18335c522fd6be3d89035e60f316","wins":0,"step":0,"done":["c0","c1"],"rematch":false},{"key":2,"name":"Ann","bot":null,"token_hash":"3e3de601955faf4942e3b722a3648cbfec1a6cbb3362eb19588d1edf629fc706","wins":0,"step":0,"done":[],"rematch":false},{"key":1,"name":"","bot":"hard","token_hash":null,"wins":0,"step":0,"done":[],"rematch":false}]',3,0,'waiting','[]',0,1.79820352365366125106e+09,1);
INSERT INTO "tables" VALUES('2RFCUE',17,'davinci','coda',NULL,'[{"key":0,"name":"ゆき","bot":null,"token_hash":"3cad26fdd444693b6d16aa1007313a75b71bd0c93a0f6b2a2c9f25025b5d67b2","wins":0,"step":5,"done":["c4","c6","c10","c11"],"rematch":false},{"key":1,"name":"","bot":"medium","token_hash":null,"wins":0,"step":7,"done":[],"rematch":false},{"key":2,"name":"Bo","bot":null,"token_hash":"5638fd48f0808fad1d370b56606b2909961da878defc730a462013b2143c1db7","wins":0,"step":6,"done":["c5","c7","c8","c9"],"rematch":false}]',3,1,'playing','[0]',0,1798203523.87056,0);
INSERT INTO "tables" VALUES('BE5NX4',10,'code777','standard',NULL,'[{"key":0,"name":"Ann","bot":null,"token_hash":"0e6bb3bf28d19223cf5c5199066f0d3593efbbd7590b72eeaef1ead77771bd18","wins":0,"step":3,"done":["c12","c13","c16"],"rematch":false},{"key":1,"name":"Ann","bot":null,"token_hash":"eab7e0ecf8a5cbc0511af5a1752d37b487e590ef3622048b497cbf990e8babad","wins":0,"step":4,"done":["c14","c17","c19"],"rematch":false},{"key":2,"name":"","bot":null,"token_hash":"7a18ee7a896f3b780b7e20a8e42949a3041a61bc6e0410c725f267a685640c52","wins":0,"step":3,"done":["c15","c18"],"rematch":false}]',3,1,'playing','[0, 2]',0,1.79820352400823760038e+09,0);
INSERT INTO "tables" VALUES('EKXA6K',133,'davinci','standard',NULL,'[{"key":0,"name":"민수","bot":null,"token_hash":"734187ffbfa56de6cd7820f6033aeec1cc51bdad0b3332b2cfe4737fbefae949","wins":0,"step":42,"done":["c92","c93","c94","c95"],"rematch":false},{"key":1,"name":"","bot":"easy","token_hash":null,"wins":2,"step":54,"done":[],"rematch":false},{"key":2,"name":"Bo","bot":null,"token_hash":"2676672eb313e7bd210c54724f18ae5611c2d5d69b7edc229fc1e3c2dea66c86","wins":0,"step":37,"done":["c91","c96","c97","c98","c99"],"rematch":true}]',3,2,'over','[]',0,1.79820352529909443855e+09,1);
INSERT INTO "tables" VALUES('D55U5V',71,'code777','quick target=2',NULL,'[{"key":0,"name":"=Cy","bot":null,"token_hash":"15685dfb4e5c13e01879ae31d376d3100cb004586dd24cc7255e8bb487c4e293","wins":0,"step":25,"done":["c121","c122","c123","c124"],"rematch":false},{"key":1,"name":"","bot":"medium","token_hash":null,"wins":1,"step":23,"done":[],"rematch":false},{"key":2,"name":"","bot":"easy","token_hash":null,"wins":0,"step":25,"done":[],"rematch":false}]',3,1,'over','[]',0,1.79820352576116967201e+09,0);
INSERT INTO "tables" VALUES('8A67VC',70,'davinci','algo',NULL,'[{"key":0,"name":"Ann","bot":null,"token_hash":"89bae9d0a0920c154c359f96cc9188729130b28b30da25f1ea1dce94755bb019","wins":1,"step":33,"done":["c184","c185","c188","c193"],"rematch":false},{"key":1,"name":"Bo","bot":null,"token_hash":"d162662dfa70b071f99a6aca7201064da19c21b696a8fce836a36cf636c28ca2","wins":0,"step":37,"done":["c189","c190","c191","c192"],"rematch":false}]',2,2,'playing','[0]',0,1.79820352654900455472e+09,0);
CREATE INDEX tables_by_status ON tables (status, updated);
CREATE INDEX tables_by_bots_due ON tables (bots_due);
COMMIT;
