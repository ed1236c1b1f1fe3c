# A neon sign flickers on, and sparks pour over it and bounce off its tubes.
size: [1280, 720]
fps: 60
duration: 6
background: {radial: ["#17102e", "#05040c"], radius: 0.7}
world: {gravity: [0, 700], bounds: none}
post: {bloom: 0.45, vignette: 0.4, grain: 0.12}

vars:
  # A tube is nearly white, and its colour is in its glow.
  tube: &tube {fill: none, stroke_width: 5}
  flicker:
    keys:
      - {time: 0.25, value: 0.08}
      - {time: 0.27, value: 1}
      - {time: 0.36, value: 0.15}
      - {time: 0.5, value: 0.15}
      - {time: 0.52, value: 1}
      - {time: 0.6, value: 0.4}
      - {time: 0.7, value: 1}

objects:
  # Lights far behind, out of focus.
  - {type: ball, motion: none, repeat: 22, radius: "$(random(18, 56))", blur: 9, blend: add, opacity: 0.11,
     position: ["$(60 * i)", "$(random(0, 720))"], velocity: ["$(random(-14, 14))", -12],
     fill: "$(mix('#ff2d95', '#19c8ff', random(0, 1)))"}

  - {<<: *tube, type: box, name: frame, position: [640, 390], size: [800, 300], corner_radius: 150,
     stroke: "#d9fbff", glow: {radius: 76, strength: 3.4, fill: "#00b4ff"}}
  - {<<: *tube, type: text, name: sign, text: NEON, position: [640, 390], font_size: 190, letter_spacing: 14,
     stroke: "#ffe6f5", opacity: $flicker, glow: {radius: 58, strength: 2.1, fill: "#ff1a8c"}}

  - type: ball
    name: sparks
    count: 130
    rate: 22
    area: [[300, -40], [980, -10]]
    spray: 110
    radius: {min: 2.5, max: 5}
    bounce: 0.8
    friction: 0
    palette: ["#ff9a1f", "#ff5a14", "#ffc24d"]
    trail: {length: 0.22, opacity: 0.9}
    glow: {radius: 26, strength: 3}
    blend: add

golden: {frames: [10, 200], scale: 0.25}
