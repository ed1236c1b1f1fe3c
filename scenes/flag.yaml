# A cloth, pinned along its left edge, flies in a gusty wind.
dimensions: 3
size: [1280, 720]
duration: 6
warmup: 2
background: {gradient: ["#3f8fe0", "#cfe9fb"]}
floor: none
light: {model: studio, from: [-0.45, 0.7, 0.7], sun_strength: 0.5, ambient_strength: 0.72}
camera: {position: [170, 420, 560], target: [135, 462, 0], fov: 29}

objects:
  - {type: rod, name: pole, from: [-6, 0, 0], to: [-6, 570, 0], radius: 4.5, fill: "#e8ebf2", metal: 1, gloss: 0.6,
     motion: none}
  - {type: ball, name: finial, position: [-6, 578, 0], radius: 10, fill: "#ffc83d", metal: 1, gloss: 0.8,
     motion: none}
  - type: gel
    name: flag
    lattice: [31, 19]
    spacing: 10
    position: [150, 470, 0]
    pin: [left]
    stiffness: 20
    image: assets/flag.png
  - {type: disturbance, name: wind, wind: [1800, 0, 0], air_density: 0.1, gust: 0.25}

golden: {frames: [0, 60, last], scale: 0.25}
expect:
  - {value: flag.position.x, at_least: 100}
  - {value: flag.stress, at_most: 0.3}
