// Every message between the browser and Python, by kind. A test holds these against Python's.

export type Point = [number, number]
/** Left, top, right and bottom. */
export type Box = [number, number, number, number]
export type Form = Record<string, string | number | boolean | null>
export type Layers = Record<string, unknown>

/** A draft's is a JPEG, and a full one's rows of RGBA. */
export type Picture = {
  box: Box
  jpeg?: ArrayBuffer
  pixels?: Uint8Array<ArrayBuffer> & { shape: number[] }
}

/** A name, or a pin with its colours. `at` is metres east, south and up. */
export type Label = {
  kind: string
  text: string
  at: number[]
  number?: number
  heading?: number
  colour?: string
  ink?: string
}

/** A floor to walk. Places are indices of tiles. */
export type Walk = {
  tiles: Uint8Array
  start: number
  goal: number
  keys: number[]
  /** The tiles of each locked door. */
  locks: number[][]
  shortest: number
  below: number | null
}

/** A match to watch. `film` has `fields` for each unit in each frame, and places are in metres. */
export type Match = {
  film: Int16Array
  fields: string[]
  frames: number
  units: { player: number; kind: string; label: string }[]
  players: { colour: string; label: string }[]
  posts: { at: Point; label: string; is_start: boolean }[]
  holders: Int8Array
  radius: number
  cells: { owners: Int8Array; columns: number[]; rows: number[] } | null
  spacing: number
  period: number
  history: number[][]
  result: string
}

type ChosenFile = { name: string; size: number }

/** To Python. */
export interface Requests {
  camera: {
    sizes: Record<string, number[]>
    density: number
    box: Box | null
    paper: number[]
    afresh: boolean
  }
  shown: object
  closing: object

  speak: { wanted: string[] }
  revert: { name: string }
  set: { name: string; value: unknown; final: boolean; item?: number; entry?: number }
  list: { path: string; action: string; item?: number }
  link: { link: string; first: boolean; upload?: number }
  preset: { name: string }
  reroll: { layer?: string }
  undo: object
  redo: object
  reset: object
  "remove-picture": object

  hover: { x: number; y: number }
  click: { plot: string; x: number; y: number }
  select: { box: Box }
  clear: object
  toggle: { name: string }
  paint: { points: Point[]; first: boolean; final: boolean }
  unpaint: object
  /** With no points, it finishes the shape that is being drawn. */
  edit: { points: Point[]; first: boolean; final: boolean }
  delete: { x: number; y: number }
  undraw: object
  rename: { place: string; number: number; name: string }
  marker: { points: Point[]; first: boolean; final: boolean; repeated: boolean }
  unplace: { what: string }
  profile: { points: Point[]; first: boolean; final: boolean }

  piece: { upload: number; content: ArrayBuffer }
  file: { upload: number; purpose: string; files: ChosenFile[] }
  apply: { upload: number }
  preview: { form: Form }
  "use-heightmap": { upload: number; form: Form }
  "drop-heightmap": object
  download: { what: string }
  export: { form: Form }
  "cancel-export": object
  picture: { form: Form; names: Form[]; upload: number | null }
  "cancel-picture": object

  playtest: object
  "stop-playtest": object
  ask: { question: string; form: Record<string, unknown> }
  cancel: object
  "sweep-csv": object
  "open-tile": { number: number }
  favour: { number: number }
  identify: { number: number; link: string }
  quality: object
  presets: object
}

/** From Python. */
export interface Replies {
  frame: { layers: Layers; draft: boolean; is_last: boolean; serial: number; is_linked: boolean }
  show: { layers: Layers }
  /** A `ControlState`. Bokeh would take several milliseconds to encode it. */
  state: { serial: number; json: string }
  refused: { entry: number; text: string }
  progress: { text: string }
  readout: { text: string }
  address: { link: string; serial: number }

  piece: { file: number; content: ArrayBuffer }
  download: { file: number; name: string }
  keep: { file: number; key: string }
  prepared: { upload: number; purpose: string }
  importing: { name: string; is_raw: boolean }

  wall: { columns: number | null }
  "wall-heading": { text: string }
  "refused-tile": { lines: string[] }
  tile: {
    number: number
    lines: string[]
    content: ArrayBuffer
    subject: string
    fingerprint: string
  }
  favourite: { number: number; link: string }
  identified: { number: number; fingerprint: string }
  presets: { labels: [string, string][] }
  thumbnail: { name: string; content: ArrayBuffer }
}

export interface ControlState {
  values: Record<string, unknown>
  hidden: string[]
  /** The controls of an override that show the value of the floor above. */
  inherited: string[]
  /** The paths that differ from the recipe that the app was started with. */
  changed: string[]
  options: Record<string, [unknown, string][]>
  /** For each list, the keys that its items keep wherever they move; and the selected feature's. */
  keys: Record<string, (number | null)[]>
  maps_opened: number
  /** The name and unit of each metric of the recipe's own props and biomes. */
  metrics: [string, string][]
  is_sketching: boolean
  history: Record<"undo" | "redo", boolean>
}

export type Request = { [Kind in keyof Requests]: { kind: Kind } & Requests[Kind] }[keyof Requests]
export type Handlers = { [Kind in keyof Replies]: (content: Replies[Kind]) => void }
