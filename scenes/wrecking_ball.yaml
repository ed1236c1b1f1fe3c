# A ball on a rope brings down a round tower of 200 bricks.
dimensions: 3
size: [1280, 720]
duration: 7
background: {gradient: ["#7fb8e0", "#f3ead9"]}
floor: {fill: "#d8d2c2", tile: 120}
light: {model: studio, from: [-0.5, 1, 0.7], softness: 3}
camera:
  position: {keys: [{time: 0.5, value: [-120, 430, 1620]}, {time: 5, value: [420, 560, 1400], ease: in_out}]}
  target: {keys: [{time: 0.5, value: [-150, 350, 0]}, {time: 5, value: [40, 190, 0], ease: in_out}]}
  fov: 32

vars:
  bearing: $(36 * i + 18 * floor(i / 10))
  crane: &crane {type: rod, motion: none, fill: "#f2b134"}

objects:
  - type: box
    name: brick
    motion: dynamic
    repeat: 200
    size: [46, 24, 26]
    position: [$(86 * sin(bearing)), $(12 + 24 * floor(i / 10)), $(86 * cos(bearing))]
    angle: $(-bearing)
    friction: 0.6
    gloss: 0.05
    fill: "$(mix('#b8452f', '#e58a5c', random(0, 1)))"

  - {<<: *crane, from: [-60, 0, -420], to: [-60, 760, -420], radius: 14}
  - {<<: *crane, from: [-60, 750, -520], to: [-60, 750, 40], radius: 11}
  - {<<: *crane, from: [-60, 520, -420], to: [-60, 750, -150], radius: 7}

  - {type: ball, name: ball, radius: 58, density: 3, position: [-612, 425, 20], bounce: 0, squash: 0, stretch: 0,
     fill: "#6b7385", metal: 1, gloss: 0.7}
  - {type: rope, name: cable, bodies: ball, to: [-60, 750, 20], thickness: 6, fill: "#4a4f5c"}

golden: {frames: [0, 45, last], scale: 0.25}
expect:
  - {value: brick_199.position.y, until: 0.8, between: [467, 468.1]}
  - {value: brick_199.position.y, time: 6.9, at_most: 150}
  - {value: cable.length, at_most: 641.5}
