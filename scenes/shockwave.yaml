# A charge goes off in soft land. The shock runs through it as a wobble, and throws the tanks about.
size: [1280, 720]
duration: 7
background: {gradient: ["#1f2a5c", [0.25, "#6b549b"], [0.52, "#f4a582"], "#f4a582"]}
camera: {shake: {keys: [{time: 1, value: 0}, {time: 1, value: 9}, {time: 1.7, value: 0, ease: out}]}}

vars:
  far: &far {type: gel, motion: none, spacing: 64}
  tank: &tank {type: tank, size: [64, 32], density: 1.5}

objects:
  - {type: ball, motion: none, position: [230, 140], radius: 110,
     fill: {radial: [[0.3, "#fff8e8"], [0.32, "#d9d0ff50"], "#d9d0ff00"]}}
  - {<<: *far, name: peaks, shape: {hills: {size: [1340, 430], height: 130, roughness: 0.6}}, fill: "#94679a"}
  - {<<: *far, name: downs, shape: {hills: {size: [1340, 340], height: 70}}, fill: "#6f5288"}
  # The far wall of the crater. The land hides it until then.
  - {<<: *far, name: wall, shape: {hills: {size: [1340, 250], height: 8}}, spacing: 32,
     fill: {gradient: ["#54392b", "#2a1b16"]}}

  - {<<: *tank, name: green, position: [190, 444], fill: "#79b04a"}
  - {<<: *tank, name: red, position: [590, 444], fill: "#e2593f"}
  - {<<: *tank, name: blue, position: [712, 444], fill: "#4a9be0", aim: -165}
  - {<<: *tank, name: yellow, position: [1100, 444], fill: "#f0b93a", aim: -165}

  # It reaches past the picture, so that the shake shows no edge.
  - {type: gel, name: land, lattice: [85, 19], position: [640, 604], look: soil, stiffness: 0.3, damping: 0.2,
     friction: 0.9, settle: true, pin: [left, right, bottom]}

  - {type: explosion, name: charge, start: 1, position: [645, 550], radius: 100, speed: 760}

golden: {frames: [37, 50, last], scale: 0.25}
expect:
  - {value: land.bounds.min.y, until: 0.95, between: [458, 460.1]}
  - {value: red.position.y, time: 1.5, at_most: 320}
  - {value: blue.position.y, time: 1.5, at_most: 320}
  # These two are out of the blast's reach. It is the land that throws them.
  - {value: green.position.y, time: 1.2, at_most: 430}
  - {value: yellow.position.y, time: 1.2, at_most: 430}
  - {value: land.velocity.y, from: 6.5, equals: 0, within: 5}
