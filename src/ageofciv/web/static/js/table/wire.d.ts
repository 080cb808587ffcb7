// `scripts/browser_types.py` writes this file from the Python types of the same names.

export interface Faces {
  cards: Record<string, Face>;
  permanent: string[];
  techs: string[];
  limits: Limits;
  is_built_in: boolean;
  is_earlier: boolean;
  questions: Record<number, string>;
  key: [string, string][];
  levels: Record<string, LevelText>;
  messages: Record<string, string>;
}

export interface Stamp {
  version: number;
  revision: number;
  clock: number | null;
  disconnected: number[];
  stalled_in?: number | null;
}

export interface TableSection {
  id: string;
  viewer: string;
  pack: string;
  seats: SeatSection[];
  terms: string[];
  mode: ModeSection;
  trial: Trial | null;
  match: MatchSection | null;
  puzzle: string | null;
  link: string;
  is_link_local: boolean;
  is_listed: boolean;
  is_shared: boolean;
  has_begun: boolean;
  is_running: boolean;
  has_shared_deal: boolean;
  can_challenge: boolean;
  is_paused: boolean;
  is_over_days: boolean;
  club: string | null;
  rematch: string | null;
  pace: string | null;
  rating: string;
  stake: StakeSection | null;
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

export interface ChatLine {
  number: number;
  kind: string;
  colour: number;
  name: string;
  text: string;
}

export interface Deal {
  actions: string[];
  wonders: string[];
  innovations: string[];
  arrivals: Arrival[];
}

export interface Offer {
  id: string | null;
  coins: number;
}

export interface PlayerSection {
  coins: number;
  points: number;
  projected: number;
  workers: number;
  hand: number;
  shields: number;
  war_shields: number;
  tokens: Record<string, number>;
  pending: string[];
  worker_limit: number;
  to_come: Record<string, number>;
  yields: Record<number, [number, number, number] | null>;
  costs: Record<number, [number, number]>;
}

export interface EmpireSection {
  civs: string[];
  leader: string | null;
  mains: string[];
  room: number;
  techs: string[];
  wonders: string[];
  innovation: string | null;
  copies: [string, number][];
  reserved: string[];
  spent: Spent[];
  wars_won: number;
  wars_lost: number;
  reached: string[];
  open: number[];
  closing: number[];
  prices: Record<string, number>;
  slot_prices: Record<number, [number, number]>;
}

export interface Perils {
  war?: War;
  plague?: Plague;
}

export interface Step {
  war?: War;
  plague?: Plague;
  seat: number;
  round: number;
  label: string;
  lines: Line[];
  projected?: number[];
  is_stand_in?: boolean;
  is_left_out?: boolean;
}

export interface You {
  is_my_turn: boolean;
  can_undo: boolean;
  can_try: boolean;
  has_hint: boolean;
  hint_warning: string;
}

export interface Choice {
  label?: string;
  text?: string;
  card?: string;
  rival?: number;
  move: string;
  pieces: string[];
  outcome: Outcome;
  at_turn_end?: Counts;
  price?: number;
  in_all?: [number, number, number];
  notes?: string[];
  not_returning?: number;
  is_final?: boolean;
  warning?: string;
}

export interface Tried {
  seat: number;
  moves: string[];
  dropped: string | null;
  labels: string[];
  ending: TurnOutcome | null;
}

export interface Lesson {
  passages: Passage[];
  is_guided: boolean;
  progress: number;
}

export interface Goal {
  title: string;
  count: string;
  have: number;
  medals: number[];
  needs: [string, boolean, string][];
  medal: number | null;
}

export interface DealSummary {
  facts: [string, string][];
  remarks: string;
  page: string;
  is_par_pending: boolean;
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

export interface PlanText {
  steps: string[];
  chance: string;
  lead: number;
  reasons: string[];
  moves: string[];
}

export interface EditorForm {
  groups: Record<string, Group>;
  kinds: Record<string, Shape>;
  unheld: string[];
  rows: [string, string][][];
  emblems: string[];
}

export interface EditAnswer {
  stored: Stored;
  faults: FormFault[];
  is_stale: boolean;
  html: string;
}

export interface SoloChange {
  before: number;
  after: number;
  new_level: string | null;
}

export interface AnswerSheet {
  is_right: boolean;
  title: string;
  explanation: Explanation;
  standing: string;
  source: string;
  position: unknown;
}

export interface Face {
  id: string;
  kind: string;
  kind_name: string;
  name: string;
  picture: string;
  price: number;
  lists: Ability[][];
  has_long_name?: boolean;
  text?: string;
  note?: string;
  origin?: string;
  region?: string;
  workers?: number;
  war?: boolean;
  plague?: boolean;
  row?: number;
  column?: number;
  arrows?: string[];
  covers?: string[];
  top_name?: string;
}

export interface Limits {
  rounds: number;
  workers: number;
  tile: number;
}

export interface LevelText {
  name: string;
  about: string;
  strength: number;
}

export interface SeatSection {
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

export interface ModeSection {
  name: string;
  kind: string;
  has_review: boolean;
  has_rematch: boolean;
  is_dealt_by_play: boolean;
  is_challenge: boolean;
}

export interface Trial {
  card: string;
  editor: string;
  again: string;
}

export interface MatchSection {
  title: string;
  remark: string;
  first_game: string | null;
  leads_to_game_two: boolean;
  wait_rule: string;
}

export interface StakeSection {
  rival: string;
  text: string;
  notice: string;
  is_at_stake: boolean;
  is_counted: boolean;
}

export interface Arrival {
  round: number;
  card: string;
  event: string | null;
}

export interface Spent {
  card: string;
  list: string;
  index: number;
}

export interface War {
  round: number;
  fates: ("wins" | "safe" | "loses" | "immune" | "loses_worker" | "unknown")[];
  shields: number[];
}

export interface Plague {
  round: number;
  fates: ("wins" | "safe" | "loses" | "immune" | "loses_worker" | "unknown")[];
}

export interface Line {
  seat: number;
  text: string;
  kind?: string;
  card?: string;
  points?: number;
  coins?: number;
  workers?: number;
  by?: number;
}

export interface Outcome {
  ends_turn: boolean;
  turn: Partial<Turn>;
  player: Partial<Player>;
  empire?: Partial<Empire>;
}

export interface Counts {
  points: number;
  coins: number;
  workers: number;
  shields: number;
}

export interface TurnOutcome {
  points: number;
  coins: number;
  workers: number;
  shields: number;
  projected: number;
  perils: Perils;
}

export interface Passage {
  title: string;
  text: string;
  spot: string;
  panel: string;
  dialog: string;
}

export interface Row {
  label: string;
  points: number[];
  cards: Row[];
}

export interface Group {
  fields: Record<string, Shape>;
  usual: string[];
  ties: [string, string, string[], string[]][];
  adder: string;
}

export interface Shape {
  widget: "text" | "number" | "tick" | "chip" | "menu" | "group" | "list" | "ability";
  label: string;
  start?: unknown;
  default?: unknown;
  icon?: string;
  options?: [string, string][];
  group?: string;
  needed?: string[];
  forms?: string[][];
  item?: Shape;
  least?: number;
  most?: number;
}

export interface Stored {
  card: string;
  stamp: string;
  section: string;
  values: Record<string, unknown>;
  remarks: Record<string, string[]>;
  built_in_name: Record<string, string>;
}

export interface FormFault {
  path: string;
  text: string;
}

export interface Explanation {
  plans: Compared[];
  why: string;
  rows: string[][];
}

export interface Ability {
  number?: number;
  piece?: string;
  slot?: PrintedSlot;
  printed?: [number, number, number];
  has_target?: boolean;
  is_free_action?: boolean;
  is_past?: boolean;
  is_foreseen?: boolean;
  html: string;
  text: string;
}

export interface Turn {
  round: number;
  seat: number;
  start_seat: number;
  phase: "dawn" | "actions" | "choosing" | "deciding" | "over";
  used: number[];
  decision: Question | null;
}

export interface Player {
  coins: number;
  points: number;
  projected: number;
  workers: number;
  hand: number;
  shields: number;
  war_shields: number;
  tokens: Record<string, number>;
  pending: string[];
}

export interface Empire {
  civs: string[];
  leader: string | null;
  mains: string[];
  room: number;
  techs: string[];
  wonders: string[];
  innovation: string | null;
  copies: [string, number][];
  reserved: string[];
  spent: Spent[];
  wars_won: number;
  wars_lost: number;
}

export interface Compared {
  title: string;
  steps: string[];
  is_best: boolean;
}

export interface PrintedSlot {
  colour: string;
  workers: number;
  price: number;
}

export interface Question {
  card: string;
  ability: number;
  operation: number;
}
