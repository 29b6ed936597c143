// Light or dark: the last theme chosen, or until one is, JupyterLab's or the system's.

/** @param {Page} page @param {() => void} onChange */
export function watchTheme(page, onChange) {
  const { style } = page.root
  const system = matchMedia("(prefers-color-scheme: dark)")
  const show = () => {
    const inLab = { true: "light", false: "dark" }[document.body.dataset.jpThemeLight ?? ""]
    style.colorScheme = localStorage.playgroundTheme ?? inLab ?? (system.matches ? "dark" : "light")
    onChange()
  }
  system.onchange = show
  page.find(".theme").onclick = () => {
    localStorage.playgroundTheme = style.colorScheme === "dark" ? "light" : "dark"
    show()
  }
  show()
}
