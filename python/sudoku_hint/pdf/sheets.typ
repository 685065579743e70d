// The pages of `pdf.write`. The book comes as JSON, so nobody's text is ever read as markup.
#let book = json(bytes(sys.inputs.book))
#let is-one-picture = sys.inputs.format != "pdf"
#let (width, height) = book.paper.map(side => side * 1mm)

// The measures are those for A4. Text shrinks less than the paper does.
#let zoom = calc.min(width, height) / 210mm
#let (margin, gap) = (16mm * zoom, 6mm * zoom)
#let is-large-print = book.per_page <= 2
#let type-size = (if is-large-print { 16pt } else { 10.5pt }) * calc.max(zoom, calc.pow(zoom, 0.35))
#let heading-size = 1.2 * type-size + 8pt * zoom
#let room = width - 2 * margin

#set document(title: book.title, date: none)
#set text(font: ("Arimo", "Noto Sans CJK JP"), size: type-size, lang: lower(book.lang.slice(0, 2)))
#set page(width: width, height: if is-one-picture { auto } else { height }, margin: margin)
#set page(numbering: "– 1 –") if not is-one-picture
#set par(leading: 0.75em, spacing: 1.2em)
#set block(spacing: gap)
// Korean breaks between words, and not between any two syllables.
#show regex("\S*\p{Hangul}\S*"): box

// One line, made smaller if it would not fit.
#let headline(words) = context {
  let line = text(heading-size, weight: "bold", words)
  let natural = measure(line).width + 1pt
  align(center, scale(calc.min(1, room / natural) * 100%, reflow: true, box(width: natural, line)))
}

#let picture(item, ..size) = image(bytes(item.svg), ..size)

// What goes under a puzzle: its caption, each rule beside its sign, and the setter's own words.
#let notes(item) = {
  let rules = item.rules.map(((sign, sentence)) => (image(bytes(sign), width: 4.2em), sentence))
  let small(body) = text(0.8em, { set par(leading: 0.45em); body })
  let parts = (
    if item.caption != "" { item.caption },
    if rules != () { small(grid(columns: (auto, 1fr), column-gutter: 0.5em, row-gutter: 0.7em, align: horizon, ..rules.flatten())) },
    if item.prose != "" { small(item.prose) },
  ).filter(part => part != none)
  if parts == () { "" } else { stack(spacing: 0.6em, ..parts) }
}

#let puzzle(item, side) = block(width: side, align(left, stack(
  spacing: 0.4em,
  pad(x: 1.5%)[#text(1.15em, weight: "bold", item.label) #h(1fr) #item.level],
  picture(item, width: 100%),
  if notes(item) != "" { pad(x: 1.5%, notes(item)) },
)))

// Rows that share a page equally. All their boards have one size: the largest that leaves room for the notes. Where
// that would be too small, they keep their size and a page takes fewer.
#let puzzles(items, (columns, rows), page-height) = context {
  let cell = (width: (room + gap) / columns - gap, height: (page-height + gap) / rows - gap - 0.1pt)
  let notes-height(side) = calc.max(..items.map(item => measure(notes(item), width: 0.97 * side).height))
  let height(side) = side + notes-height(side) + 2 * type-size
  let least = if items.any(item => item.rules != ()) { 69 } else { 39 }
  let sides = range(100, least, step: -3).map(share => calc.min(cell.width, cell.height - 2 * type-size) * share / 100)
  let side = sides.find(side => height(side) <= cell.height)
  let is-overlong = side == none and height(sides.first()) > page-height
  for row in items.chunks(columns) {
    let cells = row.map(item => puzzle(item, if side == none { sides.first() } else { side }))
    let boards = grid(columns: (1fr,) * columns, gutter: gap, align: center + top, ..cells)
    block(breakable: is-overlong, height: if side == none or is-one-picture { auto } else { cell.height }, align(horizon, boards))
  }
}

// A worked step: its picture beside its text, or above it where a column would be too narrow to read.
#let lesson(item, page-height) = context {
  let words = {
    if item.caption != "" { par(text(weight: "bold", item.caption)) }
    if item.label != "" { par(text(weight: "bold", item.label)) }
    for line in item.text.split("\n") { par(line) }
  }
  if room * 0.42 >= 17 * type-size {
    let picture = picture(item, width: calc.min(room * 0.55, page-height * 0.7))
    grid(columns: (auto, 1fr), gutter: gap, block(breakable: false, picture), pad(top: 1em, words))
  } else {
    // The picture gives way, up to a point, so that the text stays on its page.
    let spare = page-height - measure(words, width: room).height - gap - 1pt
    let natural = measure(picture(item, width: room)).height
    let tallest = calc.min(natural, page-height * if is-large-print { 0.8 } else { 0.6 })
    let size = calc.min(tallest, calc.max(spare, 0.55 * page-height))
    block(sticky: true, width: 100%, align(center, picture(item, height: size)))
    words
  }
}

// Each worked step by itself, and the puzzles between them together.
#let runs(items) = {
  let runs = ()
  for item in items {
    if runs == () or "text" in item or "text" in runs.last().first() { runs.push(()) }
    runs.last().push(item)
  }
  runs
}

#for section in book.sections.filter(section => section.items != ()) {
  let has-header = section.heading != "" and not is-one-picture
  let top = margin + if has-header { heading-size + gap } else { 0pt }
  let page-height = height - top - margin
  let body = for run in runs(section.items) {
    if "text" in run.first() { lesson(run.first(), page-height) } else { puzzles(run, section.grid, page-height) }
  }
  if is-one-picture {
    if section.heading != "" { headline(section.heading) }
    body
  } else {
    page(margin: (top: top), header: if has-header { headline(section.heading) }, header-ascent: 1.4 * gap, body)
  }
}
