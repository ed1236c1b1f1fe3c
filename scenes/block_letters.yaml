# Bevelled letters drop one by one, a ball bowls into them, and they get up and spell their word again.
dimensions: 3
size: [1280, 720]
duration: 6.5
background: {gradient: ["#1d2b53", "#3d5a98"]}
light: {model: studio, from: [-0.55, 0.8, 0.75], sun_strength: 0.58, ambient_strength: 0.9}
floor: {tile: 0, reflect: 0.3}
post: {bloom: 0.2, vignette: 0.3}
camera: {position: [120, 260, 760], target: [0, 110, 0]}

objects:
  - type: solid
    name: word
    motion: dynamic
    shape: {text: BLOCKS, font_size: 190, letter_spacing: 14, depth: 46, pieces: glyphs}
    position: [0, 220, 0]
    stagger: 0.15
    bevel: 5
    bounce: 0.2
    friction: 0.6
    gloss: 0.8
    fill: {gradient: ["#ff5d73", "#ffb703", "#3ddc97"], angle: 0}
    goal:
      position: [0, 72, 0]
      strength: {keys: [{time: 4.2, value: 0}, {time: 6, value: 1}]}

  - type: ball
    name: ball
    start: 1.3
    position: [-330, 120, 900]
    velocity: [480, 280, -1100]
    radius: 80
    density: 2
    fill: "#f1f5ff"
    metal: 1
    gloss: 0.9

golden: {frames: [20, 85, last], scale: 0.25}
expect:
  - {value: word.pieces, time: 1, between: [6, 6]}
  - {value: word.position.z, time: 6.4, between: [-0.01, 0.01]}
