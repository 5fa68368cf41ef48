// The shapes of what the server sends (docs/api.md), and of what a game gives the pages.

type Child = import("preact").ComponentChildren;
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

interface Position {
  phase: string;
  waiting: number[];
  winner: number | null;
}

interface TableState {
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
  /** The whole log, which the socket pieces together. */
  events: { kind: string }[];
  /** When this state came, by `performance.now()`. */
  received: number;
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

/** One moment of a game, live or replayed, as one viewer has it. */
interface Scene<P = Position, E = { kind: string }> {
  table: TableState;
  position: P;
  events: E[];
  you: number | null;
  names: import("./names.js").Names;
  live: boolean;
  legal: string[];
  play(move: string): void;
  /** The start of a move that is being tapped together, such as "guess P2 3". */
  draft: string;
  setDraft(draft: string): void;
  /** The odds with their reasons, where they are shown. */
  odds?: unknown;
  /** A puzzle's answer so far, by the start of each move. */
  entries?: Record<string, string>;
}

interface GameModule<P = never, E = never> {
  art(): Child;
  /** One picture for each step of "how to play". */
  lessons(): Child[];
  Board(props: { scene: Scene<P, E> }): Child;
  Aside(props: { scene: Scene<P, E> }): Child;
  /** What to do now, and the buttons for it. */
  controls(scene: Scene<P, E>): { prompt: string; buttons?: Child };
  /** Null for an event that is not worth a sentence. */
  sentence(event: E, scene: Scene<P, E>): string | null;
  /** The events that count as having just happened. */
  recent(events: E[]): E[];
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
type DvScene = Scene<DvPosition, DvEvent>;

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
type C7Scene = Scene<C7Position, C7Event>;

/** What the study routes send in place of a table. */
interface Setting {
  game: GameName;
  rules: string;
  options: Record<string, string>;
  names: string[];
}

interface Moment extends Setting {
  seat: number;
  position: Position;
  events: { kind: string }[];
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

/** What a game gives the coach, the review, the companion and the puzzles. */
interface StudyModule<S = never, Stage = never> {
  Odds(props: { scene: S }): Child;
  /** Why a guess or a call cannot be right, if it cannot. */
  objection(move: string, scene: S): string | null;
  moveText(move: string, scene: S): string;
  /** A step of a puzzle's solution. `blank` is the entry that it is about. */
  stage(stage: Stage, scene: S): { hint: string; lines: string[]; blank?: string };
  /** A companion's tap, with its label if the picture is not text. */
  tap(kind: string, value: string, scene: S): [Child, string?] | null;
}
