# A cube of jelly, 8 points a side, falls onto two rods, sags between them and slides off their low ends.
# It also suits the 256 colours of Autodesk Animator: wobble render scenes/jelly_on_rods.yaml --fps 35 -o jelly.fli
dimensions: 3
size: [1280, 720]
duration: 6
background: {gradient: ["#8fcfe0", "#e9f6f4"]}
floor: {fill: "#f4efe4", tile: 80}
light: {model: studio, from: [-0.3, 1, 0.6]}
camera:
  position: {keys: [{time: 1.2, value: [430, 215, 190]}, {time: 3.6, value: [520, 270, 610], ease: in_out}]}
  target: {keys: [{time: 1.2, value: [-100, 168, 0]}, {time: 3.6, value: [130, 75, 0], ease: in_out}]}
  fov: 28

vars:
  steel: &steel {type: rod, radius: 6, fill: "#aab3c8", metal: 1, gloss: 0.85, friction: 0.04}

objects:
  - {<<: *steel, from: [-210, 140, 40], to: [10, 117, 40]}
  - {<<: *steel, from: [-210, 140, -40], to: [10, 117, -40]}
  # Their legs.
  - {<<: *steel, from: [-210, 140, 40], to: [-210, 0, 40]}
  - {<<: *steel, from: [-210, 140, -40], to: [-210, 0, -40]}
  - type: gel
    name: jelly
    lattice: [8, 8, 8]
    position: [-135, 215, 0]
    angle: 2
    stiffness: 0.05
    damping: 0.15
    corner_radius: 9
    fill: "#ff2a48a8"
    gloss: 0.9

golden: {frames: [14, 80, last], scale: 0.25}
expect:
  - {value: jelly.volume, between: [0.95, 1.03]}
  - {value: jelly.position.y, time: 1, at_least: 160}
  - {value: jelly.position.x, time: 5.9, at_least: 70}
  - {value: jelly.position.y, time: 5.9, between: [42, 54]}
