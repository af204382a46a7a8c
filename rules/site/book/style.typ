// How each of the edition's own parts looks. The classes are those of rules/site/plain.

#let red = rgb("#8a2a1f")
#let soft = rgb("#665e55")
#let faint = rgb("#cfc7ba")
#let tones = (text: soft, witness: rgb("#27527d"), conjecture: rgb("#7a5200"))
#let washes = (witness: rgb("#f1f5f8"), conjecture: rgb("#fcf7e8"))
#let mono = "DejaVu Sans Mono"

#let caps(body) = text(tracking: 0.04em, smallcaps(all: true, body))
#let ragged(body) = { set par(justify: false); body }
#let small(size, body, above: 0.65em, fill: auto) = block(above: above, width: 100%, {
  set text(size: size)
  set text(fill: fill) if fill != auto
  set par(leading: 0.5em)
  body
})
#let basis-of(classes) = tones.keys().find(basis => basis in classes)

// The three marks differ in shape, so that they survive a printer with no colour.
#let mark(basis, letter) = {
  let tone = tones.at(basis)
  box(
    width: 7.2pt,
    baseline: -0.7pt,
    outset: (y: 1.75pt),
    radius: if basis == "text" { 50% } else { 0pt },
    fill: if basis == "conjecture" { tone },
    stroke: 0.35pt + tone,
    align(center, text(
      size: 5.6pt,
      weight: "semibold",
      style: "normal",
      fill: if basis == "conjecture" { white } else { tone },
      letter,
    )),
  )
}

#let spans = (
  facts: body => text(fill: soft, caps(body)),
  id: body => box(text(font: mono, size: 0.76em, hyphenate: false, style: "normal", body)),
  name: body => { box(); sym.wj; h(1fr); sym.wj; box(text(fill: red, body)) },
  small-capitals: smallcaps,
  unclear: body => underline(stroke: (paint: tones.conjecture, thickness: 0.6pt, dash: "dashed"), offset: 2pt, body),
  doubt: body => { sym.wj; box(text(size: 0.8em, fill: tones.conjecture, body)) },
  caution: body => text(size: 0.8em, fill: tones.conjecture, body),
  "break": body => text(size: 0.72em, fill: red, body),
  scanned: body => text(fill: soft, hyphenate: false, ligatures: false, number-type: "lining", body),
  variant: body => text(fill: tones.witness, body),
  siglum: body => text(fill: tones.witness, body),
  sure: body => text(size: 0.85em, fill: soft, body),
  why: body => { sym.wj; h(0.15em); sym.wj; box(body) },
  read-so: body => box(text(size: 0.8em, fill: tones.conjecture, body)),
  see: body => text(size: 0.9em, fill: soft, body),
  address: body => text(size: 0.8em, fill: soft, hyphenate: false, number-type: "lining", body),
)

#let paragraphs = (
  "label": body => block(sticky: true, width: 100%, below: 0.6em, ragged(text(size: 9pt, par(body)))),
  apart: body => block(above: 2.4em, below: 0.6em, sticky: true, body),
  words: body => block(above: 0.75em, width: 100%, text(size: 1.07em, par(body))),
  translated: body => block(sticky: true, above: 0.75em, width: 100%, body),
  translation: body => small(0.94em, par(body), above: 0.9em),
  heading: body => align(center, block(sticky: true, above: 0.8em, { set align(center); ragged(body) })),
  cell: body => text(size: 1.1em, number-type: "lining", body),
  figure: body => align(center, block(sticky: true, body)),
  ours: body => small(0.92em, par(body)),
  standing: body => block(sticky: true, small(0.84em, ragged(par(body))), above: 0.7em),
  left-out: body => text(fill: red, body),
  note: body => small(0.82em, ragged(par(body)), above: 0.8em),
  doc: body => small(0.84em, par(body), above: 0.8em),
  apparatus: body => small(0.76em, ragged(par(body)), above: 0.9em),
  question: body => block(sticky: true, above: 0.6em, ragged(text(size: 0.95em, style: "italic", par(body)))),
  meaning: body => small(0.9em, ragged(par(body))),
  lost: body => align(center, text(size: 0.86em, ragged(par(body)))),
  lead: body => block(below: 2em, inset: (x: 8%), width: 100%, align(center, ragged(emph(par(body))))),
  entry: body => block(above: 0.75em, ragged(par(hanging-indent: 1.2em, body))),
  cited: body => block(inset: (left: -1.2em), ragged(par(hanging-indent: 1.2em, body))),
  listed: body => block(spacing: 0.42em, ragged(text(size: 8.5pt, par(hanging-indent: 1.4em, body)))),
)

// A short frame moves whole to the next page. A long one must be free to break.
#let frame(weight, body, ..options) = block(width: 100%, breakable: weight > 1600, ..options, body)

// A paragraph beside its translation. Their lines keep in step, so that they turn the page together.
#let parallel(is-heading, weight, words, translation) = frame(
  weight,
  above: if is-heading { 1.7em } else { 1.15em },
  sticky: is-heading,
  text(size: 0.9em, grid(columns: (1.3fr, 1fr), column-gutter: 5mm, words, {
    show par: set par(leading: 0.765em)
    translation
  })),
)

#let ground(basis, is-heading, weight, body) = if basis == "text" {
  frame(weight, body, above: 1.9em, below: 0.9em, sticky: is-heading)
} else {
  let tone = tones.at(basis)
  let stroke = if basis == "witness" { (left: 2pt + tone) } else {
    (paint: tone, thickness: 0.5pt, dash: "dashed")
  }
  frame(weight, body, above: 1.3em, below: 0.9em, inset: 8pt, fill: washes.at(basis), stroke: stroke)
}

#let boxed(classes, weight, body) = {
  let kind = classes.at(0, default: "")
  if kind == "ground" {
    ground(basis-of(classes), "leading" in classes, weight, body)
  } else if kind == "function" {
    let inset = (left: 9pt, y: 3pt)
    block(spacing: 1.1em, inset: (left: 1em), frame(weight, body, inset: inset, stroke: (left: 0.6pt + faint)))
  } else if kind == "reading" {
    set text(number-type: "lining") // an old-style zero would be taken for a letter
    frame(weight, body, spacing: 1.4em, inset: (x: 8pt, y: 9pt), stroke: (y: 0.6pt + red))
  } else if kind == "passage" {
    block(above: 1.15em, width: 100%, sticky: "leading" in classes, body)
  } else if kind == "option" {
    block(above: 1.1em, below: 1em, inset: (left: 1em), body)
  } else if kind == "gap" {
    let dots = (paint: soft, thickness: 0.7pt, dash: "dotted")
    frame(weight, body, spacing: 1.6em, inset: (x: 8%, y: 9pt), stroke: (y: dots))
  } else if kind == "work" {
    frame(weight, body, spacing: 1.35em, inset: (left: 1.2em))
  } else if kind == "legend" {
    block(spacing: 1.2em, inset: (x: 1.2em), body)
  } else if kind == "index" {
    columns(2, gutter: 1.6em, body)
  } else {
    block(above: 0.8em, width: 100%, body)
  }
}

// A long line wraps under its own indent.
#let code(source, language) = block(width: 100%, spacing: 0.8em, {
  set par(justify: false, leading: 0.5em)
  show raw: set text(size: 6.9pt)
  show "->": box
  show raw.line: line => {
    let indent = line.text.len() - line.text.trim(at: start).len()
    let hang = (calc.min(indent, 40) + 6) * 0.6em
    box(inset: (left: hang), { h(-hang); line.body })
  }
  raw(source, block: true, lang: if language == "python" { "python" }, theme: "code.tmTheme")
})
