#let sheet = json(bytes(sys.inputs.sheet))
#let (accent, muted, rule) = (rgb("#17635c"), rgb("#5c554a"), 0.5pt + rgb("#8f8676"))

#set document(title: sheet.title)
// As wide as A4 and as tall as US Letter, so that it prints unscaled on either.
#set page(width: 210mm, height: 279mm, margin: 17mm, footer: text(8pt, fill: muted, sys.inputs.notice))
#set text(10.5pt)
#set par(spacing: 0.8em)
// The font's own square is too small to tick.
#show "□": box(inset: (x: 1pt), square(size: 7pt, stroke: rule))
#show heading: it => block(above: 1.5em, below: 0.7em, sticky: true, text(12pt, fill: accent, smallcaps(it.body)))

// The later parts of a long chronicle are of no game, and have no heading.
#if sheet.game != "" [
  #grid(
    columns: (1fr, auto),
    gutter: 1em,
    align: bottom,
    text(26pt, weight: "bold", sheet.title),
    text(13pt, fill: accent, smallcaps(sheet.game)),
  )
  #line(length: 100%, stroke: 1.5pt + accent)
  #text(fill: muted, sheet.tagline.filter(each => each not in ("", "?")).join("  ·  "))
]

#if sheet.numbers.len() > 0 {
  block(above: 1.2em, below: 1.5em, grid(
    columns: (1fr,) * sheet.numbers.len(),
    gutter: 8pt,
    ..sheet.numbers.map(number => box(width: 100%, inset: 9pt, radius: 5pt, stroke: rule, align(center)[
      #text(12pt, weight: "bold", fill: accent, number.label) \
      #text(24pt, weight: "bold", number.value) \
      #text(fill: muted, number.detail)
    ])),
  ))
}

#grid(
  columns: (auto, 1fr),
  column-gutter: 1.2em,
  row-gutter: 0.95em,
  ..sheet.facts.map(fact => (
    strong(fact.label),
    if fact.value == "" and fact.detail == "" { move(dy: 0.7em, line(length: 100%, stroke: rule)) } else {
      fact.value
      if fact.detail != "" { parbreak(); text(fill: muted, fact.detail) }
    },
  )).flatten(),
)

#for (n, diagram) in sheet.diagrams.enumerate() {
  heading(diagram.title)
  layout(room => {
    let drawn(..size) = image(bytes(sys.inputs.at("diagram-" + str(n))), format: "svg", ..size)
    let tall = measure(drawn(width: room.width)).height > 220mm
    align(center, if tall { drawn(height: 220mm) } else { drawn(width: room.width) })
  })
}

#for each in sheet.grids {
  heading(each.title)
  block(breakable: each.rows.len() > 12, table(
    columns: (1fr,) * each.headings.len(),
    stroke: rule,
    inset: (x: 6pt, y: 5.5pt),
    fill: (_, row) => if row == 0 and each.headings.join() != "" { rgb("#eef3f1") },
    ..if each.headings.join() != "" { (table.header(..each.headings.map(strong)),) },
    ..each.rows.flatten().map(cell => if cell == "" { hide[X] } else { cell }),
  ))
}
