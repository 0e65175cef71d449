// The contents and the index. Their lines are as long before the pages are known as after, so that finding those moves nothing.
#import "base.typ": *
#import "columns.typ": even-columns, stretch
#import "pages.typ": chapter

#let leader = box(width: 1fr, line(length: 100%, stroke: (paint: muted, thickness: 0.6pt, cap: "round", dash: (0pt, 3pt))))

#let line-to(target, words, fill: leader) = link(target, {
  words + h(0.3em) + fill + sym.wj + box(width: 1.75em, h(1fr) + page-of(target))
})

// A short list is one column, in the middle of the page.
#let contents() = {
  let is-short = settings.columns > 1 and settings.contents.len() <= 30
  set page(columns: 1) if is-short
  chapter(heading(level: 1, outlined: false, bookmarked: true, word("contents")))
  set par(justify: false, leading: 0.4em, hanging-indent: 1em)
  let indent = if settings.contents.any(it => it.number != "") { 1.7em } else { 0pt }
  let lines = for (it, next) in (settings.contents + ((level: 1),)).windows(2) {
    let style = (breakable: false, below: 0.55em, sticky: next.level > it.level)
    if it.level == 1 {
      let words = box(width: indent / 1.1, it.number) + it.title
      let line = text(size: 1.1em, weight: "semibold", fill: accent, line-to(label(it.label), words, fill: h(1fr)))
      block(above: 1.25em, ..style, par(hanging-indent: indent, line))
    } else {
      let inset = ((start-side): indent + 0.9em * (it.level - 2))
      block(above: 0.55em, inset: inset, ..style, par(line-to(label(it.label), it.title)))
    }
  }
  if is-short { pad(x: 18%, lines) } else { lines + even-columns("contents") }
}

#let index(body) = {
  set page(columns: calc.clamp(calc.floor(settings.sheet.width / 62), 1, 5))
  set columns(gutter: 6mm)
  chapter[#heading(level: 1, word("index"))<index>]
  set text(size: 0.9em, hyphenate: false)
  set par(justify: false, leading: 0.4em, hanging-indent: 1em, spacing: 0.55em)
  body
  even-columns("index")
}

#let index-letter(letter) = stretch(sticky: true, {
  block(above: 1.5em, below: 0.7em, sticky: true, text(1.5em, accent, weight: "semibold", letter))
})

#let index-line(target, note: none, name) = par(line-to(target, name + if note != none [ #text(fill: muted, emph(note))]))
