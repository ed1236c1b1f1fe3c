# A tank drives out on a ledge, which bends under it until the tracks slip, and springs back as the tank drops.
size: [1280, 720]
duration: 9
background: {gradient: ["#6db6e8", [0.55, "#cfeaf5"], [0.8, "#fdf1d6"]]}
world: {bounds: floor}

vars:
  far: &far {type: gel, motion: none, spacing: 64}
  cloud: &cloud {type: rod, motion: none, fill: white, velocity: [7, 0]}

objects:
  - {type: ball, motion: none, position: [1060, 130], radius: 150,
     fill: {radial: [[0.3, "#fffbe6"], [0.33, "#fff6cf90"], "#fff6cf00"]}}
  - {<<: *cloud, from: [640, 120], to: [790, 120], radius: 17}
  - {<<: *cloud, from: [685, 100], to: [735, 100], radius: 24}
  - {<<: *cloud, from: [1080, 250], to: [1190, 250], radius: 13}
  - {<<: *cloud, from: [1115, 235], to: [1150, 235], radius: 18}
  - {<<: *far, name: peaks, shape: {hills: {size: [1280, 350], height: 130, roughness: 0.6}}, fill: "#b4d3e3"}
  - {<<: *far, name: downs, shape: {hills: {size: [1280, 270], height: 60}}, fill: "#9cc7c6"}

  - type: tank
    name: tank
    position: [110, 222]
    size: [80, 40]
    density: 4
    fill: "#e2593f"
    drive: {keys: [{time: 0.3, value: 0}, {time: 1, value: 125}, {time: 7.5, value: 125}, {time: 8.5, value: 0}]}

  - {type: disturbance, name: lake, area: [[0, 500], [1280, 720]], water: {drag: 4}, affects: [tank],
     fill: {gradient: ["#2fb0d880", "#156fb0a0"]}}

  # One gel, held only where it leaves the picture. `settle` keeps the ledge level until something weighs on it.
  - type: gel
    name: land
    look: soil
    stiffness: 16
    damping: 0.8
    friction: 0.5
    settle: true
    pin: [left, bottom]
    shape:
      polygon: [[0, 242], [420, 242], [600, 244], [720, 248], [742, 254], [746, 264], [734, 274], [640, 280], [540, 285],
                [440, 292], [370, 304], [318, 328], [284, 372], [270, 430], [278, 500], [304, 570], [356, 630], [440, 668],
                [600, 684], [820, 686], [1040, 678], [1280, 660], [1280, 720], [0, 720]]

golden: {frames: [0, 150, last], scale: 0.25}
expect:
  - {value: tank.position.y, until: 2, between: [221, 224]}     # level on the cliff
  - {value: tank.position.y, time: 5, between: [295, 345]}      # still on the ledge, and 100 px lower
  - {value: tank.angle, time: 5, between: [20, 35]}
  - {value: tank.position.y, from: 7.5, between: [650, 670]}    # on the bed of the lake
  - {value: land.pieces, equals: 1}
