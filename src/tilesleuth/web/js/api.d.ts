// The shapes of what the server sends (docs/api.md). The pages' own types are in types.d.ts.

type GameName = "davinci" | "code777";
type Difficulty = "easy" | "medium" | "hard";
type Status = "waiting" | "playing" | "over";

interface Refusal {
  code: string;
  message: string;
}

interface Member {
  key: number;
  name: string;
  bot: Difficulty | null;
  wins: number;
}

interface Seat extends Member {
  present: boolean;
  rematch: boolean;
  clock: number | null;
  warning: { cause: "left" | "clock"; seconds: number } | null;
  stand_in: boolean;
}

interface GameEvent {
  kind: string;
}

interface Position {
  phase: string;
  waiting: number[];
  winner: number | null;
}

/** A table as one viewer may know it. The last four fields come once a game has started. */
interface TableSnapshot {
  type: "state";
  code: string;
  version: number;
  game: GameName;
  status: Status;
  rules: string;
  options: Record<string, string>;
  clock: number | null;
  coach: boolean;
  coach_allowed: boolean;
  number: number;
  you: number | null;
  host: number | null;
  seats: Seat[];
  step: number | null;
  legal: string[];
  position: Position;
  log?: { from: number; events: GameEvent[] };
}

type ServerMessage =
  | TableSnapshot
  | { type: "answer"; id: string; ok: boolean; error?: Refusal }
  | { type: "refused"; error: Refusal }
  | { type: "pong" };

/** The answer to making or joining a table. */
interface HeldSeat {
  code: string;
  token: string;
  key: number;
}

interface Invitation {
  link: string;
  local_only: boolean;
}

/** A finished game, with the position after each event. `dealt` is the index of the deal's last event. */
interface Frames {
  seat: number | null;
  events: GameEvent[];
  positions: Position[];
  dealt: number;
}

interface Summary {
  code: string;
  game: GameName;
  status: Status;
  waiting: number[];
  updated: number;
  seats: Member[];
}

interface GameInfo {
  players: number[];
  usual_players: number;
  presets: string[];
  preset_options: Record<string, Record<string, string>>;
  options: Record<string, string[]>;
}

interface DvTile {
  colour: "B" | "W";
  value: string | null;
}

interface DvSlot extends DvTile {
  face_up: boolean;
  turn: number;
  misses: string[];
}

interface DvPosition extends Position {
  turn: number;
  opening_size: number;
  rows: DvSlot[][];
  hands: DvTile[][];
  out: boolean[];
  pool: { B: number; W: number };
}

type DvEvent = { seat: number } & (
  | { kind: "takes" | "holds"; tiles: DvTile[] }
  | { kind: "draws"; tile: DvTile }
  | { kind: "places"; index: number }
  | { kind: "guesses"; target: number; index: number; value: string; hit: boolean }
  | { kind: "stops" }
  | { kind: "reveals"; index: number; tile: DvTile }
);

type Rack = string[] | null;

interface C7Position extends Position {
  reader: number;
  racks: Rack[];
  out: Rack[];
  pile: number;
  card: number | null;
  cards_read: number;
  scores: number[];
  tokens: number[];
  marks: number[];
  sealed: string | null;
  set: { tile: string; count: number; unseen: number }[];
}

interface C7Answer {
  kind: "answers";
  seat: number;
  answerer: number;
  card: number;
  answer: number | string;
}

type C7Event =
  | C7Answer
  | { kind: "gets"; rack: number; tiles: Rack }
  | { kind: "shuffle" }
  | { kind: "stakes"; seat: number; number: number; right: boolean }
  | { kind: "draws"; seat: number; card: number }
  | { kind: "calls"; seat: number; call: string[]; right: boolean; tiles: Rack };

/** The game, rules and players that a study route's answer is about. */
interface Setting {
  game: GameName;
  rules: string;
  options: Record<string, string>;
  names: string[];
}

/** One position as a seat knows it, with the events that led to it. */
interface Moment extends Setting {
  seat: number;
  position: Position;
  events: GameEvent[];
}

interface DvSpot {
  owner: string;
  position: number | null;
}

interface DvStep extends DvSpot {
  value: string;
  reason: DvReason;
}

interface DvReason {
  kind: string;
  spots?: DvSpot[];
  tiles?: string[];
  steps?: DvStep[];
}

interface DvOdds {
  tiles: (DvSpot & { odds: Record<string, number>; why_not: Record<string, DvReason> })[];
}

interface C7Reason {
  kind: string;
  at?: number;
  spare?: Record<string, number>;
  parts?: C7Reason[];
}

interface C7Odds {
  codes: Record<string, number>;
  racks: Record<string, number>;
  held: Record<string, number>;
  why_not: Record<string, C7Reason>;
  why_not_tiles: Record<string, C7Reason>;
}

/** The coach's answer. `events` is how many events it has taken into account. */
interface Advice {
  events: number;
  odds: DvOdds | C7Odds;
  hint: { move: string; why: string; chance: number } | null;
}

/** The companion's answer: the notes so far, their position, and the taps that can come next. */
interface Followed extends Moment {
  record: string;
  fault: { line: number; cause: string } | null;
  odds: DvOdds | C7Odds | null;
  asking: [string, number] | null;
  taps: string[];
  offered: string[];
}

interface DvStage extends DvSpot {
  tile: string;
  steps: DvStep[];
}

interface C7Stage {
  at?: number;
  without?: number | string;
  codes: string[];
}

interface Puzzle extends Moment {
  grade: string;
  seed: number;
  answer: string;
  stages: (DvStage | C7Stage)[];
  legal: string[];
}

interface Decision {
  at: number;
  move: string;
  best: string;
  verdict: string;
  estimate: boolean;
  chance: number | null;
  best_chance: number | null;
  hit: boolean | null;
}

interface CoursePoint {
  at: number;
  known: number;
  exposed?: number;
}

interface Findings {
  decisions: Decision[];
  moments: number[];
  hits: number;
  expected_hits: number;
  best_expected_hits: number;
  course: CoursePoint[];
  waits: { card: number; waited: number }[];
}

/** One seat's review. `full` says that the record has every tile, so other seats can be reviewed too. */
interface Reviewed extends Setting, Frames {
  seat: number;
  full: boolean;
  review: Findings;
}
