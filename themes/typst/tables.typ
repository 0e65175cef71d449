// A table is a dictionary: its `header` cells; its `rows`, each an array of cells, with those that a cell spans as one;
// its `size` in letters; and for each column the ems that its longest word and its longer lines need.
#import "base.typ": *
#import "columns.typ": across, stretch
#import "text.typ": on-page

#let table-size = 0.88
#let padding = 0.45

// What each column needs in ems: at the least, to read easily, and to be at its best.
#let needs(data) = (line => 0, line => calc.clamp(2.1 * calc.sqrt(line), 7, 15), line => line).map(limit => {
  data.words.zip(data.lines).map(((word, line)) => calc.max(calc.min(word, 16), calc.min(line, limit(line)), 0.5) + 2 * padding)
})

// A table whose rows are whole paragraphs is easier to read row by row.
#let is-prose(data) = {
  let count = data.lines.len()
  count > 2 and data.lines.sum() > 210 and (data.header, ..data.rows).all(row => row.len() == count)
}

#let is-wide(data) = {
  let need = needs(data).at(1).sum() * table-size * text.size
  data.may-float and page.columns > 1 and not is-prose(data) and need > text-area().column * 1.1
}

// Shares some ems between the columns, as a browser would.
#let shares(data, room) = {
  let (least, easy, best) = needs(data)
  let (from, to) = if room < easy.sum() { (least, easy) } else { (easy, best) }
  let part = calc.clamp((room - from.sum()) / calc.max(to.sum() - from.sum(), 0.01), 0, 1)
  from.zip(to).map(((low, high)) => (low + (high - low) * part) * 1fr)
}

// Sets some of a table's rows at a width, in smaller type if the words would not fit. It needs a context.
#let set-table(data, width, rows: auto, header: true, shade: 0) = {
  let room = width / (table-size * text.size)
  let (rows, header) = (if rows == auto { data.rows } else { rows }, if header { data.header } else { () })
  set text(size: table-size * calc.min(1, room / needs(data).first().sum()) * 1em)
  set par(justify: false, leading: 0.48em)
  set table.cell(breakable: false)
  let heads(cell) = {
    let (body, ..style) = if cell.func() == table.cell { cell.fields() } else { (body: cell) }
    table.cell(..style, fill: accent, text(fill: white, weight: "semibold", { show text: set text(fill: white); body }))
  }
  table(
    columns: shares(data, room), align: start, stroke: none, inset: (x: padding * 1em, y: 0.42em),
    fill: (_, y) => if calc.even(y + shade) { tint },
    ..if header != () { (table.header(..header.map(heads)),) },
    ..rows.flatten(),
  )
}

#let title-of(data) = if data.caption == none { data.title } else { data.caption }
#let table-title(title) = block(sticky: true, below: 0.6em, text(weight: "semibold", fill: accent, title))

#let row-by-row(data) = for row in data.rows {
  let ((_, name), ..rest) = data.header.zip(row).map(pair => pair.map(cell => if cell.func() == table.cell { cell.body } else { cell }))
  block(width: 100%, above: 1.4em, below: 0.7em, inset: (top: 0.75em), stroke: (top: hairline), sticky: true, {
    text(size: 1.15em, weight: "bold", name)
  })
  for (label, value) in rest.filter(((_, value)) => value != []) { block(spacing: 0.8em)[#capitals(label)#h(0.5em)#value] }
}

// Sets a table where it stands, or else says where it has gone.
#let column-table(data) = context if is-prose(data) {
  if data.caption != none { table-title(data.caption) }
  row-by-row(data)
} else if is-wide(data) {
  let words = word(if data.caption == none { "see-table" } else { "see" }, text(fill: link-colour, title-of(data)))
  block(emph(link(data.label, words)) + on-page(data.label) + [.])
} else {
  // Only a table that is short of room needs to know how much a card or a box has left it.
  let column = text-area().column
  let is-tight = not data.may-float or needs(data).first().sum() * table-size * text.size > column * 0.8
  let rows = if is-tight { layout(room => set-table(data, room.width)) } else { set-table(data, column) }
  let is-long = share-of-column(data.size) > 0.25
  stretch(waste: if is-long { 5 }, block(spacing: 1.15em, breakable: is-long, stroke: (bottom: hairline), {
    if data.caption != none { table-title(data.caption) }
    rows
  }))
}

// Sets a table across the page if it needs that. What floats cannot break, so a long one floats a page of rows at a time.
#let wide-table(data) = context if is-wide(data) {
  let area = text-area()
  let height(..part) = measure(set-table(data, area.width, ..part), width: area.width).height
  let title = title-of(data)
  let room = area.height - 3 * text.size - height(rows: ())
  let (parts, used) = (((),), 0pt)
  // A row that is sure to take one line is not measured.
  let widths = shares(data, area.width / (table-size * text.size))
  let widths = widths.map(it => it / widths.sum() * (area.width / (table-size * text.size)) - 2 * padding)
  let is-line(row) = data.size != none and row.len() == widths.len() and row.zip(widths).all(((it, ems)) => 0.55 * letters(it) < ems)
  let line = height(rows: (([x],),), header: false)
  let heights = data.rows.map(row => if is-line(row) { line } else { height(rows: (row,), header: false) })
  if heights.any(it => it > room) {
    return page(columns: 1)[#table-title(title)#data.label#set-table(data, area.width)]
  }
  for (row, tall) in data.rows.zip(heights) {
    if used + tall > room { (parts, used) = (parts + ((),), 0pt) }
    parts.last().push(row)
    used += tall
  }
  // Left to itself, a table in a chapter's first column would stand above the chapter's first words.
  for (number, rows) in parts.enumerate() {
    across(if parts.len() > 1 { top } else if data.is-early { bottom } else { auto }, {
      if number == 0 [#table-title(title)#data.label] else { table-title(word("continued", title)) }
      block(stroke: (bottom: hairline), set-table(data, area.width, rows: rows))
    })
  }
}
