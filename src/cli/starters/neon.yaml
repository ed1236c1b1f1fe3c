# A neon title and a glowing ball, with bloom
size: [1280, 720]
fps: 60
duration: 4
background: {radial: ["#17102e", "#05040c"], radius: 0.7}
post: {bloom: 0.4, vignette: 0.4}   # each from 0 to 1; there is also `grain`

objects:
  - type: text
    name: sign
    text: OPEN
    position: [640, 300]
    font_size: 240
    letter_spacing: 16
    fill: none
    stroke: "#ffe6f5"     # a tube is nearly white, and its colour is in its glow
    stroke_width: 6
    glow: {radius: 90, strength: 3, fill: "#ff1a8c"}
    opacity: {keys: [{time: 0, value: 0.2}, {time: 0.4, value: 1, ease: bounce}]}

  - type: ball
    name: spark
    position: [100, 480]
    velocity: [520, 0]
    radius: 16
    bounce: 0.92
    fill: "#5fe6ff"
    trail: 0.4
    glow: 60              # a radius alone glows in the object's own colours
    blend: add            # or multiply or screen
