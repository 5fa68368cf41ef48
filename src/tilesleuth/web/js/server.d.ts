// Short names for parts of the server's types. Those are generated into api.d.ts, as the namespace `Api`.

type GameName = Api.Summary["game"];
type Difficulty = Api.AddBot["level"];
type Position = Api.GameState["position"];
type GameEvent = Api.Log["events"][number];
type EndingEvent = Extract<GameEvent, { kind: "resigns" | "aborted" | "limit" }>;
type DaVinciEvent =
  | EndingEvent
  | Extract<
      GameEvent,
      | Api.DaVinciTakeEvent
      | Api.DaVinciHoldEvent
      | Api.DaVinciTriedEvent
      | Api.DaVinciDrawEvent
      | Api.DaVinciPlaceEvent
      | Api.DaVinciGuessEvent
      | Api.DaVinciStopEvent
      | Api.DaVinciRevealEvent
    >;
type Code777Event = EndingEvent | Exclude<GameEvent, DaVinciEvent>;
type Rack = Api.Code777Position["racks"][number];
type TableSnapshot = Api.WaitingState | Api.GameState;

// The routes that the pages ask always give odds with their reasons.
type DaVinciOdds = { tiles: (Api.DaVinciTileOdds & Required<Pick<Api.DaVinciTileOdds, "why_not">>)[] };
type Code777Odds = Required<Api.Code777Odds>;

/** The server's refusal, or the page's own when the server cannot be reached. */
type Refusal = Api.Refusal | { code: "offline"; message: string };

type WithoutId<Message> = Message extends { id: string } ? Omit<Message, "id"> : never;
/** A command to a table. The socket adds its id. */
type TableCommand = WithoutId<Api.TableClientMessage>;

type LobbyCommand = WithoutId<Api.LobbyClientMessage>;

type Route = keyof Api.paths;
/** A route has GET or POST, or else DELETE alone. */
type Usual<R extends Route> = NonNullable<Api.paths[R]["get"] | Api.paths[R]["post"]>;
type Operation<R extends Route> = [Usual<R>] extends [never] ? NonNullable<Api.paths[R]["delete"]> : Usual<R>;
type ContentOf<Message> = Message extends { content: infer ByType } ? ByType[keyof ByType] : never;
type Success<Responses> = Responses[Extract<keyof Responses, 200 | 201>];
type AnswerOf<R extends Route> = R extends Route ? ContentOf<Success<Operation<R>["responses"]>> : never;

interface RequestParts<R extends Route> {
  path?: Operation<R>["parameters"]["path"];
  query?: Operation<R>["parameters"]["query"];
  body?: ContentOf<Operation<R>["requestBody"]>;
  /** Sent as `Authorization: Bearer`. */
  token?: string | null;
  /** For a request without a body that is no GET. */
  method?: "POST" | "DELETE";
  signal?: AbortSignal;
}
