// What the server sends, one frame a line. `web/server_messages.py` is the other half.

/** A pile's token, such as `t3`, `f1` or `w`. */
export type Pile = string;
/** 0 to 51, or null for a card that the player has not seen. */
export type Face = number | null;
/** Each pile's cards, the top one last. */
export type Piles = Record<Pile, Face[]>;

export interface Move {
  token: string;
  from: Pile;
  to: Pile;
  /** How many cards move or, with `card`, how deep that one lies. */
  size: number;
  /** Set if drawing first brings this card up, and it alone moves. */
  card?: number;
  /** Set for a pair: both cards go there. */
  discard?: Pile;
  /** Whether a tap may choose it. */
  tap?: boolean;
}

export interface Vote {
  token: string;
  name: string;
  count: number;
  /** A screen reader says this, which holds the name and the count. */
  words: string;
  /** A vote for Undo, Skip or Give up has none. */
  move: Move | null;
  mine: boolean;
}

/** This says how the cards lie. */
export interface Cards {
  piles: Piles;
  faceDown: Record<Pile, number>;
  /** The top card of each of these piles is out of play. */
  covered: Pile[];
}

export interface Shape {
  columns: Pile[];
  foundations: Pile[];
  /** Where each of `columns` lies, if they are single cards that overlap. `x` is in half cards. */
  spread: [row: number, x: number][];
  /** The stock and waste, or the cells. */
  reserve: Pile[];
  /** Those of `reserve` that are listed here hold cleared cards. */
  discards: Pile[];
  /** A spread keeps room for a seen stock of this many cards. */
  seenRow: number;
  /** How many of the waste's cards show. */
  fan: number;
  /** Whether columns grow long. */
  deep: boolean;
}

export interface Hello {
  type: "hello";
  version: string;
  language: string;
  words: Record<string, string>;
  cardNames: string[];
  pileNames: Record<Pile, string>;
  /** The picture for each pile when it is empty. */
  places: Record<Pile, string>;
  shape: Shape;
  title: string;
  /** The goal, and then the rules. */
  guide: string[];
  variant: string;
  variants: Record<string, string>;
  /** Whether the next game could be shown in a server's channel. */
  canBePublic: boolean;
  fourColour: boolean;
  now: number;
}

export interface Table extends Cards {
  type: "table";
  id: string;
  revision: number;
  role: "player" | "guest" | "watcher";
  standing: string;
  private: boolean;
  /** The press just played passed through these. Each lists only the piles that it changes. */
  steps: Cards[];
  /** The waste and the stock in the order of drawing, once all of it has been seen. */
  talon: [card: number, inReach: boolean][];
  /** Every legal move. Each card's best comes first. */
  moves: Move[];
  /** What a draw does: so many cards, one at a time, from a pile to a pile. */
  draw: [Pile, Pile, number][];
  hint: Move | null;
  votes: Vote[];
  /** In a puzzle that is lost, the card that never gets out. Only Undo goes on from there. */
  trap: Pick<Move, "from" | "size" | "card"> | null;
  takesVotes: boolean;
  /** The votes are played, and Undo and Give up are votes too. */
  byVote: boolean;
  status: [string, string];
  state: "open" | "won" | "given-up";
  ending: { result: string; score: string; awards: string } | null;
  stuck: boolean;
  canFinish: boolean;
  canHint: boolean;
  canUndo: boolean;
  canRedo: boolean;
  count: number;
  startedAt: number | null;
  /** The deadline of a contest, or of a round of votes. */
  endsAt: number | null;
  time: number;
  best: number | null;
  cheers: number;
  cheerers: string[];
  /** The player's own choice, as it now stands. Null for anyone else. */
  fourColour: boolean | null;
}

export interface Audience {
  type: "audience";
  count: number;
  names: string[];
}

export interface OpenGame {
  game: string;
  revision: number;
  words: string;
}

/** The answer to an order. It follows the table that the order led to. */
export interface Done {
  type: "done";
  refusal: string | null;
  stale: boolean;
  /** If there is no room for a new game, those of which one could be given up. */
  openGames: OpenGame[];
}

export interface Goodbye {
  type: "goodbye";
  reason: string;
}

/** The player is at a table that this page may not see. It asks again from time to time. */
export interface Away {
  type: "away";
  reason: string;
}

export type Frame = Hello | Table | Audience | Done | Away | Goodbye;

/** A socket's first message. */
export interface Greeting {
  session: string;
  locale?: string;
}

type Play = "move" | "take" | "undo" | "redo" | "finish";

export interface Order {
  act: Play | "hint" | "why" | "vote" | "cheer" | "quit" | "new";
  game: string;
  revision: number;
  move?: string;
  /** For `why`: a move that was not listed. The refusal gives the reason. */
  drop?: Pick<Move, "from" | "to" | "size">;
  variant?: string;
  public?: boolean;
  /** For `new`: the game that makes room for it. */
  giveUp?: Omit<OpenGame, "words">;
}
