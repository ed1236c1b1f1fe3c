# Two cubes with the same springs, pressed to 60% of their height.
# The jelly keeps its volume and bulges; the foam just squashes.
dimensions: 3
size: [1280, 720]
duration: 5
background: {gradient: ["#f6f1e7", "#dfe6f0"]}
floor: {fill: "#d3d8e4", tile: 0, reflect: 0.2}
light: {model: studio, from: [-0.5, 0.6, 0.9]}
camera: {position: [60, 135, 760], target: [0, 95, 0], fov: 26}

vars:
  cube: &cube {type: gel, lattice: [9, 9, 9], spacing: 15, stiffness: 0.3, friction: 0.25, corner_radius: 7}

objects:
  - {<<: *cube, name: jelly, position: [-125, 60, 0], volume: cells, fill: "#2ee072b8", gloss: 0.9}
  - {<<: *cube, name: foam, position: [125, 60, 0], volume: foam, fill: "#ffc53d", gloss: 0}
  - type: box
    name: press
    size: [460, 16, 180]
    fill: "#66738f"
    gloss: 0.5
    position:
      keys:
        - {time: 0.3, value: [0, 170, 0]}
        - {time: 1.6, value: [0, 80, 0], ease: in_out}
        - {time: 2.6, value: [0, 80, 0]}
        - {time: 2.85, value: [0, 185, 0], ease: in_out}
  - {type: rod, name: ram, from: [0, 0, 0], to: [0, 200, 0], radius: 15, fill: "#c3cad9", metal: 1, gloss: 0.9,
     motion: none, position: {follow: press, offset: [0, 108, 0]}}
  - {type: text, text: jelly, position: [410, 660], font_size: 44, fill: "#2b3550"}
  - {type: text, text: foam, position: [860, 660], font_size: 44, fill: "#2b3550"}

golden: {frames: [0, 70, 86], scale: 0.25}
expect:
  - {value: jelly.volume, time: 2.5, between: [0.98, 1.01]}
  - {value: foam.volume, time: 2.5, at_most: 0.85}
  - {value: foam.volume, time: 4.9, between: [0.96, 1.02]}
