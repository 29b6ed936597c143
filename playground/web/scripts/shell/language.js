// The language menu. A choice is kept in a cookie, so that the next page is served in it.

const YEAR = 365 * 24 * 3600

/** @param {Page} page */
export function watchLanguages(page) {
  const { cookie } = page.find("#languages").dataset
  for (const button of page.findAll("#languages button")) {
    const { lang } = button
    button.textContent = new Intl.DisplayNames([lang], { type: "language" }).of(lang) ?? lang
    button.onclick = () => {
      // biome-ignore lint/suspicious/noDocumentCookie: the newer API needs HTTPS on a network.
      document.cookie = `${cookie}=${lang}; path=/; max-age=${YEAR}; samesite=lax`
      page.connection.send({ kind: "speak", wanted: [lang] })
    }
  }
  const chosen = document.cookie.match(`(?:^|; )${cookie}=([\\w-]+)`)?.slice(1) ?? []
  // A served page comes in the right language, but a notebook cannot know it until now.
  if (page.isFirst && !page.component.owns_page)
    page.connection.send({ kind: "speak", wanted: [...chosen, ...navigator.languages] })
}
