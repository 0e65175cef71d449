// The pages before the text: the cover, the title page and the credits.
#import "base.typ": *

#let front = settings.front
#let bare-page = page.with(columns: 1, header: none, footer: none)

// A picture of nearly the page's shape fills it. Any other is shown whole, since its lettering may reach its edges.
#let cover-page() = context {
  let data = read(settings.cover, encoding: none)
  if data.len() == 0 { return }
  let own = measure(image(data))
  let fills = calc.abs((own.width / own.height) / (page.width / page.height) - 1) < 0.1
  let fit = if fills { "cover" } else { "contain" }
  bare-page(margin: 0pt, fill: accent.darken(60%), image(data, width: 100%, height: 100%, fit: fit, alt: word("cover")))
}

#let title-words(colour, quiet) = {
  let size = calc.min(50pt, settings.sheet.width * 0.235pt) * calc.min(1, calc.sqrt(36 / calc.max(1, settings.title.clusters().len())))
  set align(center)
  set par(justify: false)
  set text(fill: quiet, hyphenate: false)
  show title: set text(size: size, weight: "regular", fill: colour)
  show title: set par(leading: 0.4em)
  v(2fr)
  title(settings.title)
  v(size * 0.55)
  flourish(55%, fill: colour)
  v(size * 0.35)
  block(width: 82%, text(size: if is-small { 1.2em } else { 1.4em }, emph(front.description)))
  v(1.5fr)
  block(text(size: 1.5em, front.by))
  v(1.5fr)
  for line in (front.with, front.version).filter(it => it != "") { block(capitals(size: 0.85em, fill: quiet, line)) }
}

// Who made the book and each of its bases, and on what terms.
#let credits() = {
  set par(justify: false)
  set text(size: 0.9em, hyphenate: false)
  for it in front.credits {
    block(above: 2.2em, sticky: true, text(size: 1.2em, fill: accent, strong(it.title)))
    for line in it.lines { par(line.split("\n").join(linebreak())) }
    if it.url != "" { par(link(it.url)) }
  }
}

// A book with no cover gets a title page that can stand for one. A printer takes the cover as a file of its own.
#let title-page() = {
  if settings.cover != "" { cover-page() }
  if settings.cover != "" or settings.print { bare-page(title-words(accent, ink)) } else {
    let pale = rgb("#fdf9ef")
    let inset = calc.min(22mm, settings.sheet.width * 0.14mm)
    let frame(inset, thickness) = place(center + horizon, rect(width: 100% - inset, height: 100% - inset, stroke: thickness + pale))
    bare-page(margin: 14%, fill: accent, background: frame(inset, 1.4pt) + frame(inset + 4mm, 0.4pt), title-words(pale, pale))
  }
}

// On paper it is the back of the title page, and so is there even if it is empty.
#let credits-page() = if front.credits != () or settings.print {
  bare-page(v(1fr) + block(width: calc.min(120, settings.sheet.width * 0.66) * 1mm, credits()))
}
