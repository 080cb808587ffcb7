// These are the page's own types. `wire.d.ts` has those of what the server sends.

import type * as wire from "./wire.js";

export type * from "./wire.js";
export type Amounts = NonNullable<wire.Ability["printed"]>;
export type Fate = wire.War["fates"][number];
export type Seat = wire.SeatSection;
export type Table = wire.TableSection;
export type Player = wire.PlayerSection;
export type Empire = wire.EmpireSection;

/** This holds the latest of each section. Before the game begins, it has only `table` and `chat`. */
export interface State extends wire.Stamp {
  table: Table;
  chat: wire.ChatLine[];
  steps: wire.Step[];
  deal: wire.Deal;
  /** The phase is "ended" while the move that ends a turn is pending. */
  turn: Omit<wire.Turn, "phase"> & { phase: wire.Turn["phase"] | "ended" };
  market: wire.Offer[];
  forecast: wire.Perils;
  [player: `player${number}`]: Player;
  [empire: `empire${number}`]: Empire;
  you?: wire.You;
  choices?: wire.Choice[];
  lesson?: wire.Lesson | null;
  goal?: wire.Goal | null;
  result?: wire.Result | null;
  tried?: wire.Tried;
  better?: wire.PlanText;
  /** These are the steps of a puzzle’s best plan, while the table shows it. */
  best?: string[];
  /** A replay lists the steps of a turn where it pauses in one. */
  whole_turn?: string[];
}

export interface Update extends Partial<State> {
  log?: { start: number; steps: wire.Step[] };
  /** These come only with the page. */
  last_name?: string;
  is_in_app?: boolean;
  replay?: { stops: number[]; warnings: string[] };
}

/** A key's press has no spot. */
export interface Press {
  meaning: string;
  isMove: boolean;
  at: number;
  spot: { x: number; y: number } | null;
}

/** This lists the controls on the screen, each with the boxes that may lie over it. */
export type Sight = { meaning: string; box: DOMRect; covers: DOMRect[] }[];

export type Dialog =
  | { kind: "card"; id: string; space: string }
  | { kind: "hint"; version?: number; plans?: wire.PlanText[] }
  | { kind: "plans"; plans?: wire.Tried[]; isStale: boolean }
  | { kind: "points"; seat: number }
  | { kind: "bot"; colour?: number }
  | { kind: "menu"; reissued?: string }
  | { kind: "key" | "forecast" | "picture" | "share" | "play-on" };

export type Cutscene =
  | { kind: "war" | "plague"; fates: Fate[]; shields?: number[]; text: string }
  | { kind: "round"; title: string; text: string }
  | { kind: "event" | "wonder"; card: string; text: string }
  | { kind: "decline"; card: string; old: string; text: string };
