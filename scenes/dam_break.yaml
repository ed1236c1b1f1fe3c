# A shell breaks a dam, and the lake behind it carries off some crates and a tank.
size: [1280, 720]
fps: 60
duration: 9
seed: 3
background: {gradient: ["#6db4e6", [0.55, "#d3ecf5"], [0.8, "#fbf0d9"]]}
world: {bounds: [[0, -400], [1280, 720]]}

vars:
  far: &far {type: gel, motion: none, spacing: 64}

objects:
  - {<<: *far, name: peaks, shape: {hills: {size: [1280, 470], height: 170, roughness: 0.6}}, fill: "#b7d4e6"}
  - {<<: *far, name: downs, shape: {hills: {size: [1280, 300], height: 80}}, fill: {gradient: ["#a5cbc4", "#7fae9f"]}}

  - type: gel
    name: dam
    shape: {polygon: [[452, 290], [492, 290], [540, 664], [440, 664]]}
    spacing: 12
    fill: {gradient: ["#d9d4c7", "#9c9688"]}
    density: 1.6
    stiffness: 120
    strength: 0.03
    damping: 0.6
    friction: 0.9
    settle: true
    pin: [bottom]
  - {type: box, name: crate, motion: dynamic, size: [44, 44], corner_radius: 3, density: 0.45, repeat: {each: [[840, 638], [888, 638], [864, 594], [1050, 638]]},
     position: $item, fill: {gradient: ["#e0a35c", "#b9763a"]}, stroke: "#6b4423", stroke_width: 3}
  - {type: tank, name: blue, position: [970, 645], size: [66, 32], density: 0.6, fill: "#44607f"}
  - {type: tank, name: red, position: [1215, 325], size: [60, 30], density: 2, fill: "#e2593f",
     shots: [{time: 0.4, angle: -163, speed: 720, radius: 62}]}

  - {type: liquid, name: lake, area: [[0, 312], [470, 660]], fill: {gradient: [[0.4, "#45c2f0"], "#1668c4"]}}
  - type: polygon
    name: ground
    friction: 0.6
    fill: {gradient: ["#8a6a4c", "#54402f"]}
    points: [[0, 590], [120, 636], [260, 660], [1090, 660], [1140, 610], [1168, 470], [1150, 340], [1280, 340], [1280, 720], [0, 720]]

golden: {frames: [110, 190, last], scale: 0.25}
expect:
  - {value: lake.position.x, until: 1.3, at_most: 250}
  - {value: dam.pieces, from: 2, at_least: 2}
  - {value: lake.position.x, time: 8.9, at_least: 480}
  - {value: blue.position.y, time: 8.9, at_most: 600}
