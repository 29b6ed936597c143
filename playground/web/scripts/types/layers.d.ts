// What the layers hold. Those that the markup names are shown by `shell/layers.js`, and any other
// layer that is not listed here fills the Bokeh data source of its name.

/** Those of one map in 3D. */
type LandLayers = {
  "3d-models": Models3D
  "3d-materials": Materials3D
  "3d-shape": Shape3D
  "3d-light": Light3D
  "3d-near": Near3D | null
}
type PinnedLayers = { [Name in keyof LandLayers as `pinned-${Name}`]: LandLayers[Name] }

interface Layers extends LandLayers, PinnedLayers {
  message: Status
  "no-dungeon": boolean
  comparing: boolean
  profiling: boolean
  "analysis-behind": boolean

  "map-bounds": Bounds
  "tile-width": number
  labels: Label[]
  kinds: [name: string, label: string, colour: string, isShown: boolean][]
  "drag-outline": { points: Point[]; moving: boolean[]; is_outline: boolean }

  "in-3d": boolean
  "on-foot": boolean
  "3d-pieces": Models3D
  "3d-floor": Floor3D | { refusal: string } | null

  "dungeon-bounds": Bounds
  /** `drawing` is SVG, and `width` is in tiles. */
  plan: { drawing: string; box: Box; width: number } | null
  walk: Walk | null
  floors: { floors: Floor[]; refusal: string } | null

  report: AnalysisReport
  "late-report": AnalysisReport
  match: Match | null
  "match-lights": { colours: number[][]; extent: Point }

  ranking: [slider: string, moved: string, change: string, size: number][]
  "import-form": { asked: string[]; usual: Record<string, number> }
}

/** `done` is the share of a job that is done. Some buttons are enabled only when it is `ready`. */
type Status = { text: string; problem?: boolean; done?: number | null; ready?: boolean }
/** `subject` changes when the plot shows another map or floor. Only endless land has a `reach`. */
type Bounds = {
  bounds: Box
  subject: unknown
  unit?: number
  zooms?: number[]
  reach?: number
  is_cut?: boolean
}
type Tint = { colour: string; fill: number; hatch?: number }
type ColourKey = [label: string, tint: Tint][]
type Legend = {
  colours: [at: number, colour: string][]
  ticks: [at: number, text: string][]
  swatches?: [text: string, colour: string][]
}

/** Rows of RGBA. */
type Pixels = Uint8Array<ArrayBuffer> & { shape: number[] }
/** A draft's picture is a JPEG. */
type Picture = { box: Box } & ({ jpeg: ArrayBuffer } | { pixels: Pixels })

type Floor = Record<"name" | "text" | "drawing", string> & {
  size: Point
  length: number
  difficulty: number
}

type AnalysisReport = {
  headline: string
  detail: string
  head: string[]
  rows: string[][]
  colours: string[]
  key: ColourKey
  is_running: boolean
  /** Equal for two reports on the same thing. */
  subject: string
}

/** A name, or a pin with its colours. */
type Label = {
  kind: string
  text: string
  at: Point3
  number?: number
  heading?: number
  colour?: string
  ink?: string
}

/** A floor to walk. Positions are indices into `tiles`. */
type Walk = {
  tiles: Uint8Array
  start: number
  goal: number
  keys: number[]
  /** The tiles of each locked door. */
  locks: number[][]
  shortest: number
  below: number | null
}

/** `film` has `fields` for each unit in each frame, with positions in metres. */
type Match = {
  film: Int16Array
  fields: string[]
  frames: number
  units: { player: number; kind: string; label: string }[]
  /** Each player's. */
  colours: string[]
  /** A row of the table for each side. Those of a team's players have no colour. */
  rows: { label: string; players: number[]; colour: string }[]
  posts: { at: Point; label: string; is_start: boolean }[]
  holders: Int8Array
  radius: number
  cells: { owners: Int8Array; columns: number[]; rows: number[] } | null
  spacing: number
  period: number
  history: number[][]
  result: string
}
