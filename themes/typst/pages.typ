// The page, its type and its headings.
#import "base.typ": *
#import "columns.typ": across

// Typst remembers what a function returns, so all pages share one list.
#let every(headings) = query(headings)

// The first of some headings that is on a page, or else the last one before it. It is found by halves, since Typst keeps
// a note of every heading whose page any page has asked for, and a large book would fill the memory with those.
#let heading-for(headings, number) = {
  let list = every(headings)
  let (low, high) = (0, list.len())
  while low < high {
    let middle = calc.quo(low + high, 2)
    if list.at(middle).location().page() < number { low = middle + 1 } else { high = middle }
  }
  if low == list.len() or list.at(low).location().page() > number { low -= 1 }
  if low >= 0 { (body: list.at(low).body, page: list.at(low).location().page()) }
}

// The chapter over a left page, and over a right one its first section or entry.
#let running-head() = context {
  let number = here().page()
  let chapter = heading-for(heading.where(level: 1, outlined: true), number)
  if chapter == none or chapter.page == number { return }
  let is-left = calc.even(number)
  let section = if not is-left { heading-for(heading.where(level: 2), number) }
  let in-chapter = section != none and section.page >= chapter.page
  let (outer, inner) = if in-chapter { (section.body, chapter.body) } else { (chapter.body, settings.title) }
  let sides = (capitals(outer, size: 7pt), text(size: 8.5pt, fill: muted, style: "italic", inner))
  set par(justify: false)
  block(width: 100%, stroke: (bottom: hairline), inset: (bottom: 5pt), (if is-left { sides } else { sides.rev() }).join(h(1fr)))
}

// A page's number is its place in the file, so that a viewer and the index agree.
#let folio() = context {
  let number = here().page()
  let (outer, inner) = if calc.even(number) { (start, end) } else { (end, start) }
  set par(justify: false, leading: 0.35em)
  let figure = align(outer, text(size: 9.5pt, weight: "semibold", fill: accent, str(number)))
  let notice = align(inner, text(size: 6pt, fill: muted, settings.notice))
  if calc.even(number) { grid(columns: (10mm, 1fr), figure, notice) } else { grid(columns: (1fr, 10mm), notice, figure) }
}

// The more pages a printed book has, the more of each is lost in its spine. It needs a context.
#let margins() = {
  let sheet = settings.sheet
  let inside = sheet.inside
  if settings.print {
    let pages = query(<last-page>).map(it => it.location().page()).at(0, default: settings.pages)
    inside = if pages <= 150 { 23 } else if pages <= 400 { 25.5 } else if pages <= 600 { 28.6 } else { 31.75 }
  }
  (inside: inside * 1mm, outside: (sheet.inside + sheet.outside - inside) * 1mm, top: sheet.top * 1mm, bottom: sheet.bottom * 1mm)
}

// A press prints pages in fours, and wants the last one for its own marks.
#let blank-pages() = {
  set page(header: none, footer: none, columns: 1)
  [#metadata(none)<first-blank>#box()]
  context for _ in range(calc.rem-euclid(-locate(<first-blank>).page(), 4)) { pagebreak() + box() }
  [#metadata(none)<last-page>]
}

#let fallback-font = "Libertinus Serif"

// Sets a text in the book's own fonts. Typst neither slants nor thickens a font, so one with no italic borrows it, and one
// with no bold gets an outline.
#let own-fonts(body) = {
  let (own, headings) = (settings.fonts.at("text", default: none), settings.fonts.at("headings", default: none))
  set text(font: if own == none { fallback-font } else { (own.family, fallback-font) })
  set text(weight: own.only-weight) if own != none and own.only-weight != 0
  show emph: set text(font: fallback-font) if own != none and not own.has-italic
  show strong: it => if own == none or own.has-bold { it } else { context text(stroke: 0.028em + text.fill, it) }
  show selector(heading).or(title): set text(font: (headings.family, fallback-font)) if headings != none
  // Typst would take another weight of the family from the text's fonts, or from the computer's.
  show: it => if headings == none or headings.only-weight == 0 { it } else {
    show selector(heading).or(title): it => { show text: set text(weight: headings.only-weight); it }
    it
  }
  body
}

#let book(body) = context {
  let sheet = settings.sheet
  set document(
    title: settings.title, author: settings.authors, date: none, description: if settings.description != "" { settings.description },
  )
  set page(
    width: sheet.width * 1mm, height: sheet.height * 1mm, margin: margins(), bleed: if settings.print { 0.125in } else { 0pt },
    columns: settings.columns, numbering: "1", header: running-head(), footer: folio(),
    header-ascent: if settings.print { 7mm } else { 38% }, footer-descent: if settings.print { 6mm } else { 30% },
  )
  set columns(gutter: sheet.gap * 1mm)
  let size = if settings.columns > 1 { if is-small or settings.columns > 2 { 9.5pt } else { 10pt } } else {
    if sheet.width < 150 { 9.5pt } else if is-small { 10.5pt } else { 11pt }
  }
  set text(size: size, fill: ink, lang: settings.language, region: settings.region, dir: if settings.right-to-left { rtl } else { ltr })
  show: own-fonts
  set par(justify: true, leading: 0.58em, spacing: 0.95em, justification-limits: (tracking: (min: -0.01em, max: 0.015em)))
  set list(marker: (text(fill: accent)[•], text(fill: accent)[–]), indent: 0.3em, body-indent: 0.55em, spacing: 0.72em)
  set enum(indent: 0.1em, body-indent: 0.5em, spacing: 0.72em)
  set strong(delta: 250)
  set highlight(fill: rgb("#fbeaa0"), extent: 0.5pt)
  set footnote.entry(separator: line(length: 30%, stroke: hairline), indent: 0pt)
  show raw.where(block: true): set block(width: 100%, fill: tint, inset: 0.7em)
  show raw.where(block: true): set par(justify: false)
  // The first time that Typst sets a book it knows of no label, and would leave a link's words out. Every line would then move.
  show link: it => if type(it.dest) == label { context if query(it.dest) == () { it.body } else { it } } else {
    if type(it.dest) == str and not settings.print { underline(stroke: hairline, offset: 1.8pt, it) } else { it }
  }

  show heading: set par(justify: false, leading: 0.42em)
  show heading: set text(size: 10.5pt, weight: "bold", hyphenate: false)
  show heading: set block(above: 14pt, below: 6.5pt)
  show heading.where(level: 1): set text(size: if is-small { 24pt } else { 31pt }, weight: "regular", fill: accent)
  show heading.where(level: 2): set text(size: 16pt, weight: "regular", fill: accent)
  show heading.where(level: 2): set block(above: 22pt, below: 9pt)
  show heading.where(level: 2, outlined: true): it => {
    block(width: 100%, stroke: (bottom: 0.8pt + accent), inset: (bottom: 5pt), sticky: true, it)
  }
  show heading.where(level: 3): set text(size: 12.5pt, weight: "semibold", fill: accent)
  show heading.where(level: 3): set block(above: 17pt, below: 7.5pt)
  show heading.where(level: 4, outlined: true): set text(size: 11pt)
  show heading.where(level: 5, outlined: true): set text(size: 10pt, style: "italic", fill: accent)
  show heading.where(level: 6, outlined: true): set text(size: 10pt, style: "italic")
  body
}

// Starts a page with a heading across its columns. A chapter's `number` is a number, and an appendix's a string.
#let chapter(number: none, title) = {
  pagebreak(weak: true)
  counter(footnote).update(0)
  across(top, clearance: 22pt, {
    set align(center)
    v(if settings.is-handout { 0mm } else if is-small { 3mm } else { 9mm })
    if number != none {
      block(spacing: 0pt, capitals(size: 9pt, fill: muted, word(if type(number) == str { "appendix" } else { "chapter" }, str(number))))
    }
    block(above: 13pt, below: 16pt, title)
    flourish(100%)
  })
}
