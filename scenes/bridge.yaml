# A shell takes the middle out of an earthen bridge, and the halves swing down onto the floor of the gorge.
size: [1280, 720]
duration: 7
background: {gradient: ["#5a6fb5", [0.4, "#e9a3a0"], [0.75, "#ffe0a8"]]}
world: {bounds: floor}

vars:
  far: &far {type: gel, motion: none, spacing: 64}

objects:
  - {type: ball, motion: none, position: [820, 290], radius: 220,
     fill: {radial: [[0.28, "#fff6d8"], [0.3, "#ffe9b8a0"], "#ffe9b800"]}}
  - {<<: *far, name: peaks, shape: {hills: {size: [1280, 440], height: 110, roughness: 0.6}}, fill: "#d79fa6"}
  - {<<: *far, name: downs, shape: {hills: {size: [1280, 260], height: 70}}, fill: "#b98a9f"}

  # The cliffs, the bridge and the ground are one gel. The outline runs over the top, then round the gorge.
  # The deck hangs a little: so slender an arch would buckle.
  - type: gel
    name: land
    look: soil
    fill: "#a8683f"
    stiffness: 2
    damping: 0.6
    friction: 0.9
    settle: true
    pin: [left, right, bottom]
    shape:
      polygon: [[0, 380], [200, 380], [280, 384], [410, 396], [540, 404], [640, 406], [740, 404], [870, 396], [1000, 383],
                [1080, 374], [1170, 362], [1280, 356], [1280, 720], [640, 720],
                [640, 592], [730, 576], [820, 570], [910, 578], [990, 564], [1036, 530], [1050, 484], [1044, 444],
                [1026, 418], [995, 411], [870, 423], [740, 431], [640, 433], [540, 431], [410, 423], [285, 412],
                [256, 419], [238, 444], [232, 484], [248, 534], [296, 570], [380, 582], [470, 572], [560, 580],
                [640, 592], [640, 720], [0, 720]]

  - type: tank
    name: tank
    position: [100, 362]
    size: [72, 36]
    aim: -10
    shots: [{time: 1, angle: -58, speed: 722, radius: 44}]

golden: {frames: [60, 78, last], scale: 0.25}
expect:
  - {value: land.position.y, until: 2.2, between: [574.2, 574.8]}   # it hangs as drawn until the shell arrives
  - {value: land.position.y, from: 5, between: [578.2, 579.2]}      # the fallen halves lower the centre of mass
  - {value: land.velocity.y, from: 6, equals: 0, within: 0.3}       # and lie still
  - {value: tank.position.x, between: [95, 105]}
