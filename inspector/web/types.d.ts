// What the server sends. Places are [x, y, z] in metres, and times are simulated seconds.

type Place = [number, number, number];
/** A rectangle on the ground: the least X and Z, and then the greatest. */
type Rect = [number, number, number, number];
type Control = "reflex" | "order" | "tactics" | "conversation" | "assignment" | "purpose" | "brain";
type BodyKind = "player" | "npc" | "prop" | "corpse" | "controller";

interface Hello {
  title: string;
  live: boolean;
  playable: boolean;
  cutOff: boolean;
  bounds: [Place, Place] | null;
  /** Each storey's height, and its share of the navmesh. */
  storeys: [number, number][];
  range: [number, number];
}

interface Clock {
  paused: boolean;
  speed: number;
}

interface Glance {
  control: Control | null;
  actions: string[];
  reflex: string | null;
  alarmed: boolean;
  suspicion: number;
  path: Place[];
  /** The far edges of the peripheral and the core cone. */
  cones: [Place[], Place[]] | null;
}

interface Figure {
  name: string;
  kind: BodyKind;
  at: Place;
  /** The way that the body faces, in degrees from +Z towards +X. */
  heading: number;
  radius: number;
  mind: Glance | null;
}

interface Obstacle {
  shape: { cuboid?: Place; cylinder?: { radius: number } };
  position: Place;
  yaw: number;
  blocks_movement: boolean;
}

interface Marks {
  speech: { name: string; text: string }[];
  /** `age` runs from 0 to 1. */
  sounds: { kind: string; at: Place; radius: number; age: number }[];
  /** A point with no score has failed a test. */
  queries: { name: string; points: [Place, number | null][] }[];
}

interface Chat {
  npc: string;
  said: { who: string; text: string; mine: boolean; generated: boolean }[];
  choices: string[];
  waiting: boolean;
}

type GameName = "town" | "manor" | "firefight" | "colony";

interface GameScreen {
  game: GameName;
  hero: {
    name: string;
    aiming: boolean;
    drawn: boolean;
    crouching: boolean;
    dead: boolean;
    health: number;
    /** The player's money and the inn's prices, in a game that has them. */
    purse: string | null;
    room: string | null;
    ale: string | null;
  };
  talk: { chat: Chat | null; near: string | null; language: string | null; notice: string | null };
  model: boolean;
}

/** A lamp has a `radius`, and a volume of light a `size`. */
interface Light {
  position: Place;
  facing: Place;
  radius: number | null;
  size: Place | null;
  brightness: number;
  is_on: boolean;
}

/** A step's name, and where the NPC believes its target to be. */
type PlanStep = [string, Place | null];

interface MapView {
  frame: number;
  time: number;
  hours: number;
  range: [number, number];
  clock: Clock | null;
  stats: { thought: number; deferred: number; allowed: number | null; millis: number; budget_millis: number | null };
  npcs: number;
  figures: Figure[];
  /** X and Z of each dot, when there are too many NPCs in view to draw each. */
  crowd: number[];
  obstacles: Obstacle[];
  /** A number that changes when the level's cells or chunks may have. */
  ground: number | null;
  links: { from: Place; to: Place; enabled: boolean }[];
  doors: { leaf: Obstacle; open: boolean }[];
  /** The world's light, if it isn't 1. */
  ambient: number | null;
  lights: Light[];
  /** The selected NPC's memories and plan. */
  beliefs: MemoryInfo[] | null;
  plan: PlanStep[] | null;
  /** The earliest time that the game can go back to, if it can. */
  rewind: { earliest: number } | null;
  marks: Marks;
  screen: GameScreen | null;
}

/** Corners are X and Z in turn. */
interface Scenery {
  layers: { height: number; solid: boolean; material: string; corners: number[] }[];
  walls: number[];
  polygons: { area: number; corners: number[] }[];
}

interface Found {
  name: string;
  kind: BodyKind;
  at?: Place;
  /** For one that isn't on the stage now, when it last acted. */
  time?: number;
}

interface Entry {
  id: string;
  time: number;
  kind: string;
  label: string;
  from: string;
  to: string | null;
  text: string;
}

interface Curve {
  of: string;
  input: string;
  range: [number, number];
  values: number[];
}

interface Rival {
  action: string;
  target: string | null;
  verdict: string;
  score: number | null;
  running: boolean;
  factors: { input: string; reading: number | null; value: number; curve: Curve | null }[];
}

interface Chain {
  steps: { entry: Entry; rivals: Rival[] }[];
  cut: boolean;
}

/** A node's depth, the named trees that begin at it, what it does, and how it stands. */
type TreeRow = [number, string, string, "running" | "succeeded" | "failed" | "true" | "false" | "idle"];

interface Alternative {
  path: string[];
  target?: string;
  is_running?: boolean;
  blockers?: { text: string }[];
}

interface Portrait {
  archetype: string;
  control: Control | null;
  purpose: string | null;
  tactic: string | null;
  weights: Record<string, number>;
  suspicions: [string, number, string][];
  memories: MemoryInfo[];
  deeds: MemoryInfo[];
  blackboard: [string, string][];
  facts: [string, string][];
  tree: TreeRow[];
  plan?: PlanStep[];
  alternatives?: Alternative[];
}

interface NpcView {
  portrait: Portrait | null;
  doing: string | null;
  why: Chain | null;
  /** The scores of a choice. With no time, they are the scores as they stand now. */
  scores: { time: number | null; rivals: Rival[] } | null;
  layers: string[];
  mail: Entry[];
  deeds: Entry[];
  searching: number | null;
}

interface Messages {
  rows: { entry: Entry; count: number }[];
  labels: string[];
  /** The time that the search has gone back to, if it isn't whole yet. */
  searching: number | null;
}

interface Overview {
  marks: [number, string][];
  /** The time, the intensity, its target and the number of enemies. */
  intensity: [number, number, number, number][];
  phases: [number, string][];
  lost: number;
  notices: string[];
  breakpoints: string[] | null;
  /** The record at which a breakpoint has paused the stage. */
  hit: Entry | null;
  reflex: { count: number; p50_ms: number; p95_ms: number };
}

interface LlmRequest {
  purpose: string;
  about: string;
  prompt: [string, string][];
  answer: string;
  rejected: string | null;
  error: string | null;
  latency_ms: number;
}

interface LlmView {
  status: {
    model: string;
    health: string;
    trouble: string | null;
    queue: number;
    waiting: string[];
    latency_ms: number;
    tokens_per_second: number;
    accepted: number;
    rejected: number;
  } | null;
  requests: { id: string; time: number; request: LlmRequest }[];
  /** The latest sentences of the model's replies. */
  spoken: Entry[];
  searching: number | null;
}

interface ContentResults {
  exhibits: { section: string; name: string; text: string; tags: [string, string][]; curves: Curve[] }[];
  total: number;
  categories: Record<string, string[]>;
}

/** Each page of the server, and its answer. */
interface Answers {
  hello: Hello;
  map: MapView;
  scenery: Scenery;
  find: Found[];
  npc: NpcView;
  why: Chain;
  messages: Messages;
  overview: Overview;
  llm: LlmView;
  content: ContentResults;
  clock: Clock;
  console: { text: string; failed: boolean };
  why_not: { text: string; failed: boolean };
  /** The frame that is gone back to. */
  rewind: number;
  play: boolean;
}

type Child = Node | string | null | false | undefined;

interface Panel {
  name: string;
  root: HTMLElement;
  wide?: boolean;
  /** Updates the panel. It is called a few times a second while the panel shows. */
  refresh?: () => Promise<void>;
}

interface MemoryInfo {
  what: string;
  position: Place;
  confidence: number;
  cause: string | null;
}
