// What a text may hold, other than tables and pictures.
#import "base.typ": *
#import "columns.typ": stretch

// Its width is fixed, so that finding the pages moves no line, and so no page.
#let on-page(target) = text(size: 0.74em, fill: muted, sym.wj + box(width: 2.45em + 0.35em * word("page").clusters().len(), {
  h(1fr) + "(" + word("page") + h(1fr) + page-of(target) + ")"
}))

#let reference(target, page: true, body) = link(target, text(fill: link-colour, body) + if page { on-page(target) })

// The name of an entry that is a row of a table.
#let row-name(body) = strong(body)

#let subheading(level, body) = {
  show heading: set text(size: 10pt, weight: "bold", fill: ink)
  show heading: set block(above: 11pt, below: 6pt)
  heading(level: level, outlined: false, bookmarked: false, body)
}

#let small(body) = text(size: 0.86em, fill: muted, body)
#let mono(body) = text(font: "DejaVu Sans Mono", size: 0.8em, hyphenate: false, body)
#let taken-out(body) = text(fill: rgb("#96352b"), strike(body))
#let put-in(body) = highlight(fill: rgb("#dcefd9"), underline(offset: 1.8pt, body))
#let indented(body) = block(inset: ((start-side): 1em), spacing: 0.65em, body)
#let caption(body) = align(center, small(emph(body)))
#let ornament() = block(width: 100%, spacing: 1.4em, pdf.artifact(align(center, ((diamond(3.5pt),) * 3).join(h(0.8em)))))
#let same-note(target) = context super(str(counter(footnote).at(query(target).first().location()).first()))

#let quotation(body) = block(width: 100%, stroke: ((start-side): 1.2pt + hairline.paint), inset: ((start-side): 0.85em, y: 0.2em), {
  set text(size: 0.95em, fill: ink.lighten(12%))
  body
})

#let tones = (
  (rgb("#2f7a4d"), ("tip", "hint", "success", "check", "done")),
  (rgb("#96610a"), ("warning", "caution", "attention", "important")),
  (rgb("#ab372d"), ("danger", "error", "failure", "fail", "bug")),
  (rgb("#7a3e9d"), ("secret",)),
  (muted, ("quote", "cite", "example", "tab")),
)

#let callout(sort, title, body) = {
  let tone = (tones + ((accent, (sort,)),)).find(((_, sorts)) => sort in sorts).first()
  let fill = color.mix((tone, 8%), (white, 92%), space: rgb)
  let inner = {
    set text(size: 0.95em)
    if title != none { block(sticky: true, below: 0.75em, text(fill: tone, weight: "bold", size: 1.08em, title)) }
    body
  }
  let stroke = if sort == "secret" { (paint: tone, thickness: 1pt, dash: "dashed") } else { (top: 1.4pt + tone) }
  let style = (width: 100%, fill: fill, stroke: stroke, inset: 0.85em)
  // A callout may stand in another, so it is measured at the width that it gets. A long one would leave too large a gap.
  block(spacing: 1.2em, layout(room => {
    let is-long = measure(block(..style, inner), width: room.width).height > 110pt
    stretch(waste: if is-long { 4 }, block(..style, breakable: is-long, inner))
  }))
}
