// The book: its pages, its front matter, and the nodes of docutils. pdf.py writes the content.

#import "style.typ": *

#let book = json("content.json")
#let edition = book.edition
#let version = "Version " + edition.version

#let page-of(name) = context counter(page).at(label(name)).first()

// Roughly how much room a node takes, in letters.
#let weight(node) = if type(node) == str { node.len() + 20 * node.matches("\n").len() } else {
  node.children.map(weight).sum(default: 0)
}

#let tagged(node, tag) = node.children.filter(child => type(child) != str and child.tag == tag)

#let linked(node, body, within) = if "address" in node {
  link(node.address, body)
} else if "to" not in node {
  body
} else if "paged" not in node.classes {
  link(label(node.to), body)
} else if within == "why" {
  link(label(node.to), { body; text(size: 7pt, fill: soft, page-of(node.to)) })
} else if within == "listed" {
  link(label(node.to), { body; box(width: 1fr, inset: (x: 3pt), repeat(text(fill: faint)[.], gap: 2pt)); page-of(node.to) })
} else {
  link(label(node.to), [#body~→~#page-of(node.to)])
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

#let render(node, depth: 0, within: "") = {
  if type(node) == str { return node }
  let (tag, classes, children) = (node.tag, node.classes, node.children)
  let inner = (depth: depth + int(tag == "section"), within: classes.at(0, default: tag))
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
  let body = []
  for child in children { body += render(child, ..inner) }
  if tag == "document" { pagebreak(weak: true) }
  places
  if tag == "title" {
    if within == "section" { heading(level: depth, body) } else { block(sticky: true, strong(body)) }
  } else if tag == "paragraph" {
    let styles = classes.filter(name => name in paragraphs)
    if styles == () { par(body) } else { styles.fold(body, (done, name) => paragraphs.at(name)(done)) }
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
  paper: if book.booklet { "a5" } else { "iso-b5" },
  margin: if book.booklet { (x: 17mm, top: 21mm, bottom: 19mm) } else { (inside: 21mm, outside: 23mm, top: 25mm, bottom: 24mm) },
)

#page({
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
})

#set page(
  header: context {
    let chapters = query(heading.where(level: 1))
    let begun = chapters.filter(chapter => chapter.location().page() <= here().page())
    if begun != () and begun.last().location().page() != here().page() {
      let is-left = calc.even(here().page())
      align(center, text(size: 9.5pt, fill: soft, caps(if is-left { book.title } else { begun.last().body })))
    }
  },
  footer: context align(center, text(size: 9.5pt, fill: soft, counter(page).display())),
)

#if not book.booklet {
  show outline.entry.where(level: 1): set block(above: 0.95em)
  show outline.entry.where(level: 2): set text(size: 0.88em, fill: soft)
  set outline.entry(fill: repeat(text(fill: faint)[.], gap: 3pt))
  outline(title: [Contents], depth: 2, indent: 1.2em)
}

#for part in book.pages { render(part) }
