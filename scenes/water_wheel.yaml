# A stream runs down a flume and turns an overshot wheel, against the brake of a mill.
size: [1280, 720]
fps: 60
duration: 10
background: {gradient: ["#bfe3f2", "#fdf3dc"]}
world: {bounds: floor}

vars:
  wood: "#8b5a34"

objects:
  - {type: gel, name: downs, motion: none, spacing: 64, shape: {hills: {size: [1280, 330], height: 110}}, fill: "#b5d6b2"}
  - {type: polygon, motion: none, points: [[640, 360], [560, 700], [584, 700], [640, 450], [696, 700], [720, 700]], fill: "#6f5a48"}
  - {type: box, motion: none, position: [130, 392], size: [16, 700], fill: "#6f5a48", repeat: {count: 2, step: [190, 33]}}

  - type: liquid
    name: stream
    area: [[0, 640], [1280, 700]]
    pour: {position: [-20, -4], velocity: [380, 66], width: 22}
    fill: {gradient: ["#4cc4f2", "#1a74cc"]}
  - {type: rod, name: flume, from: [-80, 6], to: [600, 124], radius: 7, fill: $wood}
  - {type: polygon, name: bed, points: [[-200, 560], [-20, 560], [0, 690], [1240, 700], [1290, 636], [1310, 636], [1330, 720], [-200, 720]], fill: "#5d4a3a"}

  - type: group
    name: wheel
    motion: dynamic
    position: [640, 380]
    density: 0.6
    objects:
      - {type: ball, radius: 165, fill: "#c99a63", stroke: $wood, stroke_width: 10}
      - {type: box, motion: none, size: [320, 12], angle: $(i * 45), fill: $wood, repeat: 4}
      - {type: polygon, name: bucket, repeat: 12, angle: $(i * 30), fill: $wood,
         points: [[160, 0], [196, 0], [226, -48], [233, -44], [202, 9], [160, 9]]}
  - {type: hinge, name: axle, bodies: wheel, motor: {speed: 0, torque: 32000}, fill: "#3d332b", radius: 20}

golden: {frames: [150, 330, last], scale: 0.25}
expect:
  - {value: axle.angle, time: 1, equals: 0, within: 1}
  - {value: axle.angle, time: 9.9, at_least: 180}
