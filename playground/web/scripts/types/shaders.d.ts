// `web/__init__.py` serves each shader as a module.
declare module "*.glsl" {
  const source: string
  export default source
}
