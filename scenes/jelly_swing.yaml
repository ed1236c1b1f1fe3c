# A slab of jelly swings on two ropes and is struck by a ball. Then one rope is gone, and it dangles from the other.
size: [1280, 720]
fps: 60
duration: 8
background: {gradient: ["#fff1d6", "#ffd6c9"]}

objects:
  - {type: rod, motion: none, from: [400, 50], to: [880, 50], radius: 12, fill: "#8a5a44"}

  - {type: gel, name: jelly, lattice: [19, 7], spacing: 16, position: [440, 380], stiffness: 0.3, damping: 0.15,
     corner_radius: 22, fill: "#ff3d71", gloss: 0.9}
  - {type: rope, name: left, bodies: jelly, from: [316, 350], to: [516, 50], thickness: 5, fill: "#b98b55"}
  - {type: rope, name: right, bodies: jelly, from: [564, 350], to: [764, 50], thickness: 5, fill: "#b98b55", end: 4.4}

  - {type: ball, name: ball, start: 2.2, position: [600, -40], radius: 36, density: 1.5, bounce: 0.3, fill: "#2ec4b6", pattern: beach}

golden: {frames: [60, 190, 330], scale: 0.25}
expect:
  - {value: left.length, at_most: 361}
  - {value: jelly.volume, between: [0.95, 1.05]}
  - {value: jelly.position.x, time: 1.9, at_least: 780}
