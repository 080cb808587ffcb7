// What the server sends. `web/play/faces.py` and `web/play/update.py` make these.

export type Amounts = [points: number, coins: number, workers: number];

export interface Ability {
  html: string;
  text: string;
  number?: number;
  piece?: string;
  slot?: { colour: "white" | "red"; workers: number; price: number };
  printed?: Amounts;
  has_target?: true;
  is_free_action?: true;
  is_past?: true;
  is_foreseen?: true;
}

export interface Face {
  id: string;
  kind: "permanent" | "action" | "civ" | "wonder" | "tech" | "event" | "innovation";
  kind_name: string;
  name: string;
  picture: string;
  price: number;
  lists: Ability[][];
  has_long_name?: true;
  /** A rule that nothing enforces. */
  text?: string;
  note?: string;
  origin?: string;
  region?: string;
  workers?: number;
  war?: true;
  plague?: true;
  row?: number;
  column?: number;
  arrows?: string[];
  covers?: string[];
}

export interface Faces {
  cards: Record<string, Face>;
  permanent: string[];
  techs: string[];
  limits: { rounds: number; workers: number; tile: number };
  is_built_in: boolean;
  /** What a decision asks, by the engine's operation. */
  questions: Record<number, string>;
  key: [icon: string, meaning: string][];
  messages: Record<string, string>;
}

export interface Seat {
  name: string;
  colour: number;
  bot: string | null;
  away: string;
  rating: number | null;
  is_open: boolean;
  is_mine: boolean;
  is_host: boolean;
  is_muted: boolean;
  can_return: boolean;
  can_reissue: boolean;
  can_remove: boolean;
  removal_voids: boolean;
  removal_forfeits: boolean;
  stand_in_turns: number;
  missed_deadlines: number;
}

export interface Table {
  id: string;
  viewer: string;
  pack: string;
  seats: Seat[];
  terms: string[];
  mode: {
    name: string;
    kind: string;
    has_review: boolean;
    has_rematch: boolean;
    is_challenge: boolean;
    is_sealed: boolean;
  };
  link: string;
  is_link_local: boolean;
  is_listed: boolean;
  is_shared: boolean;
  has_begun: boolean;
  is_running: boolean;
  is_paused: boolean;
  is_over_days: boolean;
  club: string | null;
  rematch: string | null;
  pace: string | null;
  rating: string;
  stand_in_rule: string;
  is_at_risk: boolean;
  is_host: boolean;
  is_standing_in: boolean;
  is_barred: boolean;
  is_party: boolean;
  can_talk: boolean;
  can_leave: boolean;
  can_resign: boolean;
  can_start_with: number;
}

export interface Turn {
  round: number;
  seat: number;
  start: number;
  /** "ended" is only in an outcome: who plays next is shown once the move is stored. */
  phase: "dawn" | "actions" | "choosing" | "deciding" | "over" | "ended";
  decision: { card: string; ability: number; operation: number; waiting: number } | null;
  placed: number[];
}

export interface Player {
  points: number;
  coins: number;
  workers: number;
  shields: number;
  hand: number;
  war: "wins" | "safe" | "loses" | "loses_worker";
  plague: "safe" | "loses_worker";
  /** By ability. Null for one that is spent, or whose condition is not met. */
  yields: Record<number, Amounts | null>;
  /** Tokens are by card, and terms by slot. */
  tokens: Record<string, number>;
  terms: Record<number, [workers: number, coins: number]>;
  reserved: string[];
  limit: number;
}

export interface Empire {
  civs: string[];
  leader: string | null;
  /** The civilizations whose main applies, and how many more the player may take. */
  mains: string[];
  room: number;
  /** The technologies that are not yet researched, and that an arrow leads to. */
  reached: string[];
  techs: string[];
  wonders: string[];
  tile: string | null;
  copies: [card: string, list: number][];
  /** Places in the row of action cards. */
  open: number[];
  closing: number[];
  prices: Record<string, number>;
}

export interface Choice {
  move: string;
  pieces: string[];
  outcome: { turn: Partial<Turn>; player: Partial<Player>; empire?: Partial<Empire> };
  price?: number;
  notes?: string[];
  not_returning?: number;
  is_final?: true;
  warning?: string;
  /** For the choices of a decision. */
  label?: string;
  text?: string;
  card?: string;
  rival?: number;
}

export interface Line {
  seat: number;
  text: string;
  kind?: string;
  card?: string;
  points?: number;
  coins?: number;
}

export interface Step {
  seat: number;
  round: number;
  label: string;
  lines: Line[];
  is_stand_in?: true;
  /** In a very long log, an early step comes with no label and no lines. */
  is_left_out?: true;
}

export interface Row {
  label: string;
  points: number[];
  cards: Row[];
}

export interface Result {
  title: string;
  order: number[];
  places: number[];
  winners: number[];
  penalties: (string | null)[];
  is_rated: boolean;
  remarks: string;
  by_round: Row[];
  by_source: Row[];
}

export interface Goal {
  title: string;
  count: string;
  have: number;
  medals: number[];
  needs: [text: string, isMet: boolean, have: number][];
  medal: number | null;
}

export interface Plan {
  steps: string[];
  chance: string;
  lead: number;
  reasons: string[];
  moves: string[];
}

export interface ChatLine {
  number: number;
  kind: string;
  colour: number;
  name: string;
  text: string;
}

export interface Stamp {
  version: number;
  revision: number;
  clock: number | null;
  stalled_in?: number;
}

/** Before the game begins, it has only the stamp, `table`, `chat` and `steps`. */
export interface State extends Stamp {
  table: Table;
  chat: ChatLine[];
  steps: Step[];
  deal: {
    actions: string[];
    wonders: string[];
    tiles: string[];
    arrivals: { round: number; card: string; event: string | null }[];
  };
  turn: Turn;
  market: [id: string | null, coins: number][];
  [player: `player${number}`]: Player;
  [empire: `empire${number}`]: Empire;
  you?: { is_my_turn: boolean; can_undo: boolean; can_try: boolean; has_hint: boolean };
  choices?: Choice[];
  lesson?: { title: string; text: string; spot: string; is_guided: boolean; progress: number };
  goal?: Goal | { daily: string } | null;
  result?: Result | null;
  tried?: { seat: number; moves: string[]; dropped: string | null };
  better?: Plan;
}

export interface Update extends Partial<State> {
  log?: { start: number; steps: Step[] };
  /** These come only with the page. */
  last_name?: string;
  is_in_app?: boolean;
  replay?: { stops: number[]; warnings: string[] };
}

export type Dialog =
  | { kind: "card"; id: string; space: string }
  | { kind: "hint"; version?: number; plans?: Plan[] }
  | { kind: "menu"; reissued?: string }
  | { kind: "key" | "forecast" | "picture" | "share" | "play-on" };

export type Moment =
  | { kind: "war"; winners: number[]; losers: number[]; fallen: number[]; text: string }
  | { kind: "plague" | "round"; title: string; text: string }
  | { kind: "event" | "wonder"; card: string; text: string }
  | { kind: "decline"; card: string; old: string; text: string };
