// The book's settings, its colours, and the measures of the page.

#let settings = json("book.json")

// One of the words that are added to the book's own, with a value in the place of its "{}".
#let word(name, ..value) = settings.words.at(name).split("{}").join(value.pos().at(0, default: none))

// The side at which lines start.
#let start-side = if settings.right-to-left { "right" } else { "left" }

#let accent = rgb(settings.accent)
// On a press, small type needs one ink.
#let ink = if settings.print { luma(0%) } else { rgb("#1f1c18") }
#let muted = if settings.print { luma(32%) } else { rgb("#635c52") }
#let link-colour = if settings.print { ink } else { accent }
#let tint = color.mix((accent, 8%), (rgb("#fffdf8"), 92%), space: rgb)
#let hairline = 0.45pt + color.mix((accent, 40%), (white, 60%), space: rgb)

#let is-small = settings.sheet.width < 190

// Small, spaced capitals. They are real ones, so that every font and script has them.
#let capitals(body, size: 0.7em, fill: accent) = text(size: size, fill: fill, tracking: 0.07em, weight: "semibold", upper(body))

#let diamond(size, fill: accent) = box(polygon(fill: fill, (size / 2, 0pt), (size, size / 2), (size / 2, size), (0pt, size / 2)))

#let flourish(width, fill: accent) = {
  let rule = line(length: 100%, stroke: 0.6pt + fill)
  let gems = (diamond(3.5pt, fill: fill), diamond(6.5pt, fill: fill), diamond(3.5pt, fill: fill))
  pdf.artifact(block(width: width, grid(columns: (1fr, auto, auto, auto, 1fr), align: horizon, gutter: 4pt, rule, ..gems, rule)))
}

// The room inside the margins, and the width of one column of it. `left` has the left margins of an even and of an odd page.
// It needs a context.
#let text-area() = {
  let (width, height) = if page.flipped { (page.height, page.width) } else { (page.width, page.height) }
  let margin(whole, ..sides) = {
    let given = page.margin
    if type(given) == dictionary { given = sides.pos().map(side => given.at(side, default: none)).find(it => it != none) }
    if given in (auto, none) { return calc.min(width, height) * 2.5 / 21 }
    (given + 0% + 0pt).length.to-absolute() + (given + 0% + 0pt).ratio * whole
  }
  let across = width - margin(width, "inside", "left") - margin(width, "outside", "right")
  let gutter = columns.gutter.length.to-absolute() + columns.gutter.ratio * across
  let left = (margin(width, "outside", "left"), margin(width, "inside", "left"))
  (
    left: if settings.right-to-left { left.rev() } else { left },
    top: margin(height, "top"),
    width: across,
    height: height - margin(height, "top") - margin(height, "bottom"),
    column: (across - gutter * (page.columns - 1)) / page.columns,
    gutter: gutter,
  )
}

// From one line of text to the next. It needs a context.
#let line-height() = (0.66em + par.leading).to-absolute()

// The share of a column's height that so many letters would take. To measure a thing is to set it twice, which a long book
// cannot afford. It needs a context.
#let share-of-column(size) = {
  let area = text-area()
  if size == none { float.inf } else { size * 0.45 * (text.size / area.column) * (line-height() / area.height) }
}

// About how many Latin letters some content is as wide as. What ends a line counts for more than any line holds.
#let letters(body) = {
  if body.func() in (linebreak, parbreak, list.item, enum.item, block) { return 1000 }
  if body.has("text") { return calc.max(body.text.clusters().len(), body.text.len() * 2 / 3) }
  if body.has("children") { return body.children.map(letters).sum(default: 0) }
  if body.func() == box { 5 } else if body.has("child") { letters(body.child) } else if body.has("body") { letters(body.body) } else { 1 }
}

// The smallest pieces of some content, between which it may be parted.
#let pieces(body) = if body.func() == [].func() { body.children.map(pieces).flatten() } else if body.func() == text {
  body.text.matches(regex("\S+\s*|\s+")).map(word => text(word.text))
} else { (body,) }

// The greatest count from `fewest` to `most` that fits, or else `fewest`.
#let most-that-fit(fewest, most, fits) = {
  while fewest < most {
    let count = calc.div-euclid(fewest + most + 1, 2)
    if fits(count) { fewest = count } else { most = count - 1 }
  }
  fewest
}

#let page-of(target) = context str(query(target).map(it => it.location().page()).at(0, default: 0))
