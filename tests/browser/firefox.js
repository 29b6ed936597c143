// Drives the app in Firefox, and prints what it saw. Playwright cannot drive a stock Firefox.

const { launch } = require("puppeteer-core")

async function main([executablePath, url, picture]) {
  const browser = await launch({ browser: "firefox", executablePath })
  try {
    const page = await browser.newPage()
    const faults = []
    page.on("pageerror", (error) => faults.push(String(error)))
    await page.setViewport({ width: 1440, height: 900 })
    await page.goto(url)
    const find = async (selector) => {
      const inApp = (each) => window.Bokeh?.index.roots[0]?.shadow_el.querySelector(each)
      return (
        await page.waitForFunction(inApp, { polling: 100, timeout: 60_000 }, selector)
      ).asElement()
    }
    await find(".plots[aria-busy=false]")
    await (await find(".field-dungeon-rooms [type=text]")).click()
    await page.keyboard.type("23\n")
    await find("[data-text=dungeon-summary][title$='23 rooms']")
    await (await find(".plots[aria-busy=false] [data-child=heightmap]")).screenshot({
      path: picture,
    })
    console.log(JSON.stringify({ faults, link: await page.evaluate(() => location.hash) }))
  } finally {
    await browser.close()
  }
}

main(process.argv.slice(2))
