// Every message between the browser and Python, by kind. A test compares them with Python's.

type Form = Record<string, string | number | boolean | null>
/** By name. `layers.d.ts` says what each holds. */
type LayerContents = Record<string, unknown>
type ChosenFile = { name: string; size: number }

/** To Python. */
interface Requests {
  camera: {
    sizes: Record<string, number[]>
    density: number
    box: Box | null
    paper: number[]
    has_gpu?: boolean
    afresh: boolean
  }
  shown: object
  closing: object

  speak: { wanted: string[] }
  revert: { name: string }
  set: { name: string; value: unknown; final: boolean; item?: number; entry?: number }
  list: { path: string; action: string; item?: number | null; of_kind?: string }
  link: { link: string; first: boolean; upload?: number | null }
  preset: { name: string }
  cut: object
  uncut: object
  reroll: { layer?: string }
  /** Takes back the drag that is under way. */
  abandon: object
  undo: object
  redo: object
  reset: object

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
  file: { upload: number; purpose: string; files: ChosenFile[]; control?: ControlName | null }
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
interface Replies {
  frame: {
    layers: LayerContents
    detail: "draft" | "sharp" | "full"
    is_last: boolean
    serial: number
    is_linked: boolean
  }
  show: { layers: LayerContents }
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

  "clear-tiles": { columns: number | null }
  "tiles-heading": { text: string }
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
  thumbnail: { name: string; content: ArrayBuffer }
}

type ControlName = { name: string; item: number | null }
type Item = [label: string, colour: string, kind: string, isOn: boolean]
/** What a control holds. */
type Value = string | number | boolean | null | Item[]
type Choice = [value: string | number, label: string]

/** What the browser needs to build a control, from `app/shell/controls.py`. */
interface Description {
  name: string
  /** "list", or the name of its template in `fields.html`. */
  kind: string
  title: string
  full_title: string
  unit: string
  summary: string
  tip: string
  /** The `data-heading` of its place in the sidebar. */
  heading: string
  /** The titles of the sidebar's sections that it lies in, outermost first. */
  folds: string[]
  in_recipe: boolean
  is_words: boolean
  /** Its unit is `scale.height` metres. */
  is_height: boolean
  /** For a length that scales with the map: the tile width at which `ends` and `step` hold. */
  usual_tile_width: number | null
  is_optional: boolean
  options: Choice[]
  /** The ends of its slider, and the limits of a typed value. */
  ends: [number, number]
  limits: [number | null, number | null]
  step: number
  /** Values to suggest for a sweep, with commas between. */
  tries: string
  /** For a list: the controls of an item, where a new item goes, and an upload that adds one. */
  item: Description[]
  adds: "first" | "last" | "on the map" | "by kind"
  upload: string
}

/** A parameter that the Explore tab can vary. */
type Variable = Pick<Description, "name" | "kind" | "full_title" | "tries"> & {
  /** It stays the same when its landform moves in the list, though its name does not. */
  id?: string
}

interface ControlState {
  /** The controls of each kind of landform in the recipe, and those that can be varied. */
  forms: Record<string, Description[]>
  variables: Variable[]
  values: Record<string, Value>
  hidden: string[]
  /** The controls of an override that show the value of the floor above. */
  inherited: string[]
  /** The paths that differ from the recipe that the app was started with. */
  changed: string[]
  /** For the items of each list: the words that find it, and whether it was changed. */
  findable: Record<string, [string, boolean][]>
  options: Record<string, Choice[]>
  /** For each list, the keys that its items keep wherever they move; and the selected one's. */
  keys: Record<string, (number | null)[]>
  maps_opened: number
  /** The name and unit of the user's own metrics, and those of the recipe's props and biomes. */
  metrics: [string, string][]
  is_sketching: boolean
  history: Record<"undo" | "redo", boolean>
}

type AnyRequest = { [Kind in keyof Requests]: { kind: Kind } & Requests[Kind] }[keyof Requests]
type AnyReply = { [Kind in keyof Replies]: { kind: Kind } & Replies[Kind] }[keyof Replies]
