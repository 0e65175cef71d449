// Entries as cards to cut out.
#import "base.typ": *
#import "cards.typ": dotted
#import "tables.typ": set-table, table-title

#let poker = (width: 2.5in, height: 3.5in)
#let card-margin = 3.6mm
#let face-width = poker.width - 2 * card-margin

// Cards follow one another as the words of a paragraph do, with marks in the margins where the cuts go.
#let deck(body) = context {
  let (across, down) = (int((page.width - 10mm) / poker.width), int((page.height - 10mm) / poker.height))
  let (x, y) = ((page.width - across * poker.width) / 2, (page.height - down * poker.height) / 2)
  let marks = {
    set line(length: 4mm, stroke: 0.4pt)
    for cut in range(across + 1) {
      for from in (y - 5mm, page.height - y + 1mm) { place(top + left, line(start: (x + cut * poker.width, from), angle: 90deg)) }
    }
    for cut in range(down + 1) {
      for from in (x - 5mm, page.width - x + 1mm) { place(top + left, line(start: (from, y + cut * poker.height))) }
    }
  }
  let margin = (left: x, top: y, right: x - 0.1pt, bottom: y - 0.1pt)
  set page(columns: 1, margin: margin, header: none, footer: none, background: marks)
  set par(justify: false, leading: 0pt, spacing: 0pt)
  for card in body.children.filter(it => it not in ([ ], parbreak())) { card }
}

// A row at a time, so that a table can go on to another card.
#let deck-table(data) = {
  if data.caption != none { table-title(data.caption) }
  let rows = if data.rows == () { ((),) } else { data.rows }
  for (number, row) in rows.enumerate() {
    let (first, last) = (number == 0, number == rows.len() - 1)
    block(above: if first { 0.7em } else { 0pt }, below: if last { 0.7em } else { 0pt }, layout(room => {
      set-table(data, room.width, rows: (row,), header: first, shade: if first { 0 } else { number + int(data.header != ()) })
    }))
  }
}

#let card-text(size, body) = block(width: face-width, {
  set text(size: size, hyphenate: true)
  set par(leading: 0.5em, spacing: 0.75em)
  show heading: set text(size: size)
  body
})

// Returns the faces that hold a text: one in the largest type that fits, or else several.
#let faces(body, room) = {
  let fits(face) = measure(face).height <= room
  let whole = (8.5pt, 8pt, 7.5pt, 7pt, 6.5pt).map(size => card-text(size, body)).find(fits)
  if whole != none { return (whole,) }
  let (rest, found) = (pieces(body), ())
  while rest != () {
    let count = most-that-fit(1, calc.min(rest.len(), 1200), count => fits(card-text(7pt, rest.slice(0, count).join())))
    let face = card-text(7pt, rest.slice(0, count).join())
    found.push(if fits(face) { face } else { scale(x: auto, y: room, reflow: true, face) })
    rest = rest.slice(count)
    while rest != () and rest.first() in ([ ], parbreak()) { rest = rest.slice(1) }
  }
  found
}

#let deck-card(name: [], head: (), notes: (), stat-block: false, size: none, body) = context {
  let banner(name) = block(width: poker.width, fill: accent, inset: (x: card-margin, top: card-margin + 1pt, bottom: 6pt), spacing: 0pt, {
    set text(fill: white, size: 7.5pt)
    show text: set text(fill: white)
    show heading: set text(size: 11.5pt, weight: "bold")
    set par(leading: 0.4em)
    block(spacing: 0pt, name)
    if head != () { block(above: 5pt, emph(dotted(head))) }
  })
  let foot(more) = block(width: face-width, stroke: (top: hairline), inset: (top: 3.5pt), {
    set par(leading: 0.35em)
    text(size: 6pt, fill: muted, grid(columns: (1fr, 2.6em), align: (start, end), dotted(notes), more))
  })
  let room = poker.height - measure(banner(name)).height - measure(foot[]).height - card-margin - 13pt
  let all = faces(body, calc.max(room, 20pt))
  for (number, face) in all.enumerate() {
    box(..poker, stroke: 0.2pt + luma(80%), {
      banner(if number == 0 { name } else { text(size: 11.5pt, weight: "bold", pieces(name).first().body) })
      block(inset: (x: card-margin, top: 7pt), spacing: 0pt, face)
      place(bottom + center, dy: -card-margin, foot(if all.len() > 1 [#(number + 1)/#all.len()]))
    })
  }
}
