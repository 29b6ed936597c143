// The types in this folder are global, so that no script needs to import them.

type Camera = import("../map/camera.js").Camera
type Controls = import("../controls/controls.js").Controls
type MapView = import("../map/map_view.js").MapView
type Page = import("../shell/page.js").Page
type Throttle = import("../shell/connection.js").Throttle
type Uploads = import("../files/uploads.js").Uploads

type Point = [x: number, y: number]
type Box = [left: number, top: number, right: number, bottom: number]
/** In metres east, south and up. */
type Point3 = [x: number, y: number, z: number]
/** From a point on the ground to a pixel, unless it is behind the camera. */
type ProjectGround = (at: Point) => Point | null

/** How a map is seen, flat or in 3D. */
interface Projection {
  /** To a pixel, unless the point is behind the camera. */
  project(at: Point3): Point | null
  /** Whether land is in the way. Only the 3D view has this. */
  hides?(at: Point3): boolean
  /** The pixels of a flat map's first and last corners. */
  corners?: [Point, Point] | null
}

/** The type of element that a selector finds, going by its last tag name. */
type ElementOf<Selector> = Selector extends `${infer First}, ${infer Rest}`
  ? ElementOf<First> | ElementOf<Rest>
  : Selector extends `${string} ${infer Rest}`
    ? ElementOf<Rest>
    : ElementNamed<Before<Before<Before<Before<Selector, "[">, ".">, "#">, ":">>
type Before<Text, Mark extends string> = Text extends `${infer Head}${Mark}${string}` ? Head : Text
type ElementNamed<Tag> = Tag extends keyof HTMLElementTagNameMap
  ? HTMLElementTagNameMap[Tag]
  : Tag extends keyof SVGElementTagNameMap
    ? SVGElementTagNameMap[Tag]
    : HTMLElement
