// The last theme chosen; until one is, JupyterLab's or the system's.
export function watchTheme(app, button, onChange) {
  const system = matchMedia("(prefers-color-scheme: dark)")
  const show = () => {
    const inLab = { true: "light", false: "dark" }[document.body.dataset.jpThemeLight]
    app.style.colorScheme =
      localStorage.playgroundTheme ?? inLab ?? (system.matches ? "dark" : "light")
    onChange()
  }
  system.onchange = show
  button.onclick = () => {
    localStorage.playgroundTheme = app.style.colorScheme === "dark" ? "light" : "dark"
    show()
  }
  show()
}
