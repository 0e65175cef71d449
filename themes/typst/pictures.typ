// Pictures. Each comes with its `path`, its description, and the `width` or `height` that it would like.
#import "base.typ": *
#import "columns.typ": across, stretch
#import "text.typ": small

// The size at which an image is shown, within some room. Typst counts a point for a pixel, and a browser three quarters.
#let fitted(data, room, width, height) = {
  let own = measure(image(data))
  let given(length, whole) = if type(length) == ratio { length * whole } else { length }
  let scale = if width != auto { given(width, room.width) / own.width } else if height != auto {
    given(height, room.height) / own.height
  } else { 0.75 }
  scale = calc.min(scale, room.width / own.width, room.height / own.height)
  (width: own.width * scale, height: own.height * scale)
}

// An image within a line, a cell or a card. An empty file is one that Typst could not read.
#let picture(path, alt, width: auto, height: auto) = {
  let data = read(path, encoding: none)
  if data.len() == 0 { return small(emph[\[#if alt == "" { word("picture") } else { alt }\]]) }
  box(layout(room => {
    let within = (width: room.width, height: calc.min(room.height, text-area().height * 0.8))
    image(data, alt: if alt != "" { alt }, ..fitted(data, within, width, height))
  }))
}

// An image that is a paragraph by itself. A broad one goes across the page.
#let illustration(path, alt, width: auto, height: auto) = context {
  let (data, area) = (read(path, encoding: none), text-area())
  let shown = align(center, picture(path, alt, width: width, height: height))
  let size = if data.len() > 0 and type(width) != ratio { fitted(data, area, width, height) }
  if page.columns > 1 and size != none and size.width > area.column * 1.4 and size.width > size.height {
    across(auto, shown)
  } else { stretch(block(width: 100%, shown)) }
}

// The picture at the top of a card, when no text stands beside it.
#let portrait(shown) = stretch(sticky: true, block(width: 100%, sticky: true, spacing: 0.65em, align(center, shown)))

// Parts a text where a line may end. Each run has its `body`, and says whether its paragraph `goes-on`.
#let runs(body) = {
  let (found, run) = ((), [])
  for piece in pieces(body) {
    run += piece
    let is-space = piece == [ ] or piece.func() == text and piece.text.ends-with(regex("\s"))
    if is-space or piece.func() in (parbreak, linebreak, list.item, enum.item) {
      if run not in ([ ], parbreak()) or found == () { found.push((body: run, goes-on: is-space)) } else {
        found.last() = (body: found.last().body + run, goes-on: found.last().goes-on and is-space)
      }
      run = []
    }
  }
  found + ((body: run, goes-on: false),)
}

// An image at the `left` or `right`, with as much of a text as fits beside it. The rest goes on below, at full width.
#let beside(side, path, alt, width: auto, height: auto, body) = layout(room => {
  let data = read(path, encoding: none)
  if data.len() == 0 { return picture(path, alt) + parbreak() + body }
  let most = (width: room.width * 0.42, height: text-area().height * 0.45)
  let size = fitted(data, most, if type(width) == ratio { width * room.width } else { width }, height)
  let (runs, narrow) = (runs(body), room.width - size.width - text.size)
  let first(count) = runs.slice(0, count).map(it => it.body).join()
  let tall(count) = measure(block(width: narrow, first(count))).height
  let count = most-that-fit(1, runs.len(), count => tall(count) <= size.height + line-height())
  // A block that starts beside the picture stays there, rather than leave a hole.
  if count < runs.len() and tall(count) < size.height - 2 * line-height() { count += 1 }
  let goes-on = runs.at(count - 1).goes-on
  let words = first(count) + if goes-on { linebreak(justify: par.justify) }
  let (cells, columns) = ((image(data, alt: if alt != "" { alt }, ..size), words), (size.width, 1fr))
  if (side == right) != settings.right-to-left { (cells, columns) = (cells.rev(), columns.rev()) }
  let below = if goes-on { par.leading } else { par.spacing }
  stretch(block(breakable: false, below: below, grid(columns: columns, column-gutter: 1em, ..cells)))
  runs.slice(count).map(it => it.body).join()
})
