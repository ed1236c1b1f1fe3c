# A cube of jelly, 8 points a side, falls onto two rods, wobbles and slides off their low ends.
# It also suits the 256 colours of Autodesk Animator: wobble render scenes/jelly_on_rods.yaml --fps 35 -o jelly.fli
dimensions: 3
size: [1280, 720]
duration: 6
background: {gradient: ["#8fcfe0", "#e9f6f4"]}
floor: {fill: "#f4efe4", tile: 80}
light: {sun_strength: 0.36, ambient_strength: 0.8}
camera: {position: [300, 320, 640], target: [45, 135, 0], fov: 31}

vars:
  steel: &steel {type: rod, radius: 6, fill: "#6c7896", gloss: 0.9, friction: 0.04}

objects:
  - {<<: *steel, from: [-210, 135, 34], to: [10, 112, 34]}
  - {<<: *steel, from: [-210, 135, -34], to: [10, 112, -34]}
  # Their legs.
  - {<<: *steel, from: [-210, 135, 34], to: [-210, 0, 34]}
  - {<<: *steel, from: [-210, 135, -34], to: [-210, 0, -34]}
  - type: gel
    name: jelly
    lattice: [8, 8, 8]
    position: [-135, 240, 0]
    angle: 2
    stiffness: 0.14
    corner_radius: 9
    fill: "#ff0f3cd0"
    gloss: 0.9

golden: {frames: [13, 44, last], scale: 0.25}
expect:
  - {value: jelly.volume, between: [0.95, 1.03]}
  - {value: jelly.position.y, time: 1, at_least: 160}
  - {value: jelly.position.x, time: 5.9, at_least: 70}
  - {value: jelly.position.y, time: 5.9, between: [48, 58]}
