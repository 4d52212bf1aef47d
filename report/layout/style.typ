// The PDF's pages and type. The fonts come with Typst.
#let faint = rgb("#5b6575")
#let rule = rgb("#dde2e9")
#let wash = rgb("#f4f6f9")
#let accent = rgb("#0b5fa5")

#let report(numbered: false, body) = {
  set page(paper: "a4", margin: (x: 2.4cm, y: 2.3cm), numbering: "1")
  set text(font: "Libertinus Serif", size: 10.5pt, lang: "en", fill: rgb("#1d2430"))
  set par(justify: true, leading: 0.6em)
  set heading(numbering: (..place) => if place.pos().len() < 3 { numbering("1.1", ..place) }) if numbered
  show heading: set par(justify: false)
  show heading: set block(above: 1.7em, below: 0.8em)
  show heading.where(level: 1): set text(size: if numbered { 18pt } else { 14pt })
  show heading.where(level: 2): set text(size: 12.5pt)
  show outline: set text(size: 9.5pt)
  show outline.entry: set block(above: 0.5em)
  show outline.entry.where(level: 1): set text(weight: "bold")
  show outline.entry.where(level: 1): set block(above: 0.8em)
  show link: set text(fill: accent)
  show ref: set text(fill: accent)
  show raw.where(block: true): set block(fill: wash)
  show quote.where(block: true): it => block(
    width: 100%, inset: 9pt, fill: rgb("#eff5fb"), stroke: (left: 2.5pt + accent), breakable: false, it.body,
  )
  show figure: set block(above: 1.4em, below: 1.4em)
  show figure.caption: it => block(width: 100%, stroke: (top: 0.5pt + rule), inset: (top: 6pt), {
    set align(left)
    set text(size: 9.5pt)
    [*#it.supplement #context it.counter.display(it.numbering).* #it.body]
  })
  set table(inset: (x: 5pt, y: 4pt), stroke: (_, y) => (bottom: if y == 0 { 0.6pt } else { 0.4pt + rule }))
  show table: set par(justify: false, leading: 0.45em)
  show table: set text(size: 9pt)
  show table.cell.where(y: 0): set text(weight: "bold")
  body
}
