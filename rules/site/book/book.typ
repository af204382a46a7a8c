// The book: its pages, its front matter, and the nodes of docutils. pdf.py writes the content.
// A long book is set a piece at a time, and typesetting.py tells each piece of the others.

#import "style.typ": *

#let book = json("content.json")
#let edition = book.edition
#let version = "Version " + edition.version

#let is-whole = book.piece == none
#let piece = if is-whole { (first: 1, chapter: "", pages: (:)) } else { book.piece }

#let number(place) = place.page() + piece.first - 1
#let page-of(name) = if name in piece.pages { [#piece.pages.at(name)] } else { context number(locate(label(name))) }
// joining.py turns such an address into a link within the book.
#let link-to(name, body) = link(if is-whole { label(name) } else { "rulebook-label:" + name }, body)
#let leader(gap) = box(width: 1fr, inset: (x: 3pt), repeat(text(fill: faint)[.], gap: gap))

// Roughly how much room a node takes, in letters.
#let weight(node) = if type(node) == str { node.len() + 40 * node.matches("\n").len() } else {
  node.children.map(weight).sum(default: 0) + (paragraph: 40, row: 40, image: 2000).at(node.tag, default: 0)
}

#let tagged(node, tag) = node.children.filter(child => type(child) != str and child.tag == tag)

#let linked(node, body, within) = if "address" in node {
  link(node.address, body)
} else if "to" not in node or node.to in book.absent {
  body
} else if "paged" not in node.classes {
  link-to(node.to, body)
} else if within == "why" {
  link-to(node.to, { body; text(size: 7pt, fill: soft, page-of(node.to)) })
} else if within == "listed" {
  link-to(node.to, box(width: 1fr, { body; leader(2pt); page-of(node.to) }))
} else {
  link-to(node.to, [#body~→~#page-of(node.to)])
}

#let plain-tags = (
  emphasis: emph,
  title_reference: emph,
  strong: strong,
  superscript: super,
  subscript: sub,
  line: body => body + linebreak(),
  line_block: block,
  term: body => block(sticky: true, below: 0.6em, text(fill: red, caps(body))),
  field_name: strong,
  definition: body => block(above: 0.6em, inset: (left: 1.2em), body),
  block_quote: body => pad(x: 1.5em, body),
  caption: body => align(center, small(0.85em, emph(body))),
  rubric: body => heading(level: 2, outlined: false, body),
  "label": body => super(body) + [ ],
  footnote: body => small(0.85em, body),
  transition: _ => align(center, line(length: 20%, stroke: 0.5pt + faint)),
  admonition: body => block(width: 100%, inset: 9pt, stroke: 0.5pt + red, text(size: 0.92em, body)),
)

#let render(node, within: "") = {
  if type(node) == str { return node }
  let (tag, classes, children) = (node.tag, node.classes, node.children)
  let inner = (within: classes.at(0, default: tag))
  let places = for name in node.labels [#metadata(none)#label(name)]
  if tag == "literal" { return places + raw(children.first()) }
  if tag == "literal_block" { return places + code(children.first(), node.at("language", default: "")) }
  if tag in ("bullet_list", "enumerated_list") {
    let items = children.map(item => render(item, ..inner))
    let numbered = enum.with(start: node.at("start", default: 1))
    return places + (if tag == "bullet_list" { list } else { numbered })(tight: false, ..items)
  }
  if tag == "tgroup" {
    let cell(entry) = table.cell(
      colspan: 1 + entry.at("morecols", default: 0),
      rowspan: 1 + entry.at("morerows", default: 0),
      render(entry, ..inner),
    )
    let cells(part) = tagged(node, part).map(rows => rows.children.map(row => row.children.map(cell))).flatten()
    // Nothing tells whether the first row of a book's own table is its head.
    let even = if within == "printed-table" { (stroke: (bottom: 0.3pt + faint)) } else { (:) }
    return small(0.88em, ragged(table(columns: node.cols, ..even, table.header(..cells("thead")), ..cells("tbody"))))
  }
  if "parallel" in classes { return parallel("leading" in classes, weight(node), ..children.map(child => render(child, ..inner))) }
  let body = []
  for child in children { body += render(child, ..inner) }
  places
  if tag == "title" {
    if "heading" in node [#heading(level: node.heading.first(), body)#label(node.heading.last())] else { block(sticky: true, strong(body)) }
  } else if tag == "paragraph" {
    let styles = classes.filter(name => name in paragraphs)
    if styles == () { par({ show regex("\d–\d"): box; body }) } else { styles.fold(body, (done, name) => paragraphs.at(name)(done)) }
  } else if tag == "container" {
    boxed(classes, weight(node), body)
  } else if tag == "in_language" {
    text(lang: node.language.split("-").first(), body)
  } else if tag == "inline" and "mark" in classes {
    mark(basis-of(classes), body) + h(0.8pt)
  } else if tag == "inline" {
    classes.filter(name => name in spans).fold(body, (done, name) => spans.at(name)(done))
  } else if tag == "reference" {
    linked(node, body, within)
  } else if tag == "footnote_reference" {
    super(linked(node, body, within))
  } else if tag == "image" {
    let alt = node.at("alt", default: "An image")
    if within == "figure" {
      let picture = image.with("/" + node.file, alt: alt)
      layout(room => if measure(picture(), width: room.width).height > 11cm { picture(height: 11cm) } else { picture() })
    } else if "file" in node { box(image("/" + node.file, alt: alt)) } else { link(node.address, alt) }
  } else {
    plain-tags.at(tag, default: body => body)(body)
  }
}

#set document(title: book.title, author: edition.editor, description: version, date: none)
#set text(font: ("Libertinus Serif", mono), size: if book.booklet { 10pt } else { 10.5pt }, lang: "en", number-type: "old-style", fill: rgb("#211d19"))
#set par(justify: true, leading: 0.58em, spacing: 1.1em)
#set list(marker: text(fill: red)[•], spacing: 0.75em, body-indent: 0.7em)
#set table(stroke: (_, row) => (bottom: if row == 0 { 0.6pt } else { 0.3pt + faint }))
#show raw: set text(font: mono, size: 0.95em)
#show heading: set text(weight: "regular", hyphenate: false)
#show heading: set par(justify: false)
#show heading.where(level: 1): it => block(width: 100%, inset: (top: 14mm), below: 9mm, align(center, {
  text(size: 22pt, it.body)
  block(above: 5mm, line(length: 16mm, stroke: 0.7pt + red))
}))
#show heading.where(level: 2): it => block(above: 2em, below: 1em, sticky: true, text(size: 13.5pt, fill: red, caps(it.body)))
#show heading.where(level: 3): set text(size: 11.5pt, style: "italic")
#set page(
  binding: if calc.odd(piece.first) { left } else { right },
  paper: if book.booklet { "a5" } else { "iso-b5" },
  margin: if book.booklet { (x: 17mm, top: 21mm, bottom: 19mm) } else { (inside: 21mm, outside: 23mm, top: 25mm, bottom: 24mm) },
)

#if piece.first == 1 { page({
  set align(center)
  set par(justify: false)
  set text(hyphenate: false)
  let (title, ..rest) = book.title.split(": ")
  v(2fr)
  block(text(size: 30pt, title))
  if rest != () { block(above: 7mm, text(size: 16pt, style: "italic", rest.join(": "))) }
  block(spacing: 10mm, line(length: 28mm, stroke: 0.8pt + red))
  block(text(size: 13pt, fill: red, caps(if book.booklet [A player’s booklet] else [An annotated edition])))
  if book.booklet { block(above: 5mm, [from #emph(edition.title)]) }
  if edition.editor != "" { block(above: 8mm, text(size: 12pt, "Edited by " + edition.editor)) }
  v(3fr)
  block(text(size: 12pt, (version, edition.year).filter(part => part != "").join(" · ")))
  block(above: 6mm, text(size: 9pt, fill: soft, (edition.provenance, edition.url).join(linebreak())))
}) }

#set page(
  header: context {
    let begun = query(heading.where(level: 1)).filter(chapter => chapter.location().page() <= here().page())
    if begun == () or begun.last().location().page() != here().page() {
      let chapter = if begun == () { piece.chapter } else { begun.last().body }
      align(center, text(size: 9.5pt, fill: soft, caps(if calc.even(number(here())) { book.title } else { chapter })))
    }
  },
  footer: context align(center, text(size: 9.5pt, fill: soft)[#number(here())]),
)

#let contents-line(level, body, page) = block(
  width: 100%,
  above: if level == 1 { 0.95em } else { 0.58em },
  below: 0pt,
  inset: (left: (level - 1) * 1.2em),
  ragged(text(..if level > 1 { (size: 0.88em, fill: soft) }, body + leader(3pt) + page)),
)

#if piece.first == 1 and not book.booklet {
  show outline.entry: it => link(it.element.location(), contents-line(it.level, it.body(), it.page()))
  outline(title: [Contents], depth: 2)
  for (level, words, name) in piece.at("contents", default: ()) {
    link-to(name, contents-line(level, words, page-of(name)))
  }
}

#for (file, is-continuation) in book.parts {
  if not is-continuation { pagebreak(weak: true) }
  render(json(file))
}

#if not is-whole {
  context {
    let placed = query(selector(metadata).or(heading)).filter(it => it.has("label") and it.label != <report>)
    let places = placed.map(it => (str(it.label), (number(it.location()), it.location().position().y.pt())))
    [#metadata((last: counter(page).final().first() + piece.first - 1, places: places))<report>]
  }
}
