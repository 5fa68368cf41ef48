// The pages' own types. The shapes of what the server sends are in api.d.ts and server.d.ts.

type Child = import("preact").ComponentChildren;

/** What `TableSocket` adds to the latest snapshot from a table. */
interface Received {
  /** The whole log, put together from the parts that the snapshots carry. */
  events: GameEvent[];
  /** When the snapshot came, by `performance.now()`. */
  received: number;
}

type TableState = TableSnapshot & Received;
type GameState = Api.GameState & Received;

/** Hears a table's messages. `wasOnline` is false for the first one after connecting. */
type SocketListener = (message: Api.TableServerMessage, wasOnline: boolean) => void;

/** One position as a seat knows it, with the events that led to it. */
type Moment = Pick<
  Api.PuzzleAnswer,
  "game" | "rules" | "options" | "names" | "bots" | "seat" | "position" | "events"
>;

/** Sends a command to the table, and resolves to whether it was carried out. A refusal is shown to the user. */
type Send = (command: TableCommand) => Promise<boolean>;

/** A move that the server has not confirmed yet. */
interface WaitingMove {
  move: string;
  step: number;
  /** Present while the move has never left the browser, since only then is it certain not to count. */
  withdraw?: () => void;
}

/** A seat as the browser stores it. */
interface StoredSeat extends Api.HeldSeat {
  /** Set once the token holds no seat: it "moved" to another browser, or was "lost" in some other way. */
  former?: "lost" | "moved";
  /** Whether its player gave it up by choice. */
  left?: boolean;
  /** Whether the server has been asked to tie it to this browser's player. An empty token stands for that player's. */
  tied?: boolean;
  /** On a shared device, the seats of all its people. This one is the first of them. */
  shared?: Api.SharedSeat[];
}

/** This browser's player, as it stores them. */
interface StoredPlayer extends Api.PlayerAccess {
  /** Their id, and those of the players who were merged into them. */
  ids: string[];
  /** The name that the server was last known to have. */
  name: string;
}

/** A finished game: by its table, or by its public id, which gives the table away to nobody. */
type FinishedGame = { code: string; number: number } | { result: string };

/** What a shared device adds to the dock of the person who is looking at it. */
interface Sharing {
  /** What has happened since they last looked, or since their last move. */
  news(scene: Scene): Child;
  /** Offered once the game waits for another person and not for them. */
  passButton: Child;
  hideButton: Child;
}

/** This browser's place at a table, and what it can do there. */
interface Sitting {
  held?: StoredSeat;
  /** Whether it came by the spectators' link. */
  watching: boolean;
  /** Whether a command awaits its answer. */
  busy: boolean;
  waitingMove: WaitingMove | null;
  /** A command other than a move that awaits its answer. */
  waitingCommand: TableCommand | null;
  send: Send;
  /** Sends the name that has been typed, if the table does not have it yet. */
  sendName(): void;
  /** Gives up the seat, and resolves to whether the server has confirmed that. If not, the user has been told. */
  leave(): Promise<boolean>;
  warn(text: string): void;
  /** Present where the other players have screens of their own. */
  emoting?: Emoting;
}

/** How a page sends emotes. */
interface Emoting {
  isOnline: boolean;
  /** From when on the server allows this seat another, by `performance.now()`. */
  readyAt: number;
  send(emote: Api.Emote["emote"]): void;
}

/** A game and its rules, both as text ("coda tie=free") and as the value of every option. */
interface Ruleset {
  game: GameName;
  rules: string;
  options: Record<string, string>;
}

/** What the frame and the rules summary show of a table, on the pages that have one. */
type TableDetails = Pick<TableSnapshot, "version" | "status" | "clock" | "coach" | "absence" | "game_rated">;

/** All that a board needs to draw one moment of a game for one viewer. */
interface Scene<P = Position, E = GameEvent> extends Ruleset {
  players: number;
  names: import("./names.js").Names;
  position: P;
  /** The events that led to the position, oldest first. */
  events: E[];
  /** The viewer's seat. It is null for a spectator, and in a replay that shows every tile. */
  you: number | null;
  /** The odds with their reasons, if they are to be shown. */
  odds?: Api.DaVinciOdds | Api.Code777Odds | null;
  /** Present at a live table and in a puzzle. Without it, the board is only to be looked at. */
  interaction?: Interaction;
  /** Present while a game is being played at a table. */
  seatStatus?: SeatStatus;
  /** Present if the viewer has a notepad, in the games that use one. */
  notepad?: NotepadKey;
  /** Present if the viewer can make pencil marks, in the games that have them. `tile` is the one being marked. */
  pencil?: { tile: string | null; open(tile: string | null): void };
}

/** How the viewer makes moves on a board. */
interface Interaction {
  /** The moves on offer. It is empty while the viewer has to wait. */
  legal: string[];
  play(move: string): void;
  /** The start of a move that takes several taps, such as "guess P2 3". */
  draft: string;
  setDraft(draft: string): void;
  /** At a table, this changes with each new choice that the viewer gets. */
  step?: number | null;
  /** In a puzzle, the answer so far: the value that was entered for each start of a move. */
  entries?: Record<string, string>;
}

interface SeatStatus {
  seats: Pick<Api.Seat, "present" | "stand_in" | "clock">[];
  /** When the clocks were read, by `performance.now()`. */
  received: number;
}

/** Where the browser stores a notepad. Marks that were made under another `gameNumber` are ignored. */
interface NotepadKey {
  name: string;
  gameNumber: number;
}

type Interactive<S> = S & { interaction: Interaction };
type DaVinciScene = Scene<Api.DaVinciPosition, DaVinciEvent>;
type Code777Scene = Scene<Api.Code777Position, Code777Event>;

/** What a game gives the pages. */
interface GameModule<P = never, E = never> {
  /** The picture on the home page. */
  art(): Child;
  /** One picture for each step of "how to play". */
  lessons(): Child[];
  Board(props: { scene: Scene<P, E> }): Child;
  /** Where a player marks what they have worked out, if that is not on the board. */
  Notepad?(props: { scene: Scene<P, E> }): Child;
  /** The side column: the log, and perhaps a legend. */
  Aside(props: { scene: Scene<P, E> }): Child;
  /** What to do now, and the buttons for it. */
  controls(scene: Interactive<Scene<P, E>>): { prompt: string; buttons?: Child };
  /** The button that opens the pad for pencil marks, and that pad while it is open. */
  pencil?: {
    button(scene: Scene<P, E>): Child;
    controls(scene: Scene<P, E>): { prompt: string; buttons: Child } | null;
  };
  /** An event in words, or null if it needs no mention. */
  sentence(event: E, scene: Scene<P, E>): string | null;
  /** The same for an earlier event, in words that still hold beside the board as it is now. */
  retell(event: E, scene: Scene<P, E>): string | null;
  /** What has just happened, in sentences that still hold beside the board as it is now. */
  recent(scene: Scene<P, E>): string[];
  /** Whether a seat takes no more part in the game. */
  isOut(position: P, seat: number): boolean;
  /** Whether an event is a try at naming hidden tiles: a guess, or a call. */
  isAttempt(event: E): boolean;
}

/** A step of a puzzle's worked solution. */
interface SolutionStep {
  /** Where to look. */
  hint: string;
  lines: SolutionLine[];
  /** The entry that it is about. */
  blank?: string;
}

interface SolutionLine {
  content: Child;
  /** The tiles on the board that it names, each such as "P2 3". */
  spots?: string[];
  /** Whether it only follows from a supposition. */
  isSupposed?: boolean;
  isResult?: boolean;
}

/** A game's puzzles on paper. */
interface SheetModule<S> {
  /** What heads each page. */
  rules(scene: S): Child;
  question(scene: S): Child;
  key(scene: S, answer: string): Child;
}

/** What a game gives the coach, the review, the companion and the puzzles. */
interface StudyModule<S = never, Stage = never> {
  Odds(props: { scene: S }): Child;
  /** Why a guess or a call cannot be right, if it cannot. */
  objection(move: string, scene: S): string | null;
  /** The tiles on the board that such an objection names, each such as "P2 3". */
  namedInObjection?(move: string, scene: S): string[];
  moveText(move: string, scene: S): string;
  solution(stages: Stage[], scene: S): SolutionStep[];
  sheet: SheetModule<S>;
  /** What a button of the companion shows, and its label if that is not text. Null for a plain word. */
  tap(kind: string, value: string, scene: S): [Child, string?] | null;
}

/** How a step of a guided game is shown. */
interface Lesson {
  /** Selectors of what its words speak of. */
  lit: string[];
  /** The same for its hint, if it has one. */
  hintLit?: string[];
  /** Whether the notepad has the mark that the step asks for. */
  isMarked?: boolean;
}

/** What a game gives its guided game. */
interface Tutor<S> {
  lesson(guide: Api.GuideAnswer, scene: S): Lesson;
  /** Why a legal move does not lead on. */
  whyNot(move: string, guide: Api.GuideAnswer, scene: S): string;
  /** The same for the start of a move. It is null if that can lead on. */
  whyNotDraft(draft: string, guide: Api.GuideAnswer, scene: S): string | null;
  /** The same for a tap on the notepad, or on the board beside its buttons. `isTry` marks a wrong answer. */
  whyNotTap(
    event: MouseEvent,
    guide: Api.GuideAnswer,
    scene: S,
  ): { objection: string; isTry?: boolean } | null;
  /** The draft from which to try again after a wrong move. */
  retry(draft: string): string;
}
