// How each kind of part looks in the PDF. parts.html does the same for the page.
// Parts arrive as JSON, so their text is never read as markup.
#import "style.typ": accent, faint, rule, wash

#let alarm = rgb("#a3122a")
#let colours = (
  supported: (rgb("#0a6b50"), rgb("#e2f4ee")),
  contradicted: (rgb("#a8400a"), rgb("#fdeadf")),
  inconclusive: (faint, rgb("#e9ecf1")),
  unexpected: (white, alarm),
)
#let small(body) = text(size: 8pt, fill: faint, body)

#let banner(part) = {
  set document(title: part.title, date: none)
  set par(justify: false)
  text(fill: accent, weight: "bold")[gengap]
  block(above: 0.9em, par(leading: 0.4em, text(size: 24pt, weight: "bold", part.title)))
  if part.subtitle != "" { block(text(size: 13pt, fill: faint, part.subtitle)) }
  if part.notice != "" { block(width: 100%, inset: 8pt, fill: rgb("#fff3d1"), part.notice) }
  line(length: 100%)
  if part.contents {
    outline(title: none, depth: 2)
    pagebreak()
  }
}

#let still(part) = {
  set align(left)
  set par(justify: false)
  layout(_ => {
    let drawing = image.with(part.path + ".svg", alt: part.alt)
    // A figure of many panels must still fit on a page.
    let tall = measure(drawing(width: 16cm)).height > 20cm
    align(center, if tall { drawing(height: 20cm) } else { drawing(width: 100%) })
  })
  block(above: 0.5em, small[From #raw(part.file), by #raw(part.command)])
}

#let listing(part) = {
  let field(it) = it.text + if it.detail != "" { linebreak() + text(size: 7.5pt, fill: faint, it.detail) }
  set table.cell(breakable: false)
  block(breakable: part.rows.len() > 10, table(
    columns: part.header.len(),
    align: part.numeric.map(numeric => if numeric { right } else { left }),
    table.header(..part.header),
    ..part.rows.flatten().map(field),
  ))
  if part.note != "" { block(above: 0.6em, small(part.note)) }
}

#let claim(entry) = {
  let (ink, paper) = colours.at(entry.verdict)
  let label = text(size: 8pt, weight: "bold", fill: ink, entry.verdict)
  grid(
    columns: (2cm, 1fr),
    column-gutter: 8pt,
    block(width: 100%, inset: (y: 2.5pt), radius: 6pt, fill: paper, align(center, label)),
    pad(top: 1.5pt, {
      if entry.unexpected { text(fill: alarm)[*Expected to be #entry.expected.* ] }
      if entry.corrects != "" [*Corrected:* ]
      entry.statement
      if entry.evidence != "" { linebreak() + small(entry.evidence) }
      linebreak() + small(raw(entry.study + ": " + entry.check))
    }),
  )
  for correction in entry.corrections { block(above: 7pt, claim(correction)) }
}

#let claims(part) = block({
  set text(size: 9.5pt)
  set par(justify: false, leading: 0.45em)
  for entry in part.claims {
    let frame = if entry.unexpected { (stroke: 1.2pt + alarm, inset: 5pt) } else {
      (stroke: (top: 0.4pt + rule), inset: (y: 5pt))
    }
    block(width: 100%, spacing: 0pt, breakable: false, ..frame, claim(entry))
  }
})

#let totals(part) = grid(
  columns: (1fr,) * part.counts.len(),
  gutter: 5pt,
  ..part.counts.pairs().map(((name, count)) => {
    let (ink, paper) = if count > 0 and name in colours { colours.at(name) } else { (black, wash) }
    set text(fill: ink)
    block(width: 100%, inset: 8pt, radius: 3pt, fill: paper, align(center)[#text(18pt)[*#count*] \ #name])
  }),
)

#let command(part) = block(width: 100%, inset: 8pt, radius: 2pt, fill: wash, par(justify: false, raw(part.line)))

#let parts = json("parts.json")
#let kinds = (
  title: banner, figure: still, table: listing, claims: claims, ledger: claims, totals: totals, command: command,
)
#let part(index) = kinds.at(parts.at(index).kind)(parts.at(index))
