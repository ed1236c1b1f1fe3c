# Chrome, gold, jelly and painted boxes on a mirror floor, in the studio's light and through a wide lens.
dimensions: 3
size: [1280, 720]
duration: 6
background: {radial: ["#35406b", "#0d1020"], center: [0.5, 0.25], radius: 0.75}
light: {model: studio, sun_strength: 0.56, ambient_strength: 0.95}
floor: {fill: "#4a5380", tile: 0, reflect: 0.45}
post: {bloom: 0.3, vignette: 0.3}
camera:
  position: {keys: [{time: 0, value: [-170, 190, 820]}, {time: 6, value: [150, 150, 760], ease: in_out}]}
  target: [0, 72, 0]
  fov: 24
  focus: jelly
  aperture: 14

vars:
  block: &block {type: box, corner_radius: 7, gloss: 0.75}

objects:
  - {<<: *block, name: plinth, size: [130, 56, 130], position: [175, 28, -60], angle: 24, fill: "#f4f1ea"}
  - {<<: *block, name: tower, size: [96, 190, 96], position: [-95, 95, -250], angle: -28,
     fill: {gradient: ["#37d6c0", "#2a62e0"]}}
  - {<<: *block, name: die, motion: dynamic, start: 1.1, size: [44, 44, 44], position: [120, 300, 110], angle: 35,
     angular_velocity: 170, bounce: 0.35, fill: "#ffb21e"}

  - {type: ball, name: chrome, radius: 66, position: [-175, 66, 20], fill: "#f2f4f8", metal: 1, gloss: 0.95}
  - {type: ball, name: gold, radius: 42, start: 0.6, position: [175, 330, -60], bounce: 0.5, squash: 0, stretch: 0,
     fill: "#ffcf6b", metal: 1, gloss: 0.8}

  - type: gel
    name: jelly
    lattice: [8, 8, 8]
    spacing: 15
    position: [0, 190, 40]
    angle: 32
    stiffness: 0.12
    damping: 0.1
    corner_radius: 16
    fill: "#ff2d55d4"
    gloss: 0.95

golden: {frames: [14, last], scale: 0.25}
expect:
  - {value: jelly.volume, between: [0.95, 1.03]}
  - {value: gold.position.y, time: 5.9, between: [97, 99]}
