// Entries. A card has its `name` as a heading, the values of its `head`, and `notes`, of which the first is its kind.
#import "base.typ": *
#import "columns.typ": stretch

#let dotted(parts) = parts.join[~· ]

// Values side by side, each under its label. Each argument is a label and a value.
#let stats(..pairs) = block(width: 100%, fill: tint, inset: (x: 0.6em, y: 0.55em), above: 0.5em, below: 0.7em, sticky: true, {
  set par(justify: false, leading: 0.75em)
  let cell((label, value)) = {
    set par(leading: 0.42em)
    capitals(size: 0.6em, label) + linebreak() + text(0.92em, value)
  }
  let (cells, wrapped) = (pairs.pos().map(cell), pairs.pos().map(pair => box(cell(pair))).join(h(1.2em, weak: true) + sym.zws))
  if cells.len() == 1 {
    let (label, value) = pairs.at(0)
    capitals(size: 0.6em, label) + h(0.6em) + text(0.92em, value)
  } else if cells.len() <= 4 { wrapped } else {
    let need = pairs.pos().map(((label, value)) => 0.4em + calc.max(0.46em * letters(label), 0.42em * letters(value))).sum()
    layout(room => if need.to-absolute() < room.width { grid(columns: cells.len(), column-gutter: 1fr, ..cells) } else { wrapped })
  }
})

#let stat-label(body) = text(fill: accent, weight: "bold", body)

// Values on lines that their labels run into.
#let run-in(..pairs) = block(above: 0.8em, below: 1em, {
  set par(justify: false, leading: 0.5em, spacing: 0.66em)
  for (label, value) in pairs.pos() [#stat-label(label) #value#parbreak()]
})

#let stat-line(body) = block(width: 100%, fill: tint, inset: 0.55em, spacing: 0.65em, sticky: true, {
  set par(justify: false)
  text(size: 0.92em, weight: "semibold", body)
})

// The entries that a stat block names, each with its own chief values.
#let carried(..entries) = for (number, entry) in entries.pos().enumerate(start: 1) {
  let below = if number < entries.pos().len() { 0.66em } else { 1em }
  block(inset: ((start-side): 0.8em), above: 0.66em, below: below, breakable: false, entry)
}

#let carried-label(body) = block(sticky: true, below: 0.66em, stat-label(body))

#let waiver(body) = block(text(size: 0.86em, fill: muted, body))

#let group-heading(level, body) = {
  show heading: set text(size: 8pt)
  let words = heading(level: level, outlined: false, bookmarked: false, capitals(size: 1em, body))
  block(width: 100%, stroke: (bottom: hairline), inset: (bottom: 0.35em), above: 1.3em, below: 0.7em, sticky: true, words)
}

// A short card stays whole. A long one may go on in the next column, since it would leave too large a gap.
#let card(name: [], head: (), notes: (), stat-block: false, size: none, body) = {
  let top = context {
    show heading: set text(size: if stat-block { 14pt } else { 11.5pt }, weight: "bold", fill: if stat-block { accent } else { ink })
    show heading: set block(spacing: 0pt)
    set par(justify: false, leading: 0.45em)
    let values = text(size: 0.92em, style: "italic", fill: if stat-block { muted } else { accent }, dotted(head))
    if head == () { name } else if stat-block or 6.2pt * letters(name) + 0.42 * text.size * letters(values) > text-area().column - 12pt {
      name + block(above: 0.55em, values)
    } else { grid(columns: (1fr, auto), align: bottom, name, values) }
  }
  let whole = {
    set par(spacing: 0.92em)
    block(sticky: true, below: 0.65em, top)
    body
    if notes.len() > 1 { block(above: 0.7em, par(justify: false, leading: 0.4em, text(size: 0.74em, fill: muted, dotted(notes)))) }
  }
  let style = if stat-block { (spacing: 1.6em, inset: 0.85em, stroke: hairline, fill: rgb("#fffdf8")) } else {
    (above: 1.15em, below: 1.3em, inset: (top: 0.75em), stroke: (top: hairline))
  }
  context {
    let is-long = share-of-column(size) > 0.4
    // A stat block's heavy rules mark its start and its end, and not where it is split.
    let rule(dy) = place(dx: -0.85em, dy: dy, line(length: 100% + 1.7em, stroke: 1.8pt + accent))
    let inner = if stat-block { rule(-0.85em) + block(width: 100%, spacing: 0pt, text(size: 0.94em, whole)) + rule(0.85em) } else { whole }
    let framed = block(width: 100%, breakable: is-long, ..style, inner)
    stretch(waste: if is-long { 5 }, framed)
  }
}
