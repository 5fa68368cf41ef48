SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


CREATE TABLE public.games (
    code character varying(16) NOT NULL,
    number integer NOT NULL,
    record text NOT NULL,
    over boolean NOT NULL
);


CREATE TABLE public.presence (
    code character varying(16) NOT NULL,
    process character varying(32) NOT NULL,
    people json NOT NULL,
    stand_ins json NOT NULL,
    since double precision NOT NULL
);


CREATE TABLE public.processes (
    id character varying(32) NOT NULL,
    seen double precision NOT NULL
);


CREATE TABLE public.tables (
    code character varying(16) NOT NULL,
    version integer NOT NULL,
    game character varying(32) NOT NULL,
    rules text NOT NULL,
    clock integer,
    members json NOT NULL,
    next_key integer NOT NULL,
    number integer NOT NULL,
    status character varying(16) NOT NULL,
    waiting json NOT NULL,
    bots_due boolean NOT NULL,
    updated double precision NOT NULL,
    coach boolean DEFAULT false NOT NULL
);


INSERT INTO public.alembic_version VALUES ('3');


INSERT INTO public.games VALUES ('DRAWN2', 1, 'format: 1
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
', true);
INSERT INTO public.games VALUES ('9P3Y5G', 2, 'format: 1
game: davinci
players: 3
rules: standard
first: P3
names: ["민수", "novice", "Bo"]

P1 holds W3 W7 W9 W11
P2 holds W2 B3 B7 B10
P3 holds B1 B4 B5 B9
P3 draws W6
P3 places 4
P3 guesses P2 2 - miss
P3 reveals 5 B9
P1 draws B6
P1 places 2
P1 guesses P2 1 8 miss
P1 reveals 3 W7
P2 draws W5
P2 places 3
P2 guesses P1 5 8 miss
P2 reveals 3 W5
P3 draws W-
P3 places 3
P3 guesses P2 1 9 miss
P3 reveals 3 W-
P1 draws B0
P1 places 1
P1 guesses P3 1 8 miss
P1 reveals 2 W3
P2 draws W10
P2 places 6
P2 guesses P1 6 11 hit
P2 stops
P3 draws B-
P3 places 3
P3 guesses P1 1 2 miss
P3 reveals 3 B-
P1 draws W4
P1 places 3
P1 guesses P3 1 5 miss
P1 reveals 6 W9
P2 draws B2
P2 places 1
P2 guesses P1 3 6 miss
P2 reveals 6 B10
P3 draws W8
P3 places 7
P3 guesses P2 3 9 miss
P3 reveals 1 B1
P1 draws W0
P1 places 2
P1 guesses P3 5 - miss
P1 reveals 2 W0
P2 draws B11
P2 places 8
P2 guesses P1 4 4 hit
P2 guesses P1 1 0 hit
P2 stops
P3 draws B8
P3 places 7
P3 guesses P2 2 5 miss
P3 reveals 7 B8
P1 draws W1
P1 places 3
P1 guesses P2 7 - miss
P1 reveals 6 B6
P2 guesses P1 3 1 hit
P2 guesses P3 6 6 hit
P2 guesses P3 8 8 hit
P2 stops
P3 guesses P2 2 0 miss
P3 reveals 5 B5
P2 guesses P3 2 4 hit
', true);
INSERT INTO public.games VALUES ('JBC84B', 1, 'format: 1
game: code777
players: 3
rules: quick target=2
first: P2
names: ["=Cy", "baseline", "novice"]

R1 gets brown4 pink6 pink7
R2 gets black3 green6 yellow7
R3 gets green1 black5 yellow7
R4 gets black3 blue7 blue7
P2 stakes 7 right
P2 draws Q9
P2 asks P3 Q9 0
P1 calls 1 2 6 wrong
R1 gets brown4 red5 blue7
P3 draws Q21
P3 asks P1 Q21 first
P1 stakes 4 right
P1 draws Q7
P1 asks P3 Q7 0
P2 stakes 4 wrong
P2 draws Q10
P2 asks P3 Q10 2
P3 stakes 4 wrong
P3 draws Q14
P3 asks P1 Q14 second
P1 draws Q22
P1 asks P2 Q22 first
P2 draws Q16
P2 asks P1 Q16 equal
P3 stakes 1 right
P3 draws Q6
P3 asks P2 Q6 1
P1 draws Q20
P1 asks P2 Q20 first
P1 calls 2 6 7 wrong
R1 gets red5 green6 pink6
P2 stakes 3 right
P2 draws Q18
P2 asks P1 Q18 equal
P1 calls 1 7 7 wrong
R1 gets black3 pink6 blue7
P3 stakes 5 right
P3 draws Q1
P3 asks P2 Q1 0
P1 calls 1 3 7 wrong
R1 gets brown4 red5 green6
P3 calls 1 5 7 right green1 black5 yellow7
R3 gets yellow2 brown4 red5
shuffle
R4 gets green6 pink6 yellow7
P1 stakes 7 wrong
P1 draws Q17
P1 asks P2 Q17 first
P2 draws Q13
P2 asks P1 Q13 equal
P2 calls 3 6 7 right black3 green6 yellow7
R2 gets black3 brown4 black5
R4 gets brown4 red5 pink6
P3 stakes 1 wrong
P3 draws Q24
P3 asks P2 Q24 yes
P1 calls 4 4 6 wrong
R1 gets red5 blue7 pink7
P1 draws Q19
P1 asks P2 Q19 second
P2 stakes 4 right
P2 draws Q15
P2 asks P1 Q15 first
P1 calls 1 2 6 wrong
R1 gets green1 pink6 blue7
P3 stakes 2 right
P3 draws Q25
P3 asks P1 Q25 no
P1 calls 3 3 4 wrong
shuffle
R1 gets red5 green6 pink6
P1 stakes 3 wrong
P1 draws Q4
P1 asks P2 Q4 3
P2 stakes 1 wrong
P2 draws Q23
P2 asks P3 Q23 first
P2 calls 3 4 5 right black3 brown4 black5
', true);
INSERT INTO public.games VALUES ('DQUJFR', 1, 'format: 1
game: davinci
players: 3
rules: coda
first: P3
names: ["ゆき", "baseline", "Bo"]

P3 takes B3 B5 B6 B11
P1 takes B10 B- W3 W4
P2 takes B0 B2 B4 B8
P3 holds B3 B5 B6 B11
P1 holds B- W3 W4 B10
P2 holds B0 B2 B4 B8
P3 draws W6
P3 guesses P2 4 8 hit
P3 guesses P1 3 5 miss
P3 places 4
P3 reveals 4 W6
P1 draws B9
', false);
INSERT INTO public.games VALUES ('SHRJB9', 1, 'format: 1
game: code777
players: 3
rules: standard
first: P3
names: ["Ann", "Ann", ""]

R1 gets black5 pink6 blue7
R2 gets black3 pink6 yellow7
R3 gets yellow2 black3 pink7
R4 gets brown4 red5 green6
P3 answers Q5 0
P1 answers Q4 3
P2 answers Q15 equal
P2 seals call 3 5 7
', false);
INSERT INTO public.games VALUES ('AV5SCD', 2, 'format: 1
game: davinci
players: 2
rules: algo
first: P1
names: ["Ann", "Bo"]

P1 holds W1 W3 B5 W8
P2 holds B6 B7 B8 W11
P1 draws W0
P1 guesses P2 1 11 miss
P1 places 1
P1 reveals 1 W0
P2 draws B2
', false);
INSERT INTO public.games VALUES ('9P3Y5G', 1, 'format: 1
game: davinci
players: 3
rules: standard
first: P1
names: ["민수", "novice", "Bo"]

P1 holds B0 W1 B4 W10
P2 holds B2 B3 B7 W8
P3 holds B1 W2 B6 B9
P1 draws B10
P1 places 4
P1 guesses P2 3 9 miss
P1 reveals 2 W1
P2 draws B5
P2 places 3
P2 guesses P1 1 0 hit
P2 stops
P3 draws W0
P3 places 1
P3 guesses P2 5 6 miss
P3 reveals 1 W0
P1 draws B11
P1 places 6
P1 guesses P2 2 3 hit
P1 guesses P2 3 3 miss
P1 reveals 3 B4
P2 draws W6
P2 places 4
P2 guesses P1 4 10 hit
P2 guesses P1 5 10 hit
P2 guesses P1 6 11 hit
P2 guesses P3 2 1 hit
P2 guesses P3 5 6 miss
P2 reveals 5 B7
P3 draws B8
P3 places 5
P3 guesses P2 6 10 miss
P3 reveals 4 B6
P2 draws B-
P2 places 2
P2 guesses P3 6 8 miss
P2 reveals 2 B-
P3 draws W4
P3 places 4
P3 guesses P2 4 5 hit
P3 guesses P2 5 7 miss
P3 reveals 4 W4
P2 draws W11
P2 places 8
P2 guesses P3 6 9 miss
P2 reveals 7 W8
P3 draws W7
P3 places 6
P3 guesses P2 1 - miss
P3 reveals 8 B9
P2 draws W5
P2 places 5
P2 guesses P3 7 8 hit
P2 guesses P3 6 7 hit
P2 stops
P3 draws W9
P3 places 9
P3 guesses P2 5 10 miss
P3 reveals 9 W9
P2 draws W-
P2 places 5
P2 guesses P3 3 3 miss
P2 reveals 10 W11
P3 draws W3
P3 places 4
P3 guesses P2 5 3 miss
P3 reveals 3 W2
P2 guesses P3 4 3 hit
', true);
INSERT INTO public.games VALUES ('AV5SCD', 1, 'format: 1
game: davinci
players: 2
rules: algo
first: P1
names: ["Ann", "Bo"]

P1 holds B2 B4 B7 B8
P2 holds W1 W7 B11 W11
P1 draws W10
P1 guesses P2 3 3 miss
P1 places 5
P1 reveals 5 W10
P2 draws W9
P2 guesses P1 1 3 miss
P2 places 3
P2 reveals 3 W9
P1 draws B9
P1 guesses P2 1 9 miss
P1 places 5
P1 reveals 5 B9
P2 draws B1
P2 guesses P1 3 9 miss
P2 places 1
P2 reveals 1 B1
P1 draws W2
P1 guesses P2 6 8 miss
P1 places 2
P1 reveals 2 W2
P2 draws B10
P2 guesses P1 3 5 miss
P2 places 5
P2 reveals 5 B10
P1 draws W3
P1 guesses P2 6 1 miss
P1 places 3
P1 reveals 3 W3
P2 draws W0
P2 guesses P1 5 0 miss
P2 places 1
P2 reveals 1 W0
P1 draws W8
P1 guesses P2 4 9 miss
P1 places 7
P1 reveals 7 W8
P2 draws B6
P2 guesses P1 5 7 hit
P2 guesses P1 4 5 miss
P2 places 4
P2 reveals 4 B6
P1 draws W4
P1 guesses P2 5 10 miss
P1 places 5
P1 reveals 5 W4
P2 draws W6
P2 guesses P1 4 11 miss
P2 places 5
P2 reveals 5 W6
P1 draws B0
P1 guesses P2 6 4 miss
P1 places 1
P1 reveals 1 B0
P2 draws B3
P2 guesses P1 2 11 miss
P2 places 4
P2 reveals 4 B3
P1 draws W5
P1 guesses P2 10 11 hit
P1 guesses P2 7 4 miss
P1 places 7
P1 reveals 7 W5
P2 draws B5
P2 guesses P1 9 5 miss
P2 places 5
P2 reveals 5 B5
P1 guesses P2 12 8 miss
P1 reveals 9 B8
P2 guesses P1 5 9 miss
P2 reveals 8 W7
P1 guesses P2 3 11 miss
P1 reveals 5 B4
P2 guesses P1 2 10 miss
P2 reveals 12 W11
P1 guesses P2 3 11 miss
P1 reveals 2 B2
', true);


INSERT INTO public.tables VALUES ('DRAWN2', 0, 'code777', 'standard', NULL, '[{"key":0,"name":"Drew","bot":null,"token_hash":"6c02cf2083469e72758a38be0b7c6eabe9bc58580774daf6b2cf4b6ea1469722","wins":0,"step":0,"done":[],"rematch":false},{"key":1,"name":"","bot":"easy","token_hash":null,"wins":0,"step":0,"done":[],"rematch":false}]', 2, 1, 'over', '[]', false, 1798203528.6888745, false);
INSERT INTO public.tables VALUES ('PENR5G', 0, 'davinci', 'standard', NULL, '[{"key":0,"name":"Solo","bot":null,"token_hash":"888c408f29eb4f92b7eabbd618ef8f4564d40e09469a0f7f85a60a60f7ff6e4a","wins":0,"step":0,"done":[],"rematch":false}]', 1, 0, 'waiting', '[]', false, 1798203528.829142, false);
INSERT INTO public.tables VALUES ('QX5965', 3, 'davinci', 'korean', 120, '[{"key":0,"name":"민수","bot":null,"token_hash":"9351465ce41619d3974e75465511c079bd7bd771c62e64d2b0974549f0a1c2ec","wins":0,"step":0,"done":["c194","c195"],"rematch":false},{"key":2,"name":"Ann","bot":null,"token_hash":"65411a4ef66ef450a75ee6ed4a5473bdbaeace9d062a2135b49190f9f400a3c0","wins":0,"step":0,"done":[],"rematch":false},{"key":1,"name":"","bot":"hard","token_hash":null,"wins":0,"step":0,"done":[],"rematch":false}]', 3, 0, 'waiting', '[]', false, 1798203528.9191298, true);
INSERT INTO public.tables VALUES ('DQUJFR', 13, 'davinci', 'coda', NULL, '[{"key":0,"name":"ゆき","bot":null,"token_hash":"e7a89396d9650703daf685c7a6b974c35521bf72538188374ebcef8e14b1bec6","wins":0,"step":4,"done":["c196","c198","c200","c205"],"rematch":false},{"key":1,"name":"","bot":"medium","token_hash":null,"wins":0,"step":3,"done":[],"rematch":false},{"key":2,"name":"Bo","bot":null,"token_hash":"486925101a8581b8195307965a390cbd0f0e82bc373c74ba577cf47c865435cc","wins":0,"step":7,"done":["c201","c202","c203","c204"],"rematch":false}]', 3, 1, 'playing', '[0]', false, 1798203529.1877356, false);
INSERT INTO public.tables VALUES ('SHRJB9', 10, 'code777', 'standard', NULL, '[{"key":0,"name":"Ann","bot":null,"token_hash":"69839b9ee477d2e8f14bfb522783ea1b5d282f91ef65c208bda068bd3baea679","wins":0,"step":3,"done":["c206","c207","c210"],"rematch":false},{"key":1,"name":"Ann","bot":null,"token_hash":"194511be694a12f104957c0a78f3996aaf7f35e1e5f6f533f3697ff240c956a5","wins":0,"step":4,"done":["c208","c211","c213"],"rematch":false},{"key":2,"name":"","bot":null,"token_hash":"da15face8825688bead92d92ad3c688a27b6fd5d4082e9c7e135270c8b4d3339","wins":0,"step":3,"done":["c209","c212"],"rematch":false}]', 3, 1, 'playing', '[0, 2]', false, 1798203529.5296743, false);
INSERT INTO public.tables VALUES ('9P3Y5G', 134, 'davinci', 'standard', NULL, '[{"key":0,"name":"민수","bot":null,"token_hash":"b1f587b4752a6d0f637f33e6f27eb147fe2bc8eea0e6793172b0e0e13bb06017","wins":0,"step":31,"done":["c288","c289","c290","c291"],"rematch":false},{"key":1,"name":"","bot":"easy","token_hash":null,"wins":2,"step":54,"done":[],"rematch":false},{"key":2,"name":"Bo","bot":null,"token_hash":"b5e0eb4b110479337cfb2f62e4f10146ef062924c772dda0dc74f7b5e3b26df1","wins":0,"step":49,"done":["c286","c287","c292","c293","c294"],"rematch":true}]', 3, 2, 'over', '[]', false, 1798203532.0864007, true);
INSERT INTO public.tables VALUES ('JBC84B', 96, 'code777', 'quick target=2', NULL, '[{"key":0,"name":"=Cy","bot":null,"token_hash":"7b4da1007e0e832f94a35be75581b53ea78c4ec397b786b4f8f5675883274350","wins":0,"step":32,"done":["c323","c324","c325","c326"],"rematch":false},{"key":1,"name":"","bot":"medium","token_hash":null,"wins":1,"step":34,"done":[],"rematch":false},{"key":2,"name":"","bot":"easy","token_hash":null,"wins":0,"step":32,"done":[],"rematch":false}]', 3, 1, 'over', '[]', false, 1798203533.016174, false);
INSERT INTO public.tables VALUES ('AV5SCD', 68, 'davinci', 'algo', NULL, '[{"key":0,"name":"Ann","bot":null,"token_hash":"6d0245a4a84b8d8c5c37766ecdd99b6ffe49c86fa9ec290a86fd91558fe745d8","wins":0,"step":36,"done":["c388","c390","c391","c392"],"rematch":false},{"key":1,"name":"Bo","bot":null,"token_hash":"c81d5504288d915ef7b029b51c10eb00dc4ab9f4fa0326a06e04fc8a55894003","wins":1,"step":32,"done":["c384","c385","c389","c393"],"rematch":false}]', 2, 2, 'playing', '[1]', false, 1798203534.3098624, false);


ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (code, number);


ALTER TABLE ONLY public.presence
    ADD CONSTRAINT presence_pkey PRIMARY KEY (code, process);


ALTER TABLE ONLY public.processes
    ADD CONSTRAINT processes_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.tables
    ADD CONSTRAINT tables_pkey PRIMARY KEY (code);


CREATE INDEX tables_by_bots_due ON public.tables USING btree (bots_due);


CREATE INDEX tables_by_status ON public.tables USING btree (status, updated);


ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_code_fkey FOREIGN KEY (code) REFERENCES public.tables(code) ON DELETE CASCADE;


ALTER TABLE ONLY public.presence
    ADD CONSTRAINT presence_process_fkey FOREIGN KEY (process) REFERENCES public.processes(id) ON DELETE CASCADE;


