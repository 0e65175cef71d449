// Evens the columns on a chapter's last page, which Typst does not do by itself.
//
// Typst sets a book several times, and each time can ask where things stood the time before. The first time, the text fills
// one column after another. From that we work out how short the columns can be, and take up the rest of the page with a spacer.
#import "base.typ": *

// Marks a block that breaks worse than plain text. A break within it wastes `waste` lines, and none may fall there if that
// is `none`. A `sticky` one keeps to what follows it.
#let stretch(waste: none, sticky: false, ..more, body) = {
  [#metadata((waste: waste, sticky: sticky, ..more.named()))<stretch>]
  body
  place[#metadata(none)<stretch>]
}

// Floats something across the columns, at the `top`, at the `bottom`, or at whichever is nearer if `side` is `auto`.
#let across(side, clearance: 1.8em, body) = context place(
  side, scope: "parent", float: true, clearance: clearance,
  block(width: 100%, stretch(clearance: clearance.to-absolute(), block(width: 100%, spacing: 0pt, body))),
)

// What a selector finds since the last chapter ended.
#let in-chapter(what) = {
  let (so-far, end) = (selector(what).before(here()), query(selector(<chapter-end>).before(here())).at(-1, default: none))
  query(if end == none { so-far } else { so-far.after(end.location()) })
}

// The stretches that end on a page or later, each with its `start` and `end` as positions.
#let stretches(number) = {
  let (open, found) = ((), ())
  for mark in in-chapter(<stretch>) {
    if mark.value != none { open.push(mark) } else {
      let start = open.pop()
      if mark.location().page() >= number {
        found.push((..start.value, start: start.location().position(), end: mark.location().position()))
      }
    }
  }
  found
}

// Where the columns of a page start and end, between its floats.
#let between(floats) = {
  let area = text-area()
  let (top, bottom) = (area.top, area.top + area.height)
  for it in floats.sorted(key: it => it.start.y) {
    if it.start.y < top + 1pt { top = it.end.y + it.clearance } else { bottom = calc.min(bottom, it.start.y - it.clearance) }
  }
  (top, bottom)
}

// How much of a text, taken as one long column, is sure to be set in a column that reaches to `limit`.
#let sure-to-fit(limit, spans, line) = {
  let at(y) = spans.filter(it => it.from + 1pt < y and y < it.to - 1pt)
  let whole(y) = at(y).find(it => it.waste == none)
  let cut = limit
  while whole(cut) != none { cut = whole(cut).from }
  cut - line * calc.max(if cut == limit { 2 } else { 0 }, ..at(cut).map(it => it.waste))
}

// The height of the spacer for the page that we are on, or 0pt if it is best left alone.
#let spare-height() = {
  let (area, line, end) = (text-area(), line-height(), here().position())
  let found = stretches(end.page)
  let floats = found.filter(it => "clearance" in it)
  if floats.any(it => it.end.page > end.page) { return 0pt }
  let (top, bottom) = between(floats)
  let depth(position) = if position.page < end.page { 0pt } else {
    let column = calc.floor((position.x - area.left.at(calc.rem(end.page, 2))) / (area.column + area.gutter) + 0.3)
    (if settings.right-to-left { page.columns - 1 - column } else { column }) * (bottom - top + line) + position.y - top
  }
  let on-this-page(what) = in-chapter(what).filter(it => it.location().page() == end.page)
  let spans = found.filter(it => "clearance" not in it and top - 1pt <= it.end.y and it.end.y <= bottom + 3 * line).map(it => {
    (from: depth(it.start), to: depth(it.end) + if it.sticky { 2 * line } else { 0pt }, waste: it.waste)
  })
  for it in on-this-page(heading).filter(it => it.level > 1) {
    let from = depth(it.location().position())
    spans.push((from: from, to: from + (if it.level == 2 { 4.2 } else { 3.1 }) * line, waste: none))
  }
  let notes = on-this-page(footnote).map(it => measure(text(0.85em, it.body), width: area.column).height + line)
  let (total, notes) = (depth(end), if notes == () { 0pt } else { notes.sum() + line })
  if total < 4 * line { return 0pt }
  let height = total / page.columns
  while height + notes < bottom - top - line {
    let done = range(page.columns - 1).fold(0pt, (done, _) => calc.max(done, sure-to-fit(done + height, spans, line)))
    if total - done <= height { return bottom - top - height - notes - 2pt }
    height += line / 2
  }
  0pt
}

// The height that a spacer should have, now that it has been tried.
#let mended(spacer) = {
  let (area, end, number) = (text-area(), here().position(), spacer.location().page())
  let depth = end.y - area.top
  if end.page == number and depth > 1pt { spacer.value } else if end.page == number + 1 and end.x < area.width / 2 {
    spacer.value - depth - 2 * line-height() // It has pushed some text to a new page, and gives that room back.
  } else { 0pt }
}

// Ends a chapter. `name` is one that no other call has. The spacer holds its own height, since the page that gave it is gone.
#let even-columns(name) = {
  context if page.columns > 1 and query(<chapter-end>) != () {
    let mark = label("spacer-" + name)
    let last = query(mark).at(0, default: none)
    let height = if last == none { spare-height() } else if last.value > 0pt { mended(last) } else { last.value }
    let record = [#metadata(height)#mark]
    if height > 0pt { place(bottom, scope: "parent", float: true, clearance: 0pt, block(height: height, record)) }
    if height <= 0pt and last != none { record }
  }
  [#metadata(none)<chapter-end>]
}
