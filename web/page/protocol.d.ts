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
  /** Whether a tap may choose it. */
  tap?: boolean;
  /** Set if it is proposed by Hint or by votes. */
  words?: string;
}

export interface Shape {
  columns: Pile[];
  foundations: Pile[];
  /** The stock and waste, or the cells. */
  reserve: Pile[];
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
  fourColour: boolean;
  now: number;
}

export interface Table {
  type: "table";
  id: string;
  revision: number;
  role: "player" | "guest" | "watcher";
  standing: string;
  piles: Piles;
  faceDown: Record<Pile, number>;
  /** The waste and the stock in the order of drawing, once all of it has been seen. */
  talon: [card: number, inReach: boolean][];
  /** Every legal move. Each card's best comes first. */
  moves: Move[];
  /** What a draw does: so many cards, one at a time, from a pile to a pile. */
  draw: [Pile, Pile, number][];
  hint: Move | null;
  votes: Move[];
  /** In a puzzle that is lost, the card that never gets out. Only Undo goes on from there. */
  trap: Pick<Move, "from" | "size" | "card"> | null;
  takesVotes: boolean;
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
  /** A race's deadline. */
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

/** The answer to an order. It follows the table that the order led to. */
export interface Done {
  type: "done";
  refusal: string | null;
  stale: boolean;
}

export interface Goodbye {
  type: "goodbye";
  reason: string;
}

export type Frame = Hello | Table | Audience | Done | Goodbye;

export interface Order {
  act: "move" | "take" | "vote" | "undo" | "redo" | "hint" | "finish" | "cheer" | "new";
  game: string;
  revision: number;
  move?: string;
  variant?: string;
}
