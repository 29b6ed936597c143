// What the 3D view is given. A thing is a row of `gl/lod.js`'s `ROW` numbers.

/** Rows of the surface's height and the water's depth, which is negative on land. */
type Mesh = Float32Array & { shape: number[] }

type Shape3D = {
  extent: Point
  /** Where its north-west corner lies, if it is a part of endless land. */
  origin?: Point
  wraps?: boolean
  heights: [lowest: number, median: number]
  mesh: Mesh
  things: Float32Array
  is_natural: boolean
  /** A draft for a browser with no graphics card. */
  is_rough?: boolean
}

type Light3D = {
  texture: Pixels
  sun: number[]
  darkness: number
  /** The tiles to outline, as `land_shaders.js` takes them. */
  grid?: number[] | null
  version?: string
}

/** Finer land round the camera. Only one that is close to the ground gets the optional parts. */
type Near3D = {
  /** If it crosses a wrapped map's seam, it starts west of 0. */
  box: Box
  mesh: Mesh
  texture: Pixels
  version?: string
  is_draft?: boolean
  things?: Float32Array
  /** As `render/ground_maps.py` describes them. */
  maps?: Pixels | { strip: ImageBitmap; layers: number }
  speeds?: Speeds
  /** Each one's x, y and number. */
  entrances?: number[][]
}

/** Each cell holds so many `step`s of metres a second. */
type Speeds = { cells: Pixels; corner: Point; cell: number; step: number }

/** A vertex is a position, a normal and a place in the picture. */
type Part3D = {
  vertices: Float32Array<ArrayBuffer>
  faces: Uint32Array<ArrayBuffer>
  picture: string
  is_cutout: boolean
  is_two_sided: boolean
  glows: "never" | "at night" | "always"
}
type Model3D = {
  number: number
  parts: Part3D[]
  far: Part3D[]
  radius: number
  top: number
  /** The lowest and highest corners of what stops a walker. */
  solid: number[][] | null
}
/** The pictures arrive as files, and `withBitmaps` decodes them. */
type Models3D = { models: Model3D[]; pictures: Record<string, ImageBitmap> }
type Materials3D = {
  pictures: Record<string, ImageBitmap>
  material_means: number[][]
  material_scales: number[][]
}

/** Keys, locks, secrets and torches are rows of its things. */
type Floor3D = Record<"start" | "onward" | "up", Point> & {
  entrance: number
  floor: number
  things: Float32Array
  speeds: Speeds
  down: Point[]
  keys: number[][]
  locks: number[][]
  secrets: number[]
  torches: number[]
  /** Where it lies on the app's plot, and the width of a cell in metres. */
  plot?: { subject: number; corner: Point; cell: number }
}
