// The server sends one frame a line. `web/server_messages.py` is the other half of this file.

/** A pile is named by its token, such as `t3`, `f1` or `w`. */
export type Pile = string;
/** A face is 0 to 51, or null for a card that the player has not seen. */
export type Face = number | null;
/** Each pile lists its top card last. */
export type Piles = Record<Pile, Face[]>;

export interface Move {
  token: string;
  from: Pile;
  to: Pile;
  /** This says how many cards move or, with `card`, how deep that one lies. */
  size: number;
  /** Drawing first brings this card up, and it alone moves. */
  card?: number;
  /** Both cards of a pair go here. */
  discard?: Pile;
  /** A tap may choose this move. */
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
  /** If `columns` are single cards that overlap, this places each. `x` is in half cards. */
  spread: [row: number, x: number][];
  /** These are the stock and waste, or the cells. */
  reserve: Pile[];
  /** Those of `reserve` that are listed here hold cleared cards. */
  discards: Pile[];
  /** A spread keeps room for a seen stock of this many cards. */
  seenRow: number;
  /** This many of the waste's cards show. */
  fan: number;
  /** The game's columns grow long. */
  deep: boolean;
}

export interface Hello {
  type: "hello";
  version: string;
  language: string;
  words: Record<string, string>;
  cardNames: string[];
  pileNames: Record<Pile, string>;
  /** This names the picture for each pile when it is empty. */
  places: Record<Pile, string>;
  shape: Shape;
  title: string;
  /** The goal comes first, and then the rules. */
  guide: string[];
  variant: string;
  variants: Record<string, string>;
  /** The next game could be shown in a server's channel. */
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
  /** Once the stock has all been seen, this lists it and the waste in the order of drawing. */
  talon: [card: number, inReach: boolean][];
  /** Every legal move is here. Each card's best comes first. */
  moves: Move[];
  /** A draw takes so many cards, one at a time, from a pile to a pile. */
  draw: [Pile, Pile, number][];
  hint: Move | null;
  votes: Vote[];
  /** In a puzzle that is lost, this card never gets out. Only Undo goes on from there. */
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
  /** The contest, or the round of votes, ends at this time. */
  endsAt: number | null;
  time: number;
  best: number | null;
  cheers: number;
  cheerers: string[];
  /** The player gets their own choice as it now stands, and anyone else gets null. */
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

/** This answers an order. It follows the table that the order led to. */
export interface Done {
  type: "done";
  refusal: string | null;
  stale: boolean;
  /** If there is no room for a new game, one of these could be given up. */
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

/** This is a socket's first message. */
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
  /** `why` asks about this move, which was not listed. The refusal gives the reason. */
  drop?: Pick<Move, "from" | "to" | "size">;
  variant?: string;
  public?: boolean;
  /** `new` gives up this game to make room. */
  giveUp?: Omit<OpenGame, "words">;
}
