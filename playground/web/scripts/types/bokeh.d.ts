// The parts of Panel's and Bokeh's objects that the scripts use. Neither's own types are installed.

/** What Panel gives to `render`. */
type RenderContext = { model: ComponentModel; view: ComponentView; el: HTMLElement }

/** The parameters of `AppComponent`, and the channel to it. */
interface ComponentModel {
  markup: string
  controls: string
  owns_page: boolean
  largest_files: Record<string, number>
  get_child(name: string): HTMLElement
  send_msg(message: object): void
  on(event: "markup" | "remove", callback: () => void): void
  on(event: "msg:custom", callback: (reply: AnyReply) => void): void
}

interface ComponentView {
  model: {
    references(): Set<{ name: string }>
    document: { on_event(event: "connection_lost", callback: () => void): void }
  }
  owner: { find_one(plot: Plot): { canvas_view?: { events_el: HTMLElement } } | null }
  invalidate_layout(): void
}

interface PlotRange {
  start: number
  end: number
  change: { connect(callback: () => void): void }
  setv(ends: { start: number; end: number }): void
}

type PlotEvents = Record<
  "tap" | "doubletap" | "mousemove" | "mouseleave",
  { x: number; y: number }
> & {
  selectiongeometry: { geometry: { x0: number; x1: number; y0: number; y1: number } }
}

interface Plot {
  name: string
  x_range: PlotRange
  y_range: PlotRange
  toolbar: { tools: { type: string; active: boolean }[] }
  document: { event_manager: { subscribed_models: Set<Plot> } }
  on_event<Kind extends keyof PlotEvents>(
    kind: Kind,
    callback: { execute(event: PlotEvents[Kind]): void },
  ): void
}

/** The scripts read only these columns, and only from sources that have them. */
interface DataSource {
  data: { x: number[]; y: number[]; kind: string[] }
}

/** The type of the model that Python gave this name. */
type ModelNamed<Name> = Name extends "heightmap" | "scatter" | "pinned" | "dungeon"
  ? Plot
  : Name extends "distances"
    ? { text_font_size: { value: string } }
    : DataSource
